package fix

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A change is one way to make an edit: some replacements, or a new file.
type change struct {
	replacements     []replacement
	newFile, content string
}

// write makes the edits one after another in a copy of the configs. It gives no fix unless they do all that they should,
// and nothing else. unwritten means that the config's text could not be edited, and not that the host's filters fall short.
func (x *fixer) write(edits []scan.Edit) (fix *scan.Fix, unwritten bool) {
	first, ok := x.newDraft(edits)
	if !ok {
		return nil, true
	}
	fix = &scan.Fix{Kind: scan.Filter, Sentence: say("Fix:")}
	d := first
	for i, e := range edits {
		server := d.server(x.byKey[e.Server])
		if server == nil {
			return nil, true
		}
		isRight := func(next draft) bool { return x.doesOnly(edits[:i+1], first, next) }
		made, next, anyIsValid := x.firstRight(d, d.changes(server, e, x.byKey[e.Server].Listed()), isRight)
		if made == nil {
			return nil, !anyIsValid || e.NewKey != ""
		}
		d.describe(fix, e, server.Key, made)
		d = next
	}
	if edits[0].NewKey != "" {
		fix.Kind = scan.NewKey
		fix.Sentence = say("{} Then rename its catalog file to match, and change the old key wherever else your settings have it.", fix.Sentence)
	}
	return fix, false
}

func (x *fixer) firstRight(d draft, changes []change, isRight func(draft) bool) (made *change, next draft, anyIsValid bool) {
	for _, c := range changes {
		size := 0
		for _, read := range d.Configs {
			size += len(read.Text)
		}
		if !x.spend(size/bytesAsTool + x.weight/filtersAsTool) {
			break
		}
		var isValid bool
		switch {
		case c.newFile != "":
			next, isValid = d.withFile(c.newFile, c.content)
		case c.replacements != nil:
			next, isValid = d.with(c.replacements)
		}
		if isValid && isRight(next) {
			return &c, next, true
		}
		anyIsValid = anyIsValid || isValid
	}
	return nil, d, anyIsValid
}

// changes lists the ways to make an edit, the plainest first. listed has all the server's tools.
func (d draft) changes(s *config.Server, e scan.Edit, listed []string) (changes []change) {
	if e.NewKey != "" {
		return []change{{replacements: d.renaming(s, e.NewKey)}}
	}
	if s.Host == nil {
		return nil
	}
	for _, rule := range s.Host.Filters {
		if rule.InEntry {
			changes = append(changes, change{replacements: filterInEntry(s, rule, e.Tools, listed)})
		} else {
			changes = append(changes, filterAtTop(s, rule, e.Tools))
		}
	}
	return changes
}

// renaming changes the key in each entry that has it, since one that was left would become a server of its own.
// It changes the rules that name the server too.
func (d draft) renaming(s *config.Server, key string) (all []replacement) {
	for _, e := range s.Entries {
		switch {
		case e != s.Entry && e.Table == s.Table: // it repeats the key, and keeps it
		case e.Config.Syntax == config.TOML:
			all = append(all, renameInTOML(e, key)...)
		default:
			all = append(all, editor{e.Config}.renameEntry(e, key)...)
		}
	}
	profile := profileOf(s.Host)
	for _, m := range d.Mentions(s.Host) {
		if name := d.renamed(m, profile, s.Key, key); name != m.Name {
			all = append(all, editor{m.Config}.replaceName(m.At, name)...)
		}
	}
	slices.SortStableFunc(all, func(a, b replacement) int {
		return cmp.Or(slices.Index(d.Configs, a.config)-slices.Index(d.Configs, b.config), a.start-b.start)
	})
	return all
}

// renamed is a mention's name once a server has another key.
func (d draft) renamed(m *config.Mention, host *merge.Profile, old, key string) string {
	if m.IsKey && m.Name == old {
		return key
	}
	if m.IsKey || m.Server != "" || host == nil {
		return m.Name
	}
	prefix := config.ModelName(host, old, "")
	rest, isOurs := strings.CutPrefix(m.Name+host.Separator, prefix)
	for _, other := range d.Servers {
		if !isOurs {
			break
		}
		longer := config.ModelName(host, other.Key, "")
		isOurs = len(longer) <= len(prefix) || !strings.HasPrefix(m.Name, longer)
	}
	if !isOurs {
		return m.Name
	}
	return strings.TrimSuffix(config.ModelName(host, key, "")+rest, host.Separator)
}

func profileOf(host *merge.Config) *merge.Profile {
	if host == nil {
		return nil
	}
	profile, _ := merge.Find(host.Host) // nil if it has none
	return profile
}

func filterInEntry(s *config.Server, rule merge.Rule, off, listed []string) []replacement {
	entry := s.Setter(rule.Setting)
	if rule.Form == merge.DenyList {
		if entry.Config.Syntax == config.TOML {
			return extendListInTOML(entry, rule.Setting, off)
		}
		return editor{entry.Config}.extendList(member{entry.KeyAt, entry.Value}, rule.Keys(), off)
	}
	isOff, offered := setOf(off), s.Offers(listed)
	var kept []string
	for i, tool := range listed {
		if offered[i] && !isOff[tool] {
			kept = append(kept, tool)
		}
	}
	if entry.Config.Syntax == config.TOML {
		return nil // hosts that use TOML also have a deny list, so that is edited instead
	}
	return editor{entry.Config}.setList(member{entry.KeyAt, entry.Value}, rule.Setting, kept)
}

// filterAtTop edits the nearest file from which the host reads the rule, or makes the first that it would read.
func filterAtTop(s *config.Server, rule merge.Rule, off []string) change {
	names := slices.Clone(off)
	if rule.Names != merge.OwnNames {
		for i, tool := range off {
			names[i] = config.ModelName(profileOf(s.Host), s.Key, tool)
		}
	}
	write := func(c *config.Config) []replacement {
		e, root := editor{c}, member{value: c.Root}
		switch rule.Form {
		case merge.DenyList:
			return e.extendList(root, rule.Keys(), names)
		case merge.AgentProfiles:
			return turnOffInProfile(e, c.DefaultProfile(rule), rule, s.Key, names)
		case merge.Actions:
			return e.extendMap(root, rule.Keys(), names, `"deny"`)
		default:
			return e.extendMap(root, rule.Keys(), names, "false")
		}
	}
	if c := s.FileFor(rule); c != nil {
		return change{replacements: write(c)}
	}
	if rule.Files == nil {
		return change{}
	}
	name := rule.Files[0]
	if strings.HasSuffix(s.Host.Usual, "/"+name) {
		name = s.Host.Usual
	}
	empty, err := catalog.Open(catalog.Source{Name: name, Data: []byte("{}")}, 0)
	if err != nil {
		return change{}
	}
	c := empty.Configs()[0]
	return change{newFile: name, content: string(replaced(c, write(c)))}
}

// turnOffInProfile also gives a new profile the name that it must have.
func turnOffInProfile(e editor, profile config.Profile, rule merge.Rule, key string, tools []string) []replacement {
	root, keys := member{value: e.Root}, append(rule.Keys(), profile.ID)
	preset := []string{"context_servers", key, "tools"}
	if profile.Value != nil {
		return e.extendMap(root, append(keys, preset...), tools, "false")
	}
	title := strings.ToUpper(profile.ID[:1]) + profile.ID[1:]
	parent, rest := root.descend(keys)
	return e.insert(parent, nested(rest, `{"name": `+quoted(title)+", "+nested(preset, "{"+members(tools, "false")+"}")+"}"))
}

// describe adds an edit to a fix: its text, and a sentence that says where that goes.
func (d draft) describe(fix *scan.Fix, e scan.Edit, key string, made *change) {
	step := say("change the key {} to {}", scan.Key(key), scan.Key(e.NewKey))
	if e.NewKey == "" {
		step = say("turn off {} for {}", text.Several(e.Tools, scan.MostListed, scan.Name), scan.Key(key))
	}
	start := text.Pick(len(fix.Edits)+1, "in", "Then, in")
	if made.newFile != "" {
		e.File, e.After = made.newFile, made.content
		fix.Edits = append(fix.Edits, e)
		fix.Sentence = say("{} {} a new {}, {}. If you have that file, add it to the scan first.", fix.Sentence, start, made.newFile, step)
		return
	}
	var files, places []string
	for i, r := range made.replacements {
		written, place := d.locate(e, r)
		fix.Edits, places = append(fix.Edits, written), append(places, place)
		if next := i + 1; next == len(made.replacements) || made.replacements[next].config != r.config {
			files, places = append(files, d.title(r.config, places)), nil
		}
	}
	fix.Sentence = say("{} {} {}, {}.", fix.Sentence, start, text.List(files), step)
}

func (d draft) title(c *config.Config, places []string) string {
	if d.madeUp[c.Name] {
		return "your config"
	}
	name := config.BaseName(c.Name)
	if slices.ContainsFunc(d.Configs, func(other *config.Config) bool { return other != c && config.BaseName(other.Name) == name }) {
		name = c.Title()
	}
	return name + " (" + strings.Join(slices.Compact(places), "; ") + ")"
}

// locate fills in an edit's text and position, and gives the position in words. Those have the column only if
// the old text also stands earlier on the line.
func (d draft) locate(e scan.Edit, r replacement) (written scan.Edit, place string) {
	c := r.config
	e.Before, e.After = string(c.Text[r.start:r.end]), r.text
	if d.madeUp[c.Name] {
		return e, ""
	}
	at := jsondoc.ErrorAt(c.Text, r.start, "")
	e.File, e.Line, e.Column = config.BaseName(c.Name), at.Line, at.Column
	place = "line " + text.Number(e.Line)
	line := lineStart(c.Text, r.start)
	if line+bytes.Index(c.Text[line:], []byte(e.Before)) < r.start {
		place += ", column " + text.Number(e.Column)
	}
	return e, place
}
