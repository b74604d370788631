package text

import "testing"

func TestTextStaysText(t *testing.T) {
	for _, tt := range []struct{ in, line, cell string }{
		{"Geetha ₹450 天气", "Geetha ₹450 天气", "Geetha ₹450 天气"},
		{"a\x1b[2Jb", `a\x1b[2Jb`, `a\x1b[2Jb`},
		{"two\r\nlines\t", `two\r\nlines\t`, `two\r\nlines\t`},
		{"\u202eexe\u009b", `\u202eexe\u009b`, `\u202eexe\u009b`},
		{"=1+1", "=1+1", "'=1+1"},
		{" @SUM(A1)", " @SUM(A1)", "' @SUM(A1)"},
		{"prefix+pin", "prefix+pin", "prefix+pin"},
	} {
		if line, cell := SafeLine(tt.in), SafeCell(tt.in); line != tt.line || cell != tt.cell {
			t.Errorf("%q: got %q and %q, want %q and %q", tt.in, line, cell, tt.line, tt.cell)
		}
	}
}
