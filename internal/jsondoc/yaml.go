package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/toolmerge/toolmerge/internal/text"
)

func parseYAML(text []byte, r rules) (Node, error) {
	if err := checkBeforeParsing(text); err != nil {
		return Node{}, err
	}
	text, documents, err := mendedDocuments(text)
	switch {
	case err != nil:
		return Node{}, explainYAML(text, err)
	case len(documents) == 0:
		return Node{}, errEmpty
	case len(documents) > 1:
		return Node{}, faultAt(documents[1], "a second YAML document starts here; a file holds exactly one")
	}
	if r.wordKeys != nil {
		keepWords(documents[0], r.wordKeys)
	}
	return convert(documents[0], text, r)
}

// The library builds the whole tree, at about 170 bytes a value, before any
// limit of ours can apply. Every value needs a mark of punctuation, so
// counting those first bounds the memory.
const maxYAMLMarks = 1_000_000

func checkBeforeParsing(source []byte) error {
	marks := 0
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == ':', c == ',', c == '[', c == '{', c == '?', c == '-' && !continuesWord(source[i+1:]):
			marks++
		case c < ' ' && strings.IndexByte(whitespace, c) < 0, c >= 0x7F:
			r, size := utf8.DecodeRune(source[i:])
			if r == utf8.RuneError && size == 1 {
				return ErrorAt(source, i, notUTF8)
			}
			if r == 0 {
				return ErrorAt(source, i, zeroByte)
			}
			if unicode.IsControl(r) && r != 0x85 {
				return ErrorAt(source, i, fmt.Sprintf("not YAML: remove the control character %U", r))
			}
			i += size - 1
		}
	}
	if marks > maxYAMLMarks {
		return fmt.Errorf("the YAML holds more than about %s values; save it as JSON", text.Number(maxYAMLMarks))
	}
	return nil
}

func continuesWord(rest []byte) bool {
	return len(rest) > 0 && rest[0] > ' ' && rest[0] < utf8.RuneSelf
}

// maxBytesReadAgain bounds the work of mending, since each mend means another parse.
const maxBytesReadAgain = 8 << 20

// mendedDocuments is [yamlDocuments], and also reads two slips that the library has no setting for,
// and that stored files may hold. It gives the text that it read, which has the lines of the source.
func mendedDocuments(source []byte) (text []byte, roots []*yaml.Node, err error) {
	text = asVersion11(source)
	for read := 0; ; read += len(text) {
		roots, err = yamlDocuments(text)
		fault, ok := errors.AsType[*yaml.LoadError](err)
		if !ok || read > maxBytesReadAgain {
			return text, roots, err
		}
		mended, ok := mendSlip(text, fault)
		if !ok {
			return text, nil, err
		}
		text = mended
	}
}

// mendSlip puts a space before the comment in "x"#why, or quotes the dash in [a, -], if that is the fault.
func mendSlip(text []byte, fault *yaml.LoadError) (mended []byte, ok bool) {
	rest := text
	for range fault.Mark.Index { // it counts characters
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	before := text[:len(text)-len(rest)]
	switch {
	case strings.Contains(fault.Message, "without preceding whitespace") && bytes.HasPrefix(rest, []byte("#")):
		return slices.Concat(before, []byte(" "), rest), true
	case strings.Contains(fault.Message, "cannot start any token") && bytes.HasPrefix(rest, []byte("-")):
		return slices.Concat(before, []byte(`"-"`), rest[1:]), true
	}
	return nil, false
}

// asVersion11 rewrites a %YAML 1.2 directive as 1.1. The library reads 1.2's syntax, but refuses the directive.
func asVersion11(text []byte) []byte {
	at := 0
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(line, []byte("%YAML 1.2")) {
			text = bytes.Clone(text)
			text[at+len("%YAML 1.")] = '1'
			break
		}
		if strings.IndexByte("#%\r\n", line[0]) < 0 {
			break
		}
		at += len(line)
	}
	return text
}

// yamlDocuments gives the roots of the first two documents that hold something.
func yamlDocuments(text []byte) (roots []*yaml.Node, err error) {
	dec := yaml.NewDecoder(bytes.NewReader(text))
	for len(roots) < 2 {
		var doc yaml.Node
		err := dec.Decode(&doc)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if root := doc.Content[0]; root.Kind != yaml.ScalarNode || root.Value != "" {
			roots = append(roots, root)
		}
	}
	return roots, nil
}

const (
	noBreakSpace   = "\u00A0"
	useAPlainSpace = "there is a no-break space here, where YAML needs a plain one"
)

// misplacedNoBreakSpace is the offset of the first one after a colon, a dash or
// an indent, if plain spaces would make the file valid. Otherwise it is -1.
func misplacedNoBreakSpace(source []byte) int {
	for at := 1; at < len(source); at++ {
		if bytes.HasPrefix(source[at:], []byte(noBreakSpace)) && strings.IndexByte(":- \n", source[at-1]) >= 0 {
			if _, err := yamlDocuments(bytes.ReplaceAll(source, []byte(noBreakSpace), []byte(" "))); err == nil {
				return at
			}
			break
		}
	}
	return -1
}

// explainYAML words a syntax error. It quotes nothing from the file, which may be a config with secrets.
func explainYAML(source []byte, err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return errors.New("not YAML")
	}
	if bytes.HasPrefix(bytes.TrimLeft(source, whitespace), []byte(fence)) {
		return ErrorAt(source, bytes.Index(source, []byte(fence)), "not YAML: "+removeFence)
	}
	if at := misplacedNoBreakSpace(source); at >= 0 {
		return ErrorAt(source, at, "not YAML: "+useAPlainSpace)
	}
	cause, place := fault.Message, fault.Mark
	switch {
	case strings.HasPrefix(cause, "unknown anchor"):
		cause = "unknown anchor"
	case fault.Stage == yaml.ResolverStage:
		cause = "this value does not fit its tag"
	case strings.Contains(cause, "end of stream"), strings.Contains(cause, "expected ','"), strings.Contains(cause, "expected ':'"):
		place = fault.ContextMark // where the part that is never closed begins
	}
	return &Error{max(place.Line, 1), place.Column, "not YAML: " + cause + yamlAdvice(cause)}
}

func yamlAdvice(cause string) string {
	for _, advice := range [][2]string{
		{"mapping values", `check the indentation, and put text that holds ": " in quotes`},
		{"cannot start any token", "indent with spaces, not tabs, and put text that starts with a symbol in quotes"},
		{"without preceding whitespace", "put a space before the #"},
		{"tab character", "indent with spaces"},
		{"expected key", "check the indentation"},
		{"'-' indicator", "check the indentation"},
		{"expected ','", "close the bracket, and put text with symbols in quotes"},
		{"end of stream", "close the quotation mark"},
		{"escape", "write a backslash twice, or use single quotes"},
		{"unknown anchor", "define it further up, or put text that starts with * in quotes"},
	} {
		if strings.Contains(cause, advice[0]) {
			return "; " + advice[1]
		}
	}
	return ""
}
