package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A reader finds where a JSON value ends, and checks it. All JSON from outside passes through one.
type reader struct {
	rules
	doc *document
	// data is the document's text. Once copied is set it is a copy, in which what
	// loose rules allow has been replaced by spaces, so that offsets stay true.
	data   []byte
	copied bool
	// inEvents is set in a log of server-sent events, whose values may go on over several "data:" lines.
	inEvents bool
	decoder  jsontext.Decoder
}

func newReader(doc *document, r rules) *reader { return &reader{rules: r, doc: doc, data: doc.text} }

func (r *reader) valueAt(start int) (Value, error) {
	end, err := r.findEnd(start)
	if err != nil {
		return nil, err
	}
	// Under loose rules nobody asks whether there are repeats, so none are looked for.
	size, err := r.decode(start, end, r.loose)
	if r.allowRepeats && errors.Is(err, jsontext.ErrDuplicateName) {
		r.doc.repeats = true
		size, err = r.decode(start, end, true)
	}
	if err != nil {
		return nil, r.explain(err, start, end)
	}
	value := r.data[start : start+size]
	if r.loose && !utf8.Valid(value) {
		return nil, r.doc.errorAt(start+firstInvalidByte(value), notUTF8)
	}
	return value, nil
}

func (r *reader) decode(start, end int, allowRepeats bool) (size int, err error) {
	// The library has one switch for lone surrogates and for bytes that are not UTF-8.
	r.decoder.Reset(bytes.NewBuffer(r.data[start:end]), jsontext.AllowDuplicateNames(allowRepeats), jsontext.AllowInvalidUTF8(r.loose))
	value, err := r.decoder.ReadValue()
	return len(value), err
}

func firstInvalidByte(data []byte) (at int) {
	for {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

// findEnd counts brackets to the end of the array or object at start, and limits their depth.
// Under loose rules it blanks comments and trailing commas on the way. tailscale/hujson cannot: it takes
// one value with nothing round it, refuses a comment that is not UTF-8, and has no limit on depth.
func (r *reader) findEnd(start int) (end int, err error) {
	if r.data[start] != '{' && r.data[start] != '[' {
		return len(r.data), nil
	}
	depth, comma, last := 0, -1, byte(0)
	for at := start; at < len(r.data); at++ {
		c := r.data[at]
		if c <= ' ' {
			continue
		}
		switch c {
		case '"':
			at = StringEnd(r.data, at) - 1
		case '/', 'd':
			if end := r.ignorableEnd(at); end > at {
				r.blank(at, end)
				at = end - 1
				continue
			}
		case ',':
			comma = at
			if last == '[' || last == '{' {
				return at + 1, nil // a fault, for the decoder to place
			}
		case '{', '[':
			depth++
			if depth > r.maxDepth {
				return 0, r.doc.errorAt(at, tooDeep(r.maxDepth))
			}
		case '}', ']':
			if last == ',' && r.loose {
				r.blank(comma, comma+1)
			}
			depth--
			if depth == 0 {
				return at + 1, nil
			}
		}
		last = c
	}
	return len(r.data), nil
}

const eventData = "data:"

// ignorableEnd skips a comment, or the "data:" that starts an event's next line. If neither is there, it returns at.
func (r *reader) ignorableEnd(at int) int {
	rest := r.data[at:]
	switch {
	case !r.loose:
		return at
	case hasPrefix(rest, "//"):
		return r.lineEnd(at)
	case hasPrefix(rest, "/*"):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return at + n + len("/**/")
		}
		return len(r.data)
	case r.inEvents && hasPrefix(rest, eventData) && (r.data[at-1] == '\n' || r.data[at-1] == '\r'):
		return at + len(eventData)
	}
	return at
}

func (r *reader) lineEnd(at int) int {
	for at < len(r.data) && r.data[at] != '\n' && r.data[at] != '\r' {
		at++
	}
	return at
}

func (r *reader) blank(from, to int) {
	if !r.copied {
		r.data, r.copied = bytes.Clone(r.data), true
	}
	for i := from; i < to; i++ {
		r.data[i] = ' '
	}
}

const (
	notUTF8     = "this byte is not UTF-8; save the file as UTF-8"
	zeroByte    = "this byte is zero, so the file is not UTF-8 text; save it as UTF-8"
	fence       = "```"
	removeFence = "remove the lines of " + fence + ", which are Markdown's"
)

// explain words the decoder's error about the text from start to end.
func (r *reader) explain(err error, start, end int) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return r.doc.errorAt(end, "the file ends in the middle of its JSON; it was cut short, so get a whole copy")
	}
	at := min(start+int(syntax.ByteOffset), end)
	before, rest := bytes.TrimRight(r.data[:at], whitespace), r.data[at:]
	found, size := utf8.DecodeRune(rest)
	cause := "not JSON: " + syntax.Err.Error()
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		cause = repeated(syntax.JSONPointer.LastToken())
	case found == utf8.RuneError && size == 1:
		cause = notUTF8
	case found == 0:
		cause = zeroByte
	case r.loose:
		cause = "not JSON; look here for a missing comma, quote or bracket, or a line that was cut short"
	case hasPrefix(rest, fence):
		cause = "not JSON: " + removeFence
	case found == '/':
		cause = "not JSON: comments are not allowed; remove this one"
	case (found == ']' || found == '}') && bytes.HasSuffix(before, []byte(",")):
		at = len(before) - 1
		cause = "not JSON: a comma stands before the closing bracket; remove it"
	}
	return r.doc.errorAt(at, cause)
}

func tooDeep(maxDepth int) string {
	return fmt.Sprintf("values are nested more than %d deep", maxDepth)
}

func repeated(key string) string {
	return fmt.Sprintf("the key %q appears twice in one object; keep one", text.Clip(key, 80))
}
