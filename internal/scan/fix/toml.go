package fix

import (
	"bytes"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A tomlKey is a header or a dotted key, as it is written.
type tomlKey struct {
	// path starts at the top of the file. Its last parts are the ones that are written here.
	path     []string
	parts    []span
	isHeader bool
	// value is what follows the equals sign.
	value unstable.Kind
	// isEmpty marks a list or an inline table with nothing in it, and isInline a key inside such a table.
	isEmpty, isInline bool
}

type span struct{ start, end int }

// keysUnder lists the keys of a valid file that are at or under a path.
func keysUnder(text []byte, path []string) (found []tomlKey) {
	var visit func(n *unstable.Node, table []string, isInline bool) []string
	visit = func(n *unstable.Node, table []string, isInline bool) []string {
		key := tomlKey{path: slices.Clip(table), isHeader: n.Kind != unstable.KeyValue, isInline: isInline}
		for parts := n.Key(); parts.Next(); {
			raw := parts.Node().Raw
			key.path = append(key.path, string(parts.Node().Data))
			key.parts = append(key.parts, span{int(raw.Offset), int(raw.Offset + raw.Length)})
		}
		if !key.isHeader {
			key.value, key.isEmpty = n.Value().Kind, n.Value().Child() == nil
		}
		if len(key.path) >= len(path) && slices.Equal(key.path[:len(path)], path) {
			found = append(found, key)
		}
		if key.value == unstable.InlineTable {
			for inner := n.Value().Children(); inner.Next(); {
				visit(inner.Node(), key.path, true)
			}
		}
		return key.path
	}
	var parser unstable.Parser
	var table []string
	for parser.Reset(text); parser.NextExpression(); {
		if n := parser.Expression(); n.Kind == unstable.KeyValue {
			visit(n, table, false)
		} else {
			table = visit(n, nil, false)
		}
	}
	return found
}

// part finds where path[index] is written. ok is false if that is not in this key, but in a header or a key above it.
func (k tomlKey) part(index int) (_ span, ok bool) {
	index -= len(k.path) - len(k.parts)
	if index < 0 {
		return span{}, false
	}
	return k.parts[index], true
}

// whole has a header's brackets too.
func (k tomlKey) whole(text []byte) span {
	s := span{k.parts[0].start, k.parts[len(k.parts)-1].end}
	if k.isHeader {
		return span{bytes.LastIndexByte(text[:s.start], '['), s.end + bytes.IndexByte(text[s.end:], ']') + 1}
	}
	return s
}

func pathOf(e *config.Entry) []string { return append(slices.Clip(e.Table.Keys), e.Key) }

// renameInTOML changes every header and dotted key that has the server's key.
func renameInTOML(e *config.Entry, key string) (all []replacement) {
	text := e.Config.Text
	for _, k := range keysUnder(text, pathOf(e)) {
		if old, ok := k.part(len(e.Table.Keys)); ok {
			whole := k.whole(text)
			renamed := string(text[whole.start:old.start]) + bare(key) + string(text[old.end:whole.end])
			all = append(all, replacement{e.Config, whole.start, whole.end, renamed})
		}
	}
	return all
}

// extendListInTOML adds names to a list in an entry, or adds the list.
func extendListInTOML(e *config.Entry, setting string, names []string) []replacement {
	text, path, edit := e.Config.Text, pathOf(e), editor{e.Config}
	insert := func(k tomlKey, bracket byte, parts string) []replacement {
		if !k.isEmpty {
			parts += ","
		}
		whole := k.whole(text)
		return edit.extend(whole.start, whole.end+bytes.IndexByte(text[whole.end:], bracket)+1, parts)
	}
	if list := keysUnder(text, append(path, setting)); list != nil {
		return insert(list[0], '[', items(names))
	}
	line := setting + " = [" + items(names) + "]"
	for _, k := range keysUnder(text, path) {
		whole := k.whole(text)
		own, hasOwn := k.part(len(path) - 1)
		switch {
		case len(k.path) == len(path) && k.isHeader:
			return edit.extend(whole.start, whole.end, lineBreak(text)+line)
		case len(k.path) == len(path):
			return insert(k, '{', " "+line)
		case hasOwn && !k.isHeader: // the entry is written in dotted keys
			separator := lineBreak(text)
			if k.isInline {
				separator = ", "
			}
			dotted := string(text[whole.start:own.end]) + "." + line
			return edit.replace(whole.start, whole.end, dotted+separator+string(text[whole.start:whole.end]))
		}
	}
	return nil
}
