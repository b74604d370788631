package jsondoc

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestEncodingKeepsMarkupAndEscapesControls(t *testing.T) {
	value := map[string]any{"b": "<₹&>\u202e\x1b", "a": []int{}}
	testkit.Equal(t, "a line", string(Encode(value)), `{"a":[],"b":"<₹&>\u202e\u001b"}`)
	testkit.Equal(t, "a file", string(EncodeFile(value)), "{\n  \"a\": [],\n  \"b\": \"<₹&>\\u202e\\u001b\"\n}\n")
}

func TestLayingOutChangesOnlyWhiteSpace(t *testing.T) {
	const written = `{"a":"\u0041\ud800","a":1.50}`
	testkit.Equal(t, "there and back", string(Compact(Indent([]byte(written)))), written)
	testkit.Equal(t, "not JSON", string(Indent([]byte("{oops"))), "{oops")
	deep := strings.Repeat("[", 50) + strings.Repeat("]", 50)
	testkit.Equal(t, "too large to indent", string(EncodeFileWithin(json.RawMessage(deep), 1000)), deep+"\n")
	testkit.Equal(t, "small enough", string(EncodeFileWithin([]int{1}, 1000)), "[\n  1\n]\n")
}

func TestALongListIsWrittenAsAnyOther(t *testing.T) {
	type file struct {
		Name  string
		Items []json.RawMessage
	}
	all := []json.RawMessage{[]byte(`{"a":[1,{}],"b":"` + "\u202e" + `"}`), []byte(`2`), []byte(`[]`)}
	for n := range len(all) + 1 {
		got := AppendFileWithList(nil, file{"x", all[:0]}, n, func(out []byte, i int) []byte { return append(out, all[i]...) })
		testkit.Equal(t, "the file", string(got), string(EncodeFile(file{"x", all[:n]})))
	}
}
