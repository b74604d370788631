package sim

import (
	"encoding/json"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// A Policy says how the host merges its servers' tools.
type Policy string

// The six policies that a sweep plays, and those that it plays only if it is asked to.
const (
	LastWins  Policy = "last-wins"
	FirstWins Policy = "first-wins"
	Reject    Policy = "reject"
	Prefix    Policy = "prefix"
	PrefixPin Policy = "prefix+pin"
	Allowlist Policy = "allowlist"

	KeepBoth Policy = "keep-both"
	Alias    Policy = "alias"
	Strict   Policy = "strict"
)

// A Label says where a prefix comes from.
type Label string

// The sources of a label.
const (
	ConfigKey  Label = "config-key"
	ServerInfo Label = "server-info"
)

func (l Label) of(s *merge.Server) string {
	if l == ServerInfo {
		return s.Name
	}
	return s.Key
}

// A Style is the way in which a label and a tool's name are joined. It reads as
// the name that it makes: label__tool, mcp__label__tool, label.tool or label_tool.
type Style string

var styles = []string{"label__tool", "mcp__label__tool", "label.tool", "label_tool"}

// A Position is the number of calls after which an event happens, or [Off].
type Position int

// Off is the position of an event that does not happen.
const Off Position = -1

// String writes the number, or "off".
func (p Position) String() string {
	if p == Off {
		return "off"
	}
	return strconv.Itoa(int(p))
}

// MarshalJSON writes the number, or null.
func (p Position) MarshalJSON() ([]byte, error) {
	if p == Off {
		return []byte("null"), nil
	}
	return []byte(p.String()), nil
}

// UnmarshalJSON reads a number, or null for [Off].
func (p *Position) UnmarshalJSON(data []byte) error {
	*p = Off
	return json.Unmarshal(data, (*int)(p))
}
