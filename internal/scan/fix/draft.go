package fix

import (
	"bytes"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A draft is a copy of the user's configs, with the edits so far. It never changes: each edit gives a new draft.
type draft struct {
	*config.Selection
	// madeUp has the paths of the files that stand in for a config that was not given.
	madeUp map[string]bool
}

// A replacement puts other text in place of the bytes of a config from start to end.
type replacement struct {
	config     *config.Config
	start, end int
	text       string
}

// newDraft makes up an entry, as its host would have it, for each of some servers that no config names.
func (x *fixer) newDraft(edits []scan.Edit) (d draft, ok bool) {
	d = draft{x.report.Set.Configs, map[string]bool{}}
	var host *merge.Config
	var keys []string
	for _, e := range edits {
		if s := x.byKey[e.Server]; s.Entry == nil {
			host, keys = x.hostOf(s), append(keys, s.Key)
		}
	}
	if keys == nil {
		return d, true
	}
	name, text := usualConfig(host, keys)
	return d.withFile(madeUpFolder+name, text)
}

// madeUpFolder keeps a file that is made up apart from the user's.
const madeUpFolder = "made up/"

func usualConfig(host *merge.Config, keys []string) (name, text string) {
	name, table := "mcp.json", merge.ServerTable{Keys: []string{"mcpServers"}}
	if host != nil {
		name, table = strings.TrimPrefix(host.Usual, "~/"), host.Tables[0]
	}
	var b strings.Builder
	switch path.Ext(name) {
	case ".toml":
		for _, key := range keys {
			b.WriteString("[" + table.Keys[0] + "." + bare(key) + "]\ncommand = \"server\"\n")
		}
	case ".yaml":
		b.WriteString(table.Keys[0] + ":\n")
		for _, key := range keys {
			if table.List {
				b.WriteString("  - name: " + bare(key) + "\n    command: server\n")
			} else {
				b.WriteString("  " + bare(key) + ":\n    command: server\n")
			}
		}
	default:
		entries := members(keys, `{"command": "server"}`)
		b.WriteString("{" + nested(table.Keys, "{"+entries+"}") + "}")
	}
	return name, b.String()
}

func (d draft) withFile(name, text string) (_ draft, ok bool) {
	file, err := catalog.Open(catalog.Source{Name: name, Data: []byte(text)}, 0)
	if err != nil || file.Configs() == nil {
		return d, false
	}
	madeUp := maps.Clone(d.madeUp)
	madeUp[name] = strings.HasPrefix(name, madeUpFolder)
	return draft{config.Select(slices.Concat(d.Configs, file.Configs()), d.Choice), madeUp}, true
}

// with makes some replacements, and reads the files again. It fails if one is no longer valid.
func (d draft) with(replacements []replacement) (_ draft, ok bool) {
	configs := slices.Clone(d.Configs)
	for i, c := range configs {
		text := replaced(c, replacements)
		if text == nil {
			continue
		}
		file, err := catalog.Open(catalog.Source{Name: c.Name, Path: c.Path, Data: text}, 0)
		if err != nil || len(file.Configs()) != 1 || repeatedKeys(file.Configs()[0].Root) > repeatedKeys(c.Root) {
			return d, false
		}
		configs[i] = file.Configs()[0]
	}
	return draft{config.Select(configs, d.Choice), d.madeUp}, true
}

// replaced is nil if no replacement is in the config. They are in the order of the text.
func replaced(c *config.Config, replacements []replacement) []byte {
	var text bytes.Buffer
	done := 0
	for _, r := range replacements {
		if r.config == c && r.start >= done {
			text.Write(c.Text[done:r.start])
			text.WriteString(r.text)
			done = r.end
		}
	}
	if text.Len() == 0 {
		return nil
	}
	return append(text.Bytes(), c.Text[done:]...)
}

func repeatedKeys(v jsondoc.Value) (n int) {
	seen := map[string]bool{}
	for key, part := range v.Parts() {
		if key != nil && seen[key.Text()] {
			n++
		}
		seen[key.Text()] = true
		n += repeatedKeys(part)
	}
	return n
}

// server finds the entry that stands for a scanned server, or is nil.
func (d draft) server(s *catalog.Server) *config.Server {
	at := slices.IndexFunc(d.Servers, func(other config.Server) bool { return other.Entry == s.Entry })
	if at < 0 { // its file has been read again, or was made up
		at = slices.IndexFunc(d.Servers, func(other config.Server) bool { return other.Key == keyInConfig(s) })
	}
	if at < 0 {
		return nil
	}
	return &d.Servers[at]
}

func keyInConfig(s *catalog.Server) string {
	if s.Entry != nil {
		return s.Entry.Key
	}
	return s.Key
}

// doesOnly reports whether the later draft differs from the earlier by the edits, and by nothing else:
// each server starts as it did, and offers what it did.
func (x *fixer) doesOnly(edits []scan.Edit, earlier, later draft) bool {
	if len(later.Servers) != len(earlier.Servers) || len(later.Warnings) > len(earlier.Warnings) {
		return false
	}
	editOf := map[*config.Entry]scan.Edit{}
	for _, e := range edits {
		editOf[earlier.server(x.byKey[e.Server]).Entry] = e
	}
	listed := map[string][]string{}
	for _, s := range slices.Backward(x.report.Servers) {
		listed[keyInConfig(s)] = s.Listed()
	}
	waiting := map[string][]config.Server{}
	for _, s := range later.Servers {
		waiting[s.Key] = append(waiting[s.Key], s)
	}
	for _, before := range earlier.Servers {
		edit, key := editOf[before.Entry], before.Key
		if edit.NewKey != "" {
			key = edit.NewKey
		}
		if len(waiting[key]) == 0 {
			return false
		}
		after, tools := waiting[key][0], listed[before.Key]
		waiting[key] = waiting[key][1:]
		want, isOff := before.Offers(tools), setOf(edit.Tools)
		for i, tool := range tools {
			want[i] = want[i] && !isOff[tool]
		}
		if !reflect.DeepEqual(after.Launch, before.Launch) || !slices.Equal(after.Offers(tools), want) {
			return false
		}
	}
	return true
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
