package scan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/tool"
	"github.com/toolmerge/toolmerge/sim"
)

var (
	scanFormat    = jsondoc.Format{Kind: "scan", Version: 1}
	aliasesFormat = jsondoc.Format{Kind: "aliases", Version: 1}
)

// These types are toolmerge-scan/1.
type (
	reportJSON struct {
		Format     string        `json:"format"`
		Summary    Summary       `json:"summary"`
		Verdict    string        `json:"verdict"`
		Gaps       []string      `json:"gaps,omitempty"`
		Notices    []string      `json:"notices,omitempty"`
		Suggested  string        `json:"suggestedHost,omitempty"`
		Options    optionsJSON   `json:"options"`
		Caveats    []string      `json:"caveats"`
		Captures   []captureJSON `json:"captures,omitempty"`
		Findings   []findingJSON `json:"findings"`
		AllFilters *fixJSON      `json:"allFilters,omitzero"`
		Host       *hostJSON     `json:"host,omitzero"`
		Servers    []serverJSON  `json:"servers"`
	}
	optionsJSON struct {
		Similarity float64  `json:"similarity"`
		Budget     int      `json:"budget"`
		Ignore     []string `json:"ignore,omitempty"`
		FailOn     []string `json:"failOn,omitempty"`
		Baseline   bool     `json:"baseline,omitzero"`
	}
	captureJSON struct {
		Key     string `json:"key"`
		Command string `json:"command"`
	}
	findingJSON struct {
		Code        string    `json:"code"`
		Severity    Severity  `json:"severity"`
		Title       string    `json:"title"`
		Message     string    `json:"message"`
		Advice      string    `json:"advice"`
		Lesson      string    `json:"lesson"`
		Known       bool      `json:"known,omitzero"`
		Fails       bool      `json:"fails,omitzero"`
		Suppressed  string    `json:"suppressed,omitempty"`
		Score       float64   `json:"score,omitzero"`
		SharedWords []string  `json:"sharedWords,omitempty"`
		Details     []string  `json:"details,omitempty"`
		Changes     []Change  `json:"changes,omitempty"`
		Fix         *fixJSON  `json:"fix,omitzero"`
		Servers     []string  `json:"servers,omitempty"`
		Tools       []sim.Ref `json:"tools"`
	}
	fixJSON struct {
		Kind  FixKind `json:"kind"`
		Text  string  `json:"text"`
		Edits []Edit  `json:"edits,omitempty"`
	}
	hostJSON struct {
		ID        string            `json:"id"`
		Settings  map[string]string `json:"settings,omitempty"`
		Version   string            `json:"version"`
		Verdict   string            `json:"verdict"`
		LoadFails bool              `json:"loadFails"`
		Visible   []entryJSON       `json:"visible"`
		Lost      []entryJSON       `json:"lost"`
	}
	entryJSON struct {
		Name string `json:"name"`
		sim.Ref
		Reason    string `json:"reason,omitempty"`
		Uncertain bool   `json:"uncertain,omitzero"`
	}
	// A serverJSON lacks its last member, the tools, which appendServer adds.
	serverJSON struct {
		Key     string        `json:"key"`
		Source  string        `json:"source"`
		State   catalog.State `json:"state"`
		Remarks []string      `json:"remarks,omitempty"`
		Tokens  int           `json:"tokens"`
	}
)

// JSON writes toolmerge-scan/1, which a later scan can take as its baseline.
func (r *Report) JSON() []byte {
	o := r.Options
	file := reportJSON{
		Format: scanFormat.String(), Summary: r.Summary, Verdict: r.Verdict(), Gaps: r.Gaps, Notices: convert(r.Notices, Text),
		Options: optionsJSON{o.Similarity, o.Budget, o.Ignore, o.FailOn, o.Baseline != nil}, Caveats: orEmpty(r.Caveats),
		Captures: convert(r.Set.Captures, func(c catalog.Capture) captureJSON { return captureJSON(c) }),
		Findings: convert(r.Findings, Finding.json), AllFilters: r.AllFilters.json(), Host: r.Host.json(),
		Servers: []serverJSON{},
	}
	if r.Suggested != nil {
		file.Suggested = r.Suggested.ID
	}
	appendItem := func(out []byte, i int) []byte { return appendServer(out, r.Servers[i]) }
	return jsondoc.AppendFileWithList(make([]byte, 0, r.likelySize()), file, len(r.Servers), appendItem)
}

// likelySize is enough room for most reports, so that a large one is not copied as it grows.
func (r *Report) likelySize() int {
	const perFinding, perTool, perField = 2000, 300, 100
	size := perFinding * len(r.Findings)
	for _, t := range r.inventory.tools {
		size += perTool + len(t.Description) + perField*len(t.Fields)
	}
	return size
}

func (f Finding) json() findingJSON {
	return findingJSON{
		Code: f.Code, Severity: f.Severity, Title: f.Title, Message: Text(f.Message), Advice: f.Advice, Lesson: f.Lesson,
		Known: f.Known, Fails: f.Fails, Suppressed: f.Reason, Score: f.Score, SharedWords: f.SharedWords,
		Details: convert(f.Details, Text), Changes: f.Changes, Fix: f.Fix.json(), Servers: f.Servers, Tools: orEmpty(f.Tools),
	}
}

func (f *Fix) json() *fixJSON {
	if f == nil {
		return nil
	}
	return &fixJSON{f.Kind, Text(f.Sentence), f.Edits}
}

// appendServer writes the tools without reflection, since they are nearly all of a large report.
func appendServer(out []byte, s *catalog.Server) []byte {
	head := jsondoc.Encode(serverJSON{s.Key, s.Source, s.State, s.Remarks, s.Tokens()})
	out = append(out, head[:len(head)-len("}")]...)
	out = append(out, `,"tools":[`...)
	for i := range s.Tools {
		out = appendTool(jsondoc.AppendComma(out), &s.Tools[i])
	}
	return append(out, "]}"...)
}

func appendTool(out []byte, t *tool.Tool) []byte {
	out = appendText(append(out, '{'), "name", t.Name)
	if t.Description != "" {
		out = appendText(out, "description", t.Description)
	}
	out = strconv.AppendInt(jsondoc.AppendKey(out, "tokens"), int64(t.Tokens), 10)
	out = appendText(out, "sha256", t.SHA256)
	out = append(out, `,"fields":{`...)
	for _, f := range t.Fields {
		if f.Key != "name" {
			out = appendText(out, f.Key, f.Hash())
		}
	}
	out = append(out, '}')
	if sorted := sortedHashes(t); sorted != nil {
		out = append(jsondoc.AppendKey(out, "sortedFields"), jsondoc.Encode(sorted)...)
	}
	return append(out, '}')
}

func appendText(out []byte, key, value string) []byte {
	return jsondoc.AppendQuote(jsondoc.AppendKey(out, key), value)
}

func (o *Outcome) json() *hostJSON {
	if o == nil {
		return nil
	}
	h := &hostJSON{ID: o.Profile.ID, Settings: o.Profile.Settings, Version: o.Profile.Version, Verdict: o.Verdict(), LoadFails: o.LoadFails}
	for t, e := range o.Entries {
		list := &h.Lost
		if e.Status == merge.Visible {
			list = &h.Visible
		}
		*list = append(*list, entryJSON{e.Name, o.ref(t), e.Reason, e.Uncertain})
	}
	slices.SortStableFunc(h.Visible, func(a, b entryJSON) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Server, b.Server), strings.Compare(a.Tool, b.Tool))
	})
	h.Visible, h.Lost = orEmpty(h.Visible), orEmpty(h.Lost)
	return h
}

// JSON writes toolmerge-aliases/1.
func (p *Plan) JSON() []byte {
	file := struct {
		Format  string   `json:"format"`
		Host    string   `json:"host,omitempty"`
		Caveats []string `json:"caveats,omitempty"`
		Aliases []Alias  `json:"aliases"`
	}{Format: aliasesFormat.String(), Caveats: p.Caveats, Aliases: orEmpty(p.Aliases)}
	if p.Host != nil {
		file.Host = p.Host.ID
	}
	return jsondoc.EncodeFile(file)
}

// orEmpty makes a list be written as [], and never as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
