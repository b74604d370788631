package text

import "testing"

func TestJSONKeepsItsValues(t *testing.T) {
	for text, want := range map[string]string{
		"[\n\t\"é 天\"]":             "[\n\t\"é 天\"]",
		"\"\x7fa\u009b\u202e end\"": `"\u007fa\u009b\u202e end"`,
	} {
		if got := string(SafeJSON([]byte(text))); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
