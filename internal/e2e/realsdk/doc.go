// Package realsdk holds only tests. They play the bookstore on real MCP servers
// from the official Go SDK, behind a host that shares no code with package sim,
// and check that each call arrives where the simulation says that it does.
package realsdk
