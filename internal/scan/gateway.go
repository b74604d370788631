package scan

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

const probeAGateway = "a scan sees only its merged list, and not which server gets each call. " +
	"To test that, run: toolmerge probe --gateway -- COMMAND"

var gatewayWords = []string{"gateway", "proxy", "aggregator", "multiplexer", "metamcp", "mcphub"}

// looksLikeGateway goes by what a server is called, or by tools that have several prefixes of the form server__.
func looksLikeGateway(s *catalog.Server) bool {
	if s.Merged || len(s.Tools) == 0 {
		return false
	}
	for word := range text.Words(s.Key + " " + s.Info.Name) {
		if slices.Contains(gatewayWords, word) {
			return true
		}
	}
	first := ""
	for i := range s.Tools {
		prefix, _, hasPrefix := strings.Cut(strings.TrimPrefix(s.Tools[i].Name, "mcp__"), "__")
		if hasPrefix && first != "" && prefix != first {
			return true
		}
		if hasPrefix {
			first = prefix
		}
	}
	return false
}

// gatewayCaveat warns that a server may be a gateway, whose inner collisions a scan cannot see. A lone server always might be.
// It is "" if there is nothing to warn of.
func (s *scan) gatewayCaveat() string {
	switch gateways := filter(s.servers, looksLikeGateway); {
	case gateways != nil:
		return Text(say("{} may merge other servers. If so, {}", several(keysOf(gateways), Key), probeAGateway))
	case len(s.servers) == 1 && len(s.tools) > 0 && !s.servers[0].Merged:
		return "If this server is a gateway to others, " + probeAGateway
	}
	return ""
}
