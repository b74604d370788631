package render

import (
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Markdown writes GitHub's flavour, for a pull request or a job summary.
func (d *Document) Markdown() []byte {
	var b lines
	paragraph := func(parts ...string) {
		b.line()
		b.line(parts...)
	}
	b.line("# ", escape(d.Title))
	paragraph("**", escape(d.Verdict), "**")
	paragraph(escape(d.Scope))
	for _, notice := range d.Notices {
		paragraph(inline(notice))
	}
	for _, s := range d.Sections {
		paragraph("## ", escape(s.heading()))
		if s.Lead != "" {
			paragraph(escape(s.Lead))
		}
		if len(s.Script) > 0 {
			b.line()
			b.fenced("", "sh", s.Script)
		}
		if len(s.Rows) > 0 {
			paragraph("| ", strings.Join(s.Columns, " | "), " |")
			b.line(strings.Repeat("| --- ", len(s.Columns)), "|")
		}
		for _, row := range s.Rows {
			for _, cell := range row {
				b.WriteString("| " + inline(cell) + " ")
			}
			b.line("|")
		}
		if len(s.Items) > 0 {
			b.line()
		}
		for _, item := range s.Items {
			b.line("- ", listItem(item.Text))
			for _, detail := range item.Details {
				b.line("  - ", listItem(detail))
			}
			if len(item.Code) > 0 {
				b.fenced("    ", "", item.Code)
			}
		}
		if s.Advice != "" {
			paragraph("**", adviceLabel, "** ", escape(s.Advice))
		}
		if s.Closing != "" {
			paragraph(escape(s.Closing))
		}
	}
	if d.Footer != "" {
		paragraph(escape(d.Footer))
	}
	return b.Bytes()
}

func (b *lines) fenced(indent, language string, code []string) {
	fence := "``" + fenceFor(strings.Join(code, " "))
	b.line(indent, fence, language)
	for _, line := range code {
		b.line(indent, line)
	}
	b.line(indent, fence)
}

// listItem also disarms what would open another list, a rule or a block of code.
func listItem(s text.Sentence) string {
	text := strings.TrimLeft(inline(s), " ")
	rest := strings.TrimLeft(text, "0123456789")
	switch {
	case text == "":
		return "&nbsp;"
	case rest != "" && strings.IndexByte("-+.)", rest[0]) >= 0:
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

// inline sets plain names as code. Any other is escaped and quoted instead,
// since renderers disagree on backticks and bars inside code.
func inline(s text.Sentence) string {
	var b strings.Builder
	for _, p := range s {
		switch {
		case !p.IsName && !p.IsServer:
			b.WriteString(escape(p.Text))
		case p.Text != "" && !strings.ContainsFunc(p.Text, isUnusual):
			b.WriteString("`" + p.Text + "`")
		default:
			b.WriteString(`"` + escape(p.Text) + `"`)
		}
	}
	return b.String()
}

func isUnusual(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./$…", r)
}

// escape disarms markup, and what GitHub would turn into a link or a mention.
func escape(content string) string {
	content = text.SafeLine(content)
	var b strings.Builder
	for i, r := range content {
		switch {
		case strings.ContainsRune("\\`*_[]|~#$!", r), r == ':' && strings.HasPrefix(content[i:], "://"),
			r == '.' && i >= 3 && strings.EqualFold(content[i-3:i], "www"):
			b.WriteString(`\` + string(r))
		case r == '@':
			b.WriteString("@&#8288;") // a word joiner
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '&':
			b.WriteString("&amp;")
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// fenceFor is a run of backticks that is longer than any in text.
func fenceFor(text string) string {
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", longest+1)
}
