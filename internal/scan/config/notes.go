package config

import (
	"fmt"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// notes gathers the keys of which the same thing is said, so that it is said once.
type notes struct {
	formats []string
	keys    map[string][]string
}

// add takes a format with one %s, for the keys.
func (n *notes) add(format, key string) {
	if n.keys == nil {
		n.keys = map[string][]string{}
	}
	n.keys[format] = append(n.keys[format], key)
	if len(n.keys[format]) == 1 {
		n.formats = append(n.formats, format)
	}
}

func (n *notes) sentences() (all []string) {
	for _, format := range n.formats {
		all = append(all, fmt.Sprintf(format, someOf(n.keys[format])))
	}
	return all
}

// literal makes text safe to put in a format.
func literal(text string) string { return strings.ReplaceAll(text, "%", "%%") }

// someOf lists names in a sentence, and counts those past the first twenty.
func someOf(names []string) string { return text.ListFirst(names, 20) }
