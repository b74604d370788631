package filekind

import (
	"bytes"
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Use is the part of the page that opens a file.
type Use int

// NoUse is for a file that no part opens, or that is too plain to tell.
const (
	NoUse Use = iota
	ForLab
	ForScan
	ForOpenAPI
)

// Use says where a file of this kind opens. Its data decides only if the kind is Unknown.
func (k Kind) Use(data []byte) Use {
	switch k {
	case Run, Scenario, Lesson, Task, Answers, Work, Comparison, Probe, Page:
		return ForLab
	case Scan, Settings:
		return ForScan
	case OpenAPI, Deployment:
		return ForOpenAPI
	case Unknown:
		if Damage(data) == nil && hasScanKey(text.Decode(data)) {
			return ForScan
		}
	}
	return NoUse
}

// scanKeys are those of which nearly every catalog or host's config has one, at some depth.
// They only choose a view for a file of no known kind. That view then reads it, or says why it cannot.
var scanKeys = []string{
	`"tools":`, "\ntools:", "inputSchema", "input_schema",
	"mcpServers", "mcp_servers", "McpjsonServers", "context_servers", `"servers":`, `"mcp":`, "\nextensions:",
}

func hasScanKey(content []byte) bool {
	return slices.ContainsFunc(scanKeys, func(key string) bool {
		return bytes.Contains(content, []byte(key)) || key[0] == '\n' && bytes.HasPrefix(content, []byte(key[1:]))
	})
}
