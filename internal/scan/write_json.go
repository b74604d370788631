package scan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

var (
	scanFormat    = jsondoc.Format{Kind: "scan", Version: 1}
	aliasesFormat = jsondoc.Format{Kind: "aliases", Version: 1}
)

type optionsJSON struct {
	Similarity float64  `json:"similarity"`
	Budget     int      `json:"budget"`
	Ignore     []string `json:"ignore,omitempty"`
	Baseline   bool     `json:"baseline,omitempty"`
}

type captureJSON struct {
	Key     string `json:"key"`
	Command string `json:"command"`
	Note    string `json:"note,omitempty"`
}

// json gives each tool one line, so that a baseline's history reads well in a
// diff. It is written by hand, since reflection would take as long as the scan.
func (r *Report) json() []byte {
	const bytesPerTool = 512
	o := r.options
	b := append(make([]byte, 0, bytesPerTool*(r.Summary.Tools+len(r.Findings))), '{')
	b = appendString(topKey(b, "format"), scanFormat.String())
	b = appendJSON(topKey(b, "summary"), r.Summary, "  ")
	b = appendString(topKey(b, "verdict"), r.Verdict())
	b = appendJSON(topKey(b, "options"), optionsJSON{o.Similarity, o.Budget, o.Ignore, o.Baseline != nil}, "  ")
	b = appendList(topKey(b, "caveats"), r.Caveats, "  ", appendString)
	if len(r.Captures) > 0 {
		b = appendJSON(topKey(b, "captures"), convert(r.Captures, func(c catalog.Capture) captureJSON { return captureJSON(c) }), "  ")
	}
	b = appendList(topKey(b, "findings"), r.Findings, "  ", appendFinding)
	if r.Host != nil {
		b = r.Host.appendJSON(topKey(b, "host"))
	}
	b = appendList(topKey(b, "servers"), r.Servers, "  ", appendServer)
	return append(b, "\n}\n"...)
}

func topKey(b []byte, key string) []byte  { return appendKey(b, "  ", key) }
func itemKey(b []byte, key string) []byte { return appendKey(b, "      ", key) }

// appendKey starts an object's next member, on a new line.
func appendKey(b []byte, indent, key string) []byte {
	if b[len(b)-1] != '{' {
		b = append(b, ',')
	}
	return append(appendString(append(append(b, '\n'), indent...), key), ": "...)
}

func appendFinding(b []byte, f Finding) []byte {
	const indent = "      "
	b = append(b, '{')
	for _, pair := range [][2]string{
		{"code", f.Code}, {"severity", string(f.Severity)}, {"title", f.Title}, {"message", Text(f.Message)}, {"advice", f.Advice}, {"lesson", f.Lesson},
	} {
		b = appendString(itemKey(b, pair[0]), pair[1])
	}
	if f.Known {
		b = append(itemKey(b, "known"), "true"...)
	}
	if f.Score > 0 {
		b = strconv.AppendFloat(itemKey(b, "score"), f.Score, 'f', -1, 64)
		b = appendList(itemKey(b, "sharedWords"), f.SharedWords, indent, appendString)
	}
	if len(f.Details) > 0 {
		b = appendList(itemKey(b, "details"), convert(f.Details, Text), indent, appendString)
	}
	if len(f.Servers) > 0 {
		b = appendList(itemKey(b, "servers"), f.Servers, indent, appendString)
	}
	b = appendList(itemKey(b, "tools"), f.Tools, indent, func(b []byte, r sim.Ref) []byte { return append(appendRef(append(b, '{'), r), '}') })
	return append(b, "\n    }"...)
}

func appendRef(b []byte, r sim.Ref) []byte {
	return appendString(append(appendString(append(b, `"server": `...), r.Server), `, "tool": `...), r.Tool)
}

func appendServer(b []byte, s *catalog.Server) []byte {
	const indent = "      "
	b = appendString(itemKey(append(b, '{'), "key"), s.Key)
	b = appendString(itemKey(b, "source"), s.Source)
	b = appendString(itemKey(b, "state"), string(s.State))
	if len(s.Remarks) > 0 {
		b = appendList(itemKey(b, "remarks"), s.Remarks, indent, appendString)
	}
	b = strconv.AppendInt(itemKey(b, "tokens"), int64(tokens(s)), 10)
	return append(appendList(itemKey(b, "tools"), s.Tools, indent, appendTool), "\n    }"...)
}

func appendTool(b []byte, d catalog.Definition) []byte {
	b = appendString(append(b, `{"name": `...), d.Name)
	b = strconv.AppendInt(append(b, `, "tokens": `...), int64(d.Tokens), 10)
	b = append(append(append(b, `, "sha256": "`...), d.SHA256...), `", "fields": {`...)
	for _, f := range d.Fields {
		if f.Key == "name" {
			continue
		}
		if b[len(b)-1] != '{' {
			b = append(b, ", "...)
		}
		b = append(append(append(appendString(b, f.Key), `: "`...), f.Hash()...), '"')
	}
	return append(b, "}}"...)
}

func (o *Outcome) appendJSON(b []byte) []byte {
	const indent = "    "
	b = appendString(appendKey(append(b, '{'), indent, "id"), o.Profile.ID)
	b = appendString(appendKey(b, indent, "version"), o.Profile.Version)
	b = appendString(appendKey(b, indent, "verdict"), o.Verdict())
	b = strconv.AppendBool(appendKey(b, indent, "loadFails"), o.LoadFails)
	entry := func(b []byte, t int) []byte {
		e := &o.Entries[t]
		b = appendRef(append(appendString(append(b, `{"name": `...), e.Name), ", "...), o.ref(t))
		if e.Reason != "" {
			b = appendString(append(b, `, "reason": `...), e.Reason)
		}
		if e.Uncertain {
			b = append(b, `, "uncertain": true`...)
		}
		return append(b, '}')
	}
	visible := o.where(func(t int) bool { return o.Entries[t].Status == merge.Visible })
	slices.SortStableFunc(visible, func(a, b int) int {
		return cmp.Or(strings.Compare(o.givenName(a), o.givenName(b)), strings.Compare(o.keyOf(a), o.keyOf(b)), strings.Compare(o.nameOf(a), o.nameOf(b)))
	})
	b = appendList(appendKey(b, indent, "visible"), visible, indent, entry)
	b = appendList(appendKey(b, indent, "lost"), o.where(func(t int) bool { return o.Entries[t].Status != merge.Visible }), indent, entry)
	return append(b, "\n  }"...)
}

func (p *Plan) json() []byte {
	file := struct {
		Format  string   `json:"format"`
		Host    string   `json:"host,omitempty"`
		Caveats []string `json:"caveats,omitempty"`
		Aliases []Alias  `json:"aliases"`
	}{Format: aliasesFormat.String(), Caveats: p.Caveats, Aliases: p.Aliases}
	if p.Host != nil {
		file.Host = p.Host.ID
	}
	return append(appendJSON(nil, file, ""), '\n')
}

// appendList gives each item a line.
func appendList[T any](b []byte, items []T, indent string, appendItem func([]byte, T) []byte) []byte {
	if len(items) == 0 {
		return append(b, "[]"...)
	}
	before := byte('[')
	for _, item := range items {
		b, before = appendItem(append(append(append(b, before, '\n'), indent...), "  "...), item), ','
	}
	return append(append(append(b, '\n'), indent...), ']')
}

func appendString(b []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return appendJSON(b, s, "")
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

func appendJSON(b []byte, value any, indent string) []byte {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	_ = encoder.Encode(value) // nothing here can fail to be encoded
	return append(b, text.SafeJSON(bytes.TrimSuffix(content.Bytes(), []byte("\n")))...)
}
