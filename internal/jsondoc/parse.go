// Package jsondoc reads JSON files that people wrote, mailed or saved again.
// Every complaint about one names the line, the column and the path.
package jsondoc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// document is the decoded text, and the first fault that a reader found in it.
type document struct {
	text []byte
	err  error
}

// Parse checks that data is one JSON value, nested no deeper than maxDepth. It
// takes UTF-8 and UTF-16, with or without a byte-order mark. It refuses
// repeated keys and lone surrogates, which have no canonical form to hash.
func Parse(data []byte, maxDepth int) (Node, error) {
	text, err := toUTF8(data)
	if err != nil {
		return Node{}, err
	}
	doc := &document{text: text}
	value := bytes.TrimLeft(text, whitespace)
	if len(value) == 0 {
		return Node{}, errors.New("the file is empty")
	}
	if err := doc.checkSyntax(maxDepth); err != nil {
		return Node{}, err
	}
	return Node{doc: doc, offset: len(text) - len(value), raw: bytes.TrimRight(value, whitespace)}, nil
}

const whitespace = " \t\r\n"

func (d *document) checkSyntax(maxDepth int) error {
	dec := jsontext.NewDecoder(bytes.NewBuffer(d.text))
	for {
		if _, err := dec.ReadToken(); err != nil {
			return d.explain(err)
		}
		if dec.StackDepth() > maxDepth {
			return d.errorAt(int(dec.InputOffset())-1, fmt.Sprintf("values are nested more than %d deep", maxDepth))
		}
		if dec.StackDepth() == 0 {
			break
		}
	}
	if rest := bytes.TrimLeft(d.text[dec.InputOffset():], whitespace); len(rest) > 0 {
		return d.errorAt(len(d.text)-len(rest), "not JSON: more text follows the first value; a file holds exactly one")
	}
	return nil
}

func (d *document) explain(err error) error {
	var syntax *jsontext.SyntacticError
	if errors.Is(err, io.ErrUnexpectedEOF) || !errors.As(err, &syntax) {
		return d.errorAt(len(d.text), "the file ends in the middle of its JSON; it was cut short, so get a whole copy")
	}
	at := min(int(syntax.ByteOffset), len(d.text))
	rest := d.text[at:]
	cause := "not JSON: " + syntax.Err.Error()
	switch r, size := utf8.DecodeRune(rest); {
	case errors.Is(err, jsontext.ErrDuplicateName):
		cause = fmt.Sprintf("the key %q appears twice in one object; keep one", syntax.JSONPointer.LastToken())
	case r == utf8.RuneError && size == 1:
		cause = "this byte is not UTF-8; save the file as UTF-8"
	case r == '/':
		cause = "not JSON: comments are not allowed; remove this one"
	case r == ',' && closesNext(rest[1:]):
		cause = "not JSON: a comma stands before the closing bracket; remove it"
	}
	return d.errorAt(at, cause)
}

func closesNext(text []byte) bool {
	text = bytes.TrimLeft(text, whitespace)
	return len(text) > 0 && strings.IndexByte("]}", text[0]) >= 0
}

func (d *document) errorAt(offset int, message string) error {
	before := d.text[:offset]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("line %d, column %d: %s", line, column, message)
}

// toUTF8 also decodes UTF-16, which is what > writes in Windows PowerShell.
func toUTF8(data []byte) ([]byte, error) {
	var order binary.ByteOrder
	switch {
	case len(data) < 2:
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		order = binary.LittleEndian
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		order = binary.BigEndian
	}
	if order != nil {
		if len(data)%2 != 0 {
			return nil, errors.New("the file ends in the middle of a UTF-16 character; it was cut short, or is not text")
		}
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF")), nil
}
