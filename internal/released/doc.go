// Package released has only tests. They hold what each release promised:
// programs keep working, and stored files keep opening.
package released
