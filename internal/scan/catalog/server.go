// Package catalog reads the files in which people keep their servers' tools.
package catalog

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A Server is one server's catalog, as read from a user's file.
type Server struct {
	// Key is unique among the servers read together. Claimed is the key as it
	// was given or found, before an ordinal made it so.
	Key, Claimed string
	// Source is the base name of the file. File is its index among the sources,
	// and Place the server's index in it.
	Source      string
	File, Place int
	Info        ServerInfo
	State       State
	// Why says, for any state but Complete, what was seen and what to do.
	Why string
	// Merged marks the tools of a provider's request, which a host has already named.
	Merged bool
	// Remarks are sentences on what was skipped or assumed. None is a fault.
	Remarks []string
	Tools   []tool.Tool
	// Places says where each of the Tools is written.
	Places []Place
	// Entry is the server's entry in a host's config, or nil.
	Entry *config.Entry
	// Withheld are the tools that the server lists, and that the model does not get.
	Withheld []tool.Tool
	// Revision is that of MCP, if the list is a captured reply, and Breaches says where the reply breaks it.
	Revision string
	Breaches []Breach
	// Unannounced means that the server lists tools, though its capabilities have none.
	Unannounced bool
	// Prompts names the prompts that the file lists.
	Prompts []string
}

// A Place is a line, from 1, in the source of this index.
type Place struct {
	File, Line int
	// LaterPage is set for a tool that came after the first page of its server's list.
	LaterPage bool
}

// LaterPages counts the tools, at the end of the list, that came after its first page.
func (s *Server) LaterPages() int {
	n := 0
	for n < len(s.Places) && s.Places[len(s.Places)-1-n].LaterPage {
		n++
	}
	return n
}

// ServerInfo is what a server says of itself. Either part may be empty.
type ServerInfo struct{ Name, Title string }

// State says how far a server's list of tools can be trusted.
type State string

// A list can be Complete and empty.
const (
	Complete   State = "complete"
	Incomplete State = "incomplete" // a page is missing
	Stale      State = "stale"      // the server said that its list had changed since
	Failed     State = "failed"     // the server answered with an error
	Missing    State = "missing"    // a config or request names the server, and no file has its tools
)

// Checked reports whether there was a list of tools to look at.
func (s *Server) Checked() bool { return s.State != Failed && s.State != Missing }

func (s *Server) mayHaveTools() bool { return s.State != Complete || len(s.Tools)+len(s.Withheld) > 0 }

// Names lists the names of the server's tools.
func (s *Server) Names() []string {
	names := make([]string, len(s.Tools))
	for i := range s.Tools {
		names[i] = s.Tools[i].Name
	}
	return names
}

// Listed names the withheld tools too.
func (s *Server) Listed() []string {
	names := s.Names()
	for i := range s.Withheld {
		names = append(names, s.Withheld[i].Name)
	}
	return names
}

// Withhold takes some of the Tools from the model, and names them. It changes no slice that a copy of s shares.
func (s *Server) Withhold(isOff func(i int) bool) (names []string) {
	tools, places := s.Tools, s.Places
	s.Tools, s.Places, s.Withheld = make([]tool.Tool, 0, len(tools)), make([]Place, 0, len(tools)), slices.Clip(s.Withheld)
	for i, t := range tools {
		if isOff(i) {
			s.Withheld, names = append(s.Withheld, t), append(names, t.Name)
		} else {
			s.Tools, s.Places = append(s.Tools, t), append(s.Places, places[i])
		}
	}
	return names
}

// Tokens estimates what the server's definitions add to a request.
func (s *Server) Tokens() int {
	total := 0
	for i := range s.Tools {
		total += s.Tools[i].Tokens
	}
	return total
}
