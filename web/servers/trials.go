package servers

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// try gives the servers with the changes that are tried. It drops those that the files have made needless.
func (s *sources) try(r *result) *catalog.Set {
	s.Off = slices.DeleteFunc(s.Off, func(tool sim.Ref) bool { return !r.offers(tool) })
	maps.DeleteFunc(s.NewKeys, func(old, key string) bool { return r.server(old) == nil || r.server(key) != nil })
	var newKeys []scan.Edit
	for old, key := range s.NewKeys {
		newKeys = append(newKeys, scan.Edit{Server: old, NewKey: key})
	}
	return scan.Apply(scan.Without(r.base, s.Off), newKeys)
}

// keyInFiles turns a key of the report into the one that the files give.
func (s sources) keyInFiles(key string) string {
	for old, tried := range s.NewKeys {
		if tried == key {
			return old
		}
	}
	return key
}

// advisedKeys has the new keys that are being tried, or that the report's fixes give, by the old ones.
func (v *scanView) advisedKeys() map[string]string {
	keys := map[string]string{}
	if v.result == nil {
		return keys
	}
	for _, f := range v.result.report.Findings {
		if f.Fix != nil && f.Fix.Kind == scan.NewKey {
			for _, e := range f.Fix.Edits {
				keys[e.Server] = e.NewKey
			}
		}
	}
	maps.Copy(keys, v.sources.NewKeys)
	return keys
}

// switchName names the control that switches a tool on or off.
func switchName(tool sim.Ref) string { return loop.Encode(tool) }

func toolOn(tool sim.Ref) string { return shortName(tool.Tool) + " on " + shortName(tool.Server) }

func (v *scanView) switchTool(r loop.Request) {
	tool := loop.Decode[sim.Ref](r.Name)
	v.change(func(s *sources) {
		s.Off = slices.DeleteFunc(s.Off, func(other sim.Ref) bool { return other == tool })
		if r.Value == "off" {
			s.Off = append(s.Off, tool)
		}
	})
	v.tellEffect(toolOn(tool) + " is " + r.Value + ".")
}

// tryFix takes the edits of a fix, as JSON.
func (v *scanView) tryFix(r loop.Request) {
	v.change(func(s *sources) {
		for _, e := range loop.Decode[[]scan.Edit](r.Value) {
			server := s.keyInFiles(e.Server)
			for _, name := range e.Tools {
				if tool := (sim.Ref{Server: server, Tool: name}); !slices.Contains(s.Off, tool) { // a server may have several edits
					s.Off = append(s.Off, tool)
				}
			}
			if e.NewKey != "" {
				put(&s.NewKeys, server, e.NewKey)
			}
		}
	})
	v.tellEffect("You are trying the fix.")
}

func (v *scanView) endKeyTrial(r loop.Request) {
	v.change(func(s *sources) { delete(s.NewKeys, r.Value) })
	v.tellEffect("The key is " + shortName(r.Value) + " again.")
}

// move takes a server's index as its name, and the index to change places with as its value.
func (v *scanView) move(r loop.Request) {
	from, to, order := loop.Must(strconv.Atoi(r.Name)), loop.Must(strconv.Atoi(r.Value)), keysOf(v.result.base)
	if to >= 0 && max(from, to) < len(order) {
		order[from], order[to] = order[to], order[from]
		v.change(func(s *sources) { s.Order = order })
	}
}

// setKey takes a control named "PLACE FILE".
func (v *scanView) setKey(r loop.Request) {
	number, id, _ := strings.Cut(r.Name, " ")
	file, place, key := v.sources.index(id), loop.Must(strconv.Atoi(number)), strings.TrimSpace(r.Value)
	v.refused = refusal{}
	if utf8.RuneCountInString(key) > catalog.MaxKey {
		v.refused = refusal{r.Name, r.Value, "a key has at most " + text.Count(catalog.MaxKey, "character")}
		return
	}
	at := slices.IndexFunc(v.result.base.Servers, func(s *catalog.Server) bool { return v.result.fileIDs[s.File] == id && s.Place == place })
	if at < 0 || v.sources.Files[file].Keys[place] == key {
		return
	}
	old := v.result.base.Servers[at].Key
	isFree := key != "" && v.result.server(key) == nil
	v.change(func(s *sources) {
		put(&s.Files[file].Keys, place, key)
		if isFree {
			s.followKey(old, key)
		}
	})
}

// followKey keeps a server's place, and its tools off, under a new key.
func (s *sources) followKey(old, key string) {
	if i := slices.Index(s.Order, old); i >= 0 {
		s.Order[i] = key
	}
	for i := range s.Off {
		if s.Off[i].Server == old {
			s.Off[i].Server = key
		}
	}
}
