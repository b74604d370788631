package jsondoc

import (
	"bytes"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// A Value is JSON that is known to be valid, so it can be walked without checks
// and without building a tree. An absent value is nil. Its parts are slices of it.
type Value []byte

// A Kind is one of JSON's types.
type Kind byte

// The kinds. An absent value has [NoKind].
const (
	NoKind Kind = iota
	NullKind
	BooleanKind
	NumberKind
	StringKind
	ArrayKind
	ObjectKind
)

// Kind is the value's type.
func (v Value) Kind() Kind {
	if len(v) == 0 {
		return NoKind
	}
	switch v[0] {
	case 'n':
		return NullKind
	case 't', 'f':
		return BooleanKind
	case '"':
		return StringKind
	case '[':
		return ArrayKind
	case '{':
		return ObjectKind
	}
	return NumberKind
}

// Is reports whether the value starts with a byte, such as t for true.
func (v Value) Is(kind byte) bool { return len(v) > 0 && v[0] == kind }

// IsObject reports whether the value is a JSON object.
func (v Value) IsObject() bool { return v.Is('{') }

// IsArray reports whether the value is a JSON array.
func (v Value) IsArray() bool { return v.Is('[') }

// Text is a string's content, and empty for any other value.
func (v Value) Text() string { return string(v.unquoted()) }

// unquoted stands apart so that Text is inlined, and a key that is only compared is not copied to the heap.
func (v Value) unquoted() []byte {
	if !v.Is('"') {
		return nil
	}
	if bytes.IndexByte(v, '\\') < 0 {
		return v[1 : len(v)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, v) // a lone surrogate becomes U+FFFD
	return text
}

// Parts yields an object's quoted keys and their values, repeats included, or an array's items with no keys.
func (v Value) Parts() iter.Seq2[Value, Value] {
	return func(yield func(key, part Value) bool) {
		if !v.IsObject() && !v.IsArray() {
			return
		}
		for part, rest := next(v[1:]); part != nil; part, rest = next(rest) {
			var key Value
			if v[0] == '{' {
				key = part
				part, rest = next(rest)
			}
			if !yield(key, part) {
				return
			}
		}
	}
}

// Members is [Value.Parts] for an object alone.
func (v Value) Members() iter.Seq2[Value, Value] {
	if !v.IsObject() {
		v = nil
	}
	return v.Parts()
}

// Items yields an array's elements.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.IsArray() {
			v.Parts()(func(_, item Value) bool { return yield(item) })
		}
	}
}

// First is an array's first element.
func (v Value) First() Value {
	for item := range v.Items() {
		return item
	}
	return nil
}

// Get finds the first of some keys whose member is not null. It walks the object, so it is for small ones.
func (v Value) Get(keys ...string) (found Value) {
	for key, member := range v.Members() {
		if at := slices.Index(keys, key.Text()); at >= 0 && !member.Is('n') {
			found, keys = member, keys[:at]
			if at == 0 {
				break
			}
		}
	}
	return found
}

// Strings yields every key and every string, at any depth. With each comes
// a function that gives its JSON Pointer, and holds until the next.
func (v Value) Strings() iter.Seq2[string, func() string] {
	return func(yield func(string, func() string) bool) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(v), anyText...)
		pointer := func() string { return string(decoder.StackPointer()) }
		for {
			token, err := decoder.ReadToken()
			if err != nil || token.Kind() == '"' && !yield(token.String(), pointer) {
				return
			}
		}
	}
}

// next splits the next key or value from the inside of an array or object.
func next(text []byte) (v Value, rest []byte) {
	start := 0
	for text[start] <= ' ' || text[start] == ',' || text[start] == ':' {
		start++
	}
	end := start
	switch text[start] {
	case ']', '}':
		return nil, nil
	case '"':
		end = StringEnd(text, start)
	case '{', '[':
		end = containerEnd(text, start)
	default:
		end += bytes.IndexAny(text[start:], ",]} \t\r\n")
	}
	return text[start:end], text[end:]
}

func containerEnd(text []byte, at int) int {
	for depth := 0; ; {
		switch text[at] {
		case '"':
			at = StringEnd(text, at)
			continue
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
		at++
	}
}

// StringEnd is the offset after the string that opens at start, or the text's length if it never closes.
func StringEnd(text []byte, start int) int {
	for at := start + 1; ; at++ {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			return len(text)
		}
		at += n
		backslashes := 0
		for text[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at + 1
		}
	}
}
