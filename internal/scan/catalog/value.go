package catalog

import (
	"bytes"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// A value is JSON that is known to be valid, so it can be walked without checks
// and without building a tree. An absent value is nil.
type value []byte

func (v value) is(kind byte) bool { return len(v) > 0 && v[0] == kind }
func (v value) isObject() bool    { return v.is('{') }
func (v value) isArray() bool     { return v.is('[') }

// text is a string's content, and empty for any other value.
func (v value) text() string {
	if !v.is('"') {
		return ""
	}
	if bytes.IndexByte(v, '\\') < 0 {
		return string(v[1 : len(v)-1])
	}
	text, _ := jsontext.AppendUnquote(nil, v) // a lone surrogate becomes U+FFFD
	return string(text)
}

// items yields an array's elements.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		if !v.isArray() {
			return
		}
		for item, rest := next(v[1:]); item != nil && yield(item); {
			item, rest = next(rest)
		}
	}
}

// first is an array's first element.
func (v value) first() value {
	for item := range v.items() {
		return item
	}
	return nil
}

// members yields an object's quoted keys and their values, repeats included.
func (v value) members() iter.Seq2[value, value] {
	return func(yield func(key, member value) bool) {
		if !v.isObject() {
			return
		}
		for key, rest := next(v[1:]); key != nil; key, rest = next(rest) {
			var member value
			if member, rest = next(rest); !yield(key, member) {
				return
			}
		}
	}
}

// get finds a member that is not null. It walks the object, so it is for small ones.
func (v value) get(keys ...string) value {
	for _, want := range keys {
		for key, member := range v.members() {
			if !member.is('n') && key.text() == want {
				return member
			}
		}
	}
	return nil
}

// next splits the next key or value from the inside of an array or object.
func next(text []byte) (v value, rest []byte) {
	start := 0
	for text[start] <= ' ' || text[start] == ',' || text[start] == ':' {
		start++
	}
	end := start
	switch text[start] {
	case ']', '}':
		return nil, nil
	case '"':
		end = stringEnd(text, start)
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
			at = stringEnd(text, at)
			continue
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
		at++
	}
}

// stringEnd is the offset after the string that opens at start, or the text's length if it never closes.
func stringEnd(text []byte, start int) int {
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
