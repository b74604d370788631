package fix

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// An editor changes JSON or YAML where it stands, and leaves the comments and the layout alone. It replaces as
// little as it can, so that a fix quotes no secret. It gives nothing for a form that it does not know, and need
// not know them all: what it writes is read again.
type editor struct{ *config.Config }

// A member is a key and its value in a config's root. The root itself has no key.
type member struct{ key, value jsondoc.Value }

// get finds the last member with a key, even if it is null.
func (m member) get(key string) (found member) {
	for quoted, value := range m.value.Members() {
		if quoted.Text() == key {
			found = member{quoted, value}
		}
	}
	return found
}

// descend follows keys as far as they lead, and gives those that are left.
func (m member) descend(keys []string) (member, []string) {
	for i, key := range keys {
		next := m.get(key)
		if next.value == nil {
			return m, keys[i:]
		}
		m = next
	}
	return m, nil
}

// end is the offset after a string or a word, or -1.
func (e editor) end(v jsondoc.Value) int {
	start := e.Offset(v)
	rest, word := e.Text[start:], string(v)
	if v.Is('"') {
		word = v.Text()
	}
	switch {
	case bytes.HasPrefix(rest, []byte(`"`)):
		return jsondoc.StringEnd(e.Text, start)
	case bytes.HasPrefix(rest, []byte("'"+word+"'")):
		return start + len(word) + len("''")
	case bytes.HasPrefix(rest, []byte(word)):
		return start + len(word)
	}
	return -1
}

// after is the offset after the first mark that follows a string or a word, or -1.
func (e editor) after(v jsondoc.Value, mark byte) int {
	end := e.end(v)
	if end < 0 || bytes.IndexByte(e.Text[end:], mark) < 0 {
		return -1
	}
	return end + bytes.IndexByte(e.Text[end:], mark) + 1
}

func (e editor) replace(start, end int, text string) []replacement {
	if end < start {
		return nil
	}
	return []replacement{{e.Config, start, end, text}}
}

// extend puts more text after what stands from start to end.
func (e editor) extend(start, end int, more string) []replacement {
	if end < start {
		return nil
	}
	return e.replace(start, end, string(e.Text[start:end])+more)
}

func (e editor) isInBrackets(v jsondoc.Value) bool {
	return bytes.HasPrefix(e.Text[e.Offset(v):], v[:1])
}

// replaceName replaces a key or a string, and keeps it bare if it was.
func (e editor) replaceName(at jsondoc.Value, name string) []replacement {
	start := e.Offset(at)
	if e.Text[start] == '"' {
		return e.replace(start, e.end(at), quoted(name))
	}
	return e.replace(start, e.end(at), bare(name))
}

// renameEntry also quotes what shows the name to be a key, so that it is easy to find.
func (e editor) renameEntry(entry *config.Entry, key string) []replacement {
	renamed := e.replaceName(entry.KeyAt, key)
	name := member{value: entry.Value}.get("name")
	for i, r := range renamed {
		start, end := r.start, r.end
		if !entry.Table.IsList {
			end = max(end, e.after(entry.KeyAt, ':'))
		} else if name.key != nil {
			start = min(start, e.Offset(name.key))
		}
		renamed[i] = replacement{e.Config, start, end, string(e.Text[start:r.start]) + r.text + string(e.Text[r.end:end])}
	}
	return renamed
}

// insert puts members first in an object, or items first in a list.
func (e editor) insert(m member, parts string) []replacement {
	if !m.value.IsObject() && !m.value.IsArray() {
		return nil
	}
	open := e.Offset(m.value)
	start := open
	if m.key != nil && e.Offset(m.key) < open {
		start = e.Offset(m.key)
	}
	switch {
	case e.isInBrackets(m.value):
		return e.extend(start, open+1, parts+commaIfAny(m.value))
	case m.value.IsArray() || start == open:
		return nil
	}
	// YAML in lines: the new member takes the indent of the first.
	indent := strings.Repeat(" ", open-lineStart(e.Text, open))
	return e.extend(lineStart(e.Text, start), e.after(m.key, ':'), lineBreak(e.Text)+indent+parts)
}

// extendList adds names to a list, and makes what is missing on the way to it.
func (e editor) extendList(from member, keys, names []string) []replacement {
	list, missing := from.descend(keys)
	switch {
	case missing != nil:
		return e.insert(list, e.member(missing, "["+items(names)+"]"))
	case list.value.IsArray() && e.isInBrackets(list.value):
		return e.insert(list, items(names))
	}
	for item := range list.value.Items() {
		names = append(slices.Clip(names), item.Text())
	}
	return e.replaceList(list, names)
}

// setList gives a list exactly these names.
func (e editor) setList(in member, key string, names []string) []replacement {
	if list := in.get(key); list.value != nil {
		return e.replaceList(list, names)
	}
	return e.insert(in, e.member([]string{key}, "["+items(names)+"]"))
}

// replaceList takes a list of names, or a word or nothing in its place.
func (e editor) replaceList(list member, names []string) []replacement {
	var last jsondoc.Value
	for item := range list.value.Items() {
		last = item
	}
	var end int
	switch {
	case list.value.IsObject() || last != nil && !last.Is('"'):
		return nil
	case !list.value.IsArray():
		end = max(e.end(list.value), e.after(list.key, ':'))
	case last == nil:
		end = e.after(list.key, ']')
	case e.isInBrackets(list.value):
		end = e.after(last, ']')
	default:
		end = e.end(last)
	}
	return e.replace(e.Offset(list.key), end, e.member([]string{list.key.Text()}, "["+items(names)+"]"))
}

// extendMap gives names a value in a map. They go last if they can, since there the last match decides.
func (e editor) extendMap(from member, keys, names []string, value string) (all []replacement) {
	object, missing := from.descend(keys)
	if missing != nil {
		return e.insert(object, nested(missing, "{"+members(names, value)+"}"))
	}
	isNew := setOf(names)
	var last member
	for key, old := range object.value.Members() {
		last = member{key, old}
		if isNew[key.Text()] && !old.IsObject() {
			all = append(all, e.replace(e.Offset(key), e.end(old), members([]string{key.Text()}, value))...)
			isNew[key.Text()], last = false, member{}
		}
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isNew[name] })
	switch {
	case len(names) == 0:
		return all
	case last.value == nil || last.value.IsObject() || last.value.IsArray():
		return append(e.insert(object, members(names, value)), all...)
	}
	return append(all, e.extend(e.Offset(last.key), e.end(last.value), ", "+members(names, value))...)
}

// member leaves the quotes off a key in YAML.
func (e editor) member(keys []string, value string) string {
	if e.Syntax == config.YAML && len(keys) == 1 {
		return bare(keys[0]) + ": " + value
	}
	return nested(keys, value)
}

func commaIfAny(container jsondoc.Value) string {
	for range container.Parts() {
		return ","
	}
	return ""
}

func lineStart(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }

func lineBreak(text []byte) string {
	if bytes.Contains(text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// quoted is a string as JSON, TOML and YAML all read it.
func quoted(s string) string { return string(jsondoc.Encode(s)) }

// bare leaves the quotes off a key that needs none in TOML or YAML.
func bare(key string) string {
	needsQuotes := func(r rune) bool { return !text.IsAlphanumeric(r) && r != '_' && r != '-' }
	if key == "" || !unicode.IsLetter(rune(key[0])) || strings.ContainsFunc(key, needsQuotes) {
		return quoted(key)
	}
	return key
}

func items(names []string) string {
	written := make([]string, len(names))
	for i, name := range names {
		written[i] = quoted(name)
	}
	return strings.Join(written, ", ")
}

// members writes one member for each key, all with the same value.
func members(keys []string, value string) string {
	written := make([]string, len(keys))
	for i, key := range keys {
		written[i] = quoted(key) + ": " + value
	}
	return strings.Join(written, ", ")
}

// nested writes one member, whose value is under the further keys.
func nested(keys []string, value string) string {
	for _, key := range slices.Backward(keys[1:]) {
		value = "{" + quoted(key) + ": " + value + "}"
	}
	return quoted(keys[0]) + ": " + value
}
