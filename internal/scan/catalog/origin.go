package catalog

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A capture outlives its server's entry, and a pattern such as catalogs/* still finds it. So its last line says
// which config it was made from, and a scan with that config can tell that the server has gone.

var captureStart = regexp.MustCompile(`^\{"jsonrpc":"2.0".*[cC]lientInfo":\{"name":"toolmerge"`)

// IsCapture reports whether toolmerge capture, of any release, wrote a file.
func IsCapture(content []byte) bool { return captureStart.Match(content[:min(len(content), 4096)]) }

const originStart = `{"jsonrpc":"2.0","method":"notifications/toolmerge/config",`

// OriginLine ends the capture of one of a config's servers. It has no folder, since that may hold the user's name.
func OriginLine(c *config.Config) string {
	params := struct {
		File   string `json:"file"`
		OfUser bool   `json:"ofUser,omitzero"`
	}{config.BaseName(c.Name), c.IsUsers()}
	return originStart + `"params":` + string(jsondoc.Encode(params)) + "}"
}

// originOf is a capture's [OriginLine], or "" if it has none.
func originOf(capture []byte) string {
	capture = bytes.TrimSpace(capture)
	if last := capture[bytes.LastIndexByte(capture, '\n')+1:]; bytes.HasPrefix(last, []byte(originStart)) {
		return string(last)
	}
	return ""
}

// WasCapturedFrom reports whether the file says that it is a capture from one of the configs.
func (f *File) WasCapturedFrom(configs []*config.Config) bool {
	return slices.ContainsFunc(configs, func(c *config.Config) bool { return f.origin == OriginLine(c) })
}

// withoutLeftOvers takes out the captures whose servers were removed from their config, or given another key.
func (s *Set) withoutLeftOvers(catalogs []*member) []*member {
	isKey := map[string]bool{}
	for _, c := range s.Configs.Configs {
		for _, e := range c.Entries {
			isKey[e.Key] = true
		}
	}
	return slices.DeleteFunc(catalogs, func(m *member) bool {
		isLeftOver := !m.keyGiven && !isKey[m.Claimed] && m.file.WasCapturedFrom(s.Configs.Configs)
		if isLeftOver {
			s.Warnings = append(s.Warnings, m.Source+" was left out, since the config no longer has its server. "+
				"Remove the file. To scan it all the same, give it a key, as in KEY=FILE.")
		}
		return isLeftOver
	})
}
