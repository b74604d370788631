// Package text phrases counts, lists and hints the same way in every message, and
// keeps users' text from acting as anything but text in a terminal or a spreadsheet.
package text

import (
	"strconv"
	"strings"
)

// Number writes n with its thousands grouped: 165,888.
func Number(n int) string { return Group(strconv.Itoa(n)) }

// Group puts a comma between each three digits, counting from the right.
func Group(digits string) string {
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes "1 call" or "3 calls".
func Count(n int, noun string) string {
	return Number(n) + " " + Pick(n, noun, noun+"s")
}

// Pick chooses the form that agrees with n.
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// List writes "a", "a and b" or "a, b and c".
func List(items []string) string {
	var b strings.Builder
	for i, item := range items {
		b.WriteString(Separator(i, len(items)))
		b.WriteString(item)
	}
	return b.String()
}

// ListFirst is [List] for the first few items, and counts the rest: "a, b and 3 more".
func ListFirst(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], Number(len(items)-most)+" more")
	}
	return List(items)
}

// Separator is what stands before item i in a list of n.
func Separator(i, n int) string {
	switch i {
	case 0:
		return ""
	case n - 1:
		return " and "
	}
	return ", "
}

// Clip cuts s to at most limit characters, and marks the cut.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for i := range s {
		if limit == 0 {
			return s[:i] + "…"
		}
		limit--
	}
	return s
}

// OnOff writes a switch's state as URLs and flags take it.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// StudentID is the form in which ids are compared and stored: " S123" is "s123".
func StudentID(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }
