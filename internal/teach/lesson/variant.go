package lesson

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/sim"
)

// For is the lesson with the tool names of a student's id. Its questions keep their keys, their choices' values and
// their right answers. Where new names would change what happens, as in a lesson about names, it is the original.
func (l *Lesson) For(student string) *Lesson {
	l = cmp.Or(l.original, l)
	sc, err := l.Scenario()
	if err != nil || student == "" || !sc.Varies() {
		return l
	}
	variant, err := sc.Variant(student)
	if err != nil {
		return l
	}
	own := &Lesson{
		ID: l.ID, Title: l.Title, Summary: l.Summary, Takeaway: variant.Renamed(l.Takeaway),
		key: l.key, scenario: l.scenario, custom: l.custom, runs: l.runs, original: l, variant: variant,
		marks: map[answer]Mark{}, played: map[string]*sim.Result{}, facts: map[[2]string]Span{},
	}
	for i := range l.Screens {
		own.Screens = append(own.Screens, l.screenOn(variant, i+1))
	}
	if !own.playsLikeOriginal() {
		return l
	}
	return own
}

func (l *Lesson) screenOn(variant *sim.Scenario, n int) Screen {
	s, rename := l.Screens[n-1], variant.Renamed
	renameAll := func(texts []string) (renamed []string) {
		for _, text := range texts {
			renamed = append(renamed, rename(text))
		}
		return renamed
	}
	if s.Kind == Predict {
		right, _ := l.Answer(&s) // the lesson has been played
		s.right = right.Value
	}
	s.Title, s.Text, s.Question, s.Fact = rename(s.Title), renameAll(s.Text), rename(s.Question), rename(s.Fact)
	s.Choices, s.Tools = slices.Clone(s.Choices), slices.Clone(s.Tools)
	for i, c := range s.Choices {
		s.Choices[i] = Choice{c.Value, rename(c.Label), rename(c.Reply)}
	}
	for i, ref := range s.Tools {
		s.Tools[i].Tool = renamedName(variant, ref.Tool)
	}
	if s.Listing != nil {
		s.Listing = &Listing{rename(s.Listing.Caption), rename(s.Listing.Text), renameAll(s.Listing.Marks)}
	}
	if s.task != nil && s.task.Scenario.SHA256 == variant.Base().SHA256 {
		s.task = s.task.On(variant)
	}
	return s
}

// renamedName renames one name by itself. The back quotes make [sim.Scenario.Renamed] change even a plain word, such as search.
func renamedName(variant *sim.Scenario, name string) string {
	return strings.Trim(variant.Renamed("`"+name+"`"), "`")
}

// playsLikeOriginal reports whether every call goes where it did, every answer stands, and every text can be shown.
func (l *Lesson) playsLikeOriginal() bool {
	for name := range l.runs {
		was, _ := l.original.Run(name) // the lesson has been played
		now, err := l.Run(name)
		if err != nil || now.Metrics != was.Metrics {
			return false
		}
		if !slices.EqualFunc(now.Calls, was.Calls, func(a, b sim.Call) bool { return reached(&a).Server == reached(&b).Server }) {
			return false
		}
	}
	for i := range l.Screens {
		s := &l.Screens[i]
		if s.Fact != "" {
			if fact, err := l.fact(s.Run, s.Fact); err != nil || fact.Text != renamedName(l.variant, s.right) {
				return false
			}
		}
		markups := append([]string{s.Question}, s.Text...)
		for _, c := range s.Choices {
			markups = append(markups, c.Label, c.Reply)
		}
		if s.Kind != Challenge && slices.ContainsFunc(markups, func(markup string) bool { return errorOf(l.Text(markup)) != nil }) {
			return false
		}
	}
	return true
}
