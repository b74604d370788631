package jsondoc

import "slices"

// NewText makes a tree of a string.
func NewText(s string) *Tree { return NewTree(Quote(s)) }

// NewObject makes an object from keys and strings, in turn.
func NewObject(keysAndTexts ...string) *Tree {
	object := NewTree("{}")
	for pair := range slices.Chunk(keysAndTexts, 2) {
		object.Set(pair[0], NewText(pair[1]))
	}
	return object
}

// JSON is the value, with its edits. What has not been edited stays as it was written.
func (t *Tree) JSON() Value {
	switch {
	case t == nil:
		return nil
	case !t.edited:
		return slices.Clip(t.raw)
	}
	return t.appendTo(nil)
}

func (t *Tree) appendTo(out []byte) []byte {
	if !t.edited || !t.raw.IsObject() && !t.raw.IsArray() {
		return append(out, t.raw...)
	}
	out = append(out, t.raw[0])
	for _, part := range t.Parts() {
		if t.IsObject() {
			out = AppendKey(out, part.key)
		} else {
			out = AppendComma(out)
		}
		out = part.appendTo(out)
	}
	return append(out, t.raw[len(t.raw)-1])
}

// Become replaces the value. The tree keeps its key and its place.
func (t *Tree) Become(value *Tree) {
	value.Parts() // split it first, or its parts would get places in t's document
	t.raw, t.branches = value.raw, value.branches
	for _, part := range t.Parts() {
		part.parent = t
	}
	t.markEdited()
}

// Set gives a member of an object a value, and adds it last if it is new. It returns the member.
func (t *Tree) Set(key string, value *Tree) *Tree {
	if member := t.Member(key); member != nil {
		member.Become(value)
		return member
	}
	value.key = key
	t.Add(value)
	return value
}

// Need finds a member that is not null, or sets it to this JSON.
func (t *Tree) Need(key, json string) *Tree {
	if member := t.Get(key); member != nil {
		return member
	}
	return t.Set(key, NewTree(json))
}

// Add puts an item last in an array.
func (t *Tree) Add(part *Tree) {
	part.parent = t
	t.setParts(append(t.Parts(), part))
}

// Rename gives a member another key, which no other member may have.
func (t *Tree) Rename(key string) {
	t.key = key
	t.parent.setParts(t.parent.Parts())
}

// Swap makes two parts change places.
func (t *Tree) Swap(i, j int) {
	parts := t.Parts()
	parts[i], parts[j] = parts[j], parts[i]
	t.setParts(parts)
}

// Drop removes the parts that fit, and counts them.
func (t *Tree) Drop(fits func(*Tree) bool) int {
	before := t.Parts()
	after := slices.DeleteFunc(slices.Clone(before), fits)
	if len(after) < len(before) {
		t.setParts(after)
	}
	return len(before) - len(after)
}

// Unset removes members.
func (t *Tree) Unset(keys ...string) {
	if t.IsObject() {
		t.Drop(func(member *Tree) bool { return slices.Contains(keys, member.key) })
	}
}

func (t *Tree) setParts(parts []*Tree) {
	t.branches = &branches{parts: parts}
	t.markEdited()
}

func (t *Tree) markEdited() {
	for ; t != nil; t = t.parent {
		t.edited = true
	}
}
