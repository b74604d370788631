package scan

import (
	"bytes"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// checkHiddenText reads every key and every string of a definition, since the model may get any of them.
func (s *scan) checkHiddenText() {
	found := map[int][]text.Sentence{}
	tools := s.where(func(t int) bool {
		if sentences := hiddenIn(s.tools[t]); sentences != nil {
			found[t] = sentences
		}
		return found[t] != nil
	})
	for _, group := range s.byServer(hiddenText, tools) {
		verb := text.Pick(len(group), "has", "have")
		f := s.add(hiddenText, group, "{} {} characters that a model reads and a person does not see.", s.list(group), verb)
		f.Details = details(slices.Concat(convert(group, func(t int) []text.Sentence { return found[t] })...), itself)
	}
}

func hiddenIn(t placedTool) (sentences []text.Sentence) {
	if text.IsASCII(t.JSON) && !bytes.Contains(t.JSON, []byte(`\u00`)) && !bytes.Contains(t.JSON, []byte(`\b`)) {
		return nil
	}
	for content, pointer := range jsondoc.Value(t.JSON).Strings() {
		if len(sentences) > MostListed {
			break
		}
		runs := findHidden(content)
		if runs == nil {
			continue
		}
		what := say("invisible characters: {}", runs[0].Text)
		if spelt := spelling(runs); spelt != "" {
			what = say("this text: “{}”", text.Clip(spelt, 4*longestQuote))
		}
		place := reveal(pointer()[1:])
		sentences = append(sentences, say("In {}, {} hides {}.", Name(reveal(t.Name)), Name(place), what))
	}
	return sentences
}
