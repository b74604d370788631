package jsondoc

import "bytes"

// A Stream is a file that another program wrote: JSON with comments, one value to a line, server-sent
// events, or any of those among the lines of a log. Its errors give a place, and never quote the file.
type Stream struct {
	// LogLines counts the lines that were passed over.
	LogLines int

	reader *reader
	// breaks is the number of line breaks before the offset counted, so that Line can go on from there.
	counted, breaks int
}

// NewStream reads text that has been decoded.
func NewStream(text []byte, maxDepth int) *Stream { return streamOf(&document{text: text}, maxDepth) }

// Stream reads the node's document, so that YAML and TOML can go the same way as JSON.
func (n Node) Stream(maxDepth int) *Stream { return streamOf(n.doc, maxDepth) }

func streamOf(doc *document, maxDepth int) *Stream {
	return &Stream{reader: newReader(doc, rules{maxDepth: maxDepth, loose: true})}
}

// Each visits the arrays and objects that start a line.
func (s *Stream) Each(visit func(Value) error) error {
	const byteOrderMark = "\uFEFF"
	r, afterValue := s.reader, false
	for at := s.skipBlank(0); at < len(r.data); at = s.skipBlank(at) {
		rest := r.data[at:]
		switch {
		case hasPrefix(rest, eventData):
			at, r.inEvents = at+len(eventData), true
		case hasPrefix(rest, byteOrderMark): // of a second file, joined to the first
			at += len(byteOrderMark)
		case s.opensJSON(at):
			v, err := r.valueAt(at)
			if err == nil {
				err = visit(v)
			}
			if err != nil {
				return err
			}
			at, afterValue = at+len(v), true
		case afterValue && bytes.ContainsAny(rest[:1], `,]}"`):
			return r.doc.errorAt(at, "not JSON: this follows the end of a value; look for a bracket too many or too few before it")
		default:
			if !isEventField(rest) {
				s.LogLines++
			}
			at = r.lineEnd(at)
		}
	}
	return nil
}

func isEventField(line []byte) bool {
	return hasPrefix(line, "event:") || hasPrefix(line, "id:") || hasPrefix(line, "retry:") || hasPrefix(line, ":")
}

// skipBlank passes white space and comments.
func (s *Stream) skipBlank(at int) int {
	for data := s.reader.data; at < len(data); {
		switch {
		case data[at] <= ' ':
			at++
		case hasPrefix(data[at:], "//"), hasPrefix(data[at:], "/*"):
			at = s.reader.ignorableEnd(at)
		default:
			return at
		}
	}
	return at
}

// opensJSON tells an object, or an array of them, from a log line such as "[info] ready".
func (s *Stream) opensJSON(at int) bool {
	data := s.reader.data
	for data[at] == '{' || data[at] == '[' {
		inner := s.skipBlank(at + 1)
		if inner == len(data) || bytes.ContainsAny(data[at:inner], "\r\n") || hasPrefix(data[at:], "[[[") {
			return true
		}
		if c := data[inner]; data[at] == '{' || c == ']' {
			return c == '"' || c == '}' || c == ']'
		}
		at = inner
	}
	return false
}

// Offset is where a value that Each has visited, or a part of one, starts in the JSON.
func (s *Stream) Offset(v Value) int {
	// Every value is a slice of the text or of the reader's copy, and runs to the end of either's capacity.
	text := s.reader.doc.text
	if at := cap(text) - cap(v); at >= 0 && at < len(text) && &text[at] == &v[0] {
		return at
	}
	return cap(s.reader.data) - cap(v)
}

// ErrorIn is a fault at the start of a value.
func (s *Stream) ErrorIn(v Value, message string) error {
	return s.reader.doc.errorAt(s.Offset(v), message)
}

// Line is where a value starts in the file. It is quick for values that are asked for in their order.
func (s *Stream) Line(v Value) int {
	at, doc := s.Offset(v), s.reader.doc
	switch {
	case doc.places != nil:
		return doc.errorAt(at, "").Line
	case at < s.counted:
		s.breaks -= bytes.Count(doc.text[at:s.counted], []byte("\n"))
	default:
		s.breaks += bytes.Count(doc.text[s.counted:at], []byte("\n"))
	}
	s.counted = at
	return s.breaks + 1
}
