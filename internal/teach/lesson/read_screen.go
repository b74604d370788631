package lesson

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// ownKeys has the keys that each kind of screen takes, beside those that all do.
var ownKeys = map[Kind][]string{
	Setup:     {"show"},
	Predict:   {"id", "show", "question", "fact", "answer", "choices"},
	Challenge: {"id", "question"},
	Watch:     {"show", "call", "event", "step", "server", "next"},
	Explain:   {"show", "call", "event", "step", "server", "next"},
	HandsOn:   {"tools", "task"},
	Try:       {"show", "task"},
}

var defaultPanel = map[Kind][]Panel{Setup: {Servers}, Predict: {Servers}, Explain: {Calls}}

func (r *reader) readScreen(n jsondoc.Node, number int) Screen {
	kind := n.Object().Need("kind")
	s := Screen{ID: strconv.Itoa(number), Kind: Kind(kind.Text())}
	kind.Check(text.OneOf("kind", s.Kind, kinds))
	o := n.ObjectOf(append([]string{"kind", "title", "run", "text", "listing", "source"}, ownKeys[s.Kind]...)...)
	s.Title, s.Run = o.Need("title").Name(), o.Need("run").Word()
	if id := o.Get("id"); id.Given() {
		s.ID = id.ID()
	}
	s.key = s.ID
	var run *sim.Result
	r.try(o.Get("run"), func() (err error) {
		run, err = r.lesson.Run(s.Run)
		return err
	})
	for _, paragraph := range o.Get("text").OneOrList(0, maxParagraphs) {
		s.Text = append(s.Text, r.readMarkup(paragraph))
	}
	s.Show, s.At = readPanels(o.Get("show"), s.Kind, o.Get("answer").Given()), readPlace(o)
	s.Listing, s.Source = readListing(o.Get("listing")), readSource(o.Get("source"))
	s.Next = o.Get("next").Text()
	r.try(n, func() error { return checkPlace(&s, run) })

	switch s.Kind {
	case Predict:
		r.readQuestion(o, &s)
	case Challenge:
		s.Question = o.Need("question").Name()
		r.try(n, func() error {
			if len(run.Scenario.Threats) == 0 {
				return errors.New(`a challenge plays the scenario's "threats", and it has none`)
			}
			return nil
		})
	case Try:
		r.readTask(o.Get("task"), &s)
	case HandsOn:
		s.Tools = readTools(o.Get("tools"))
		r.try(o.Get("tools"), func() error {
			for _, ref := range s.Tools {
				if _, err := findTool(run.Merges[0], ref.Server+"/"+ref.Tool); err != nil {
					return err
				}
			}
			return nil
		})
		r.readTask(o.Get("task"), &s)
	}
	return s
}

// readTask reads a screen's task, which starts from the screen's run.
func (r *reader) readTask(n jsondoc.Node, s *Screen) {
	if !n.Given() || n.Err() != nil {
		return
	}
	base, err := r.lesson.baseTask(s)
	n.Check(err)
	if err == nil {
		s.task = task.ReadPart(n, base, r.lesson.custom)
	}
}

func (r *reader) readMarkup(n jsondoc.Node) string {
	markup := n.Prose()
	r.try(n, func() error {
		spans, err := r.lesson.Text(markup)
		for _, s := range spans {
			if s.Kind == TermUse && err == nil {
				err = text.OneOf("glossary term", s.Term, r.terms)
			}
		}
		return err
	})
	return markup
}

func (r *reader) readQuestion(o jsondoc.Object, s *Screen) {
	s.Question = r.readMarkup(o.Need("question"))
	for _, n := range o.Need("choices").OneOrList(2, maxChoices) {
		c := n.ObjectOf("value", "label", "reply")
		value := c.Need("value").Word()
		if s.Choice(value) != nil {
			c.Get("value").Fail("%q is used twice; each choice needs its own", text.Clip(value, 80))
		}
		s.Choices = append(s.Choices, Choice{value, r.readMarkup(c.Need("label")), r.readMarkup(c.Get("reply"))})
	}
	if answer := o.Get("answer"); answer.Given() {
		var values []string
		for _, c := range s.Choices {
			values = append(values, c.Value)
		}
		s.Answer = answer.Word()
		answer.Check(text.OneOf("choice", s.Answer, values))
		if o.Get("fact").Given() {
			answer.Fail(`a question has a "fact" or an "answer", and not both`)
		}
		return
	}
	if !o.Get("fact").Given() {
		o.Fail(`a question needs a "fact", which the engine answers, or your own "answer"`)
	}
	s.Fact = o.Get("fact").Name()
	r.try(o.Get("fact"), func() error { return errorOf(r.lesson.fact(s.Run, s.Fact)) })
	r.try(o.Get("choices"), func() error { return errorOf(r.lesson.Answer(s)) })
}

// readPanels refuses a panel that would give a result away before a prediction. A question that its author answers
// may show results, since it may ask why they came about.
func readPanels(n jsondoc.Node, kind Kind, ownAnswer bool) []Panel {
	if !n.Given() {
		return defaultPanel[kind]
	}
	var show []Panel
	for _, item := range n.OneOrList(0, len(panels)) {
		p := Panel(item.Text())
		item.Check(text.OneOf("panel", p, panels))
		switch {
		case slices.Contains(show, p):
			item.Fail("the screen shows %q already", p)
		case (kind == Setup || kind == Predict && !ownAnswer) && !slices.Contains(beforeResults, p):
			item.Fail("%q would give a result away; a %s screen can show %s", p, kind, text.List(text.Strings(beforeResults)))
		}
		show = append(show, p)
	}
	return show
}

func readPlace(o jsondoc.Object) Place {
	p := Place{o.Get("call").Int(), o.Get("event").Text(), sim.StepKind(o.Get("step").Text()), o.Get("server").Text()}
	if call := o.Get("call"); call.Given() && p.Call < 1 {
		call.Fail("calls count from 1")
	} else if call.Given() && p != (Place{Call: p.Call}) {
		call.Fail(`a call is one step, so it goes without "event", "step" and "server"`)
	}
	return p
}

func checkPlace(s *Screen, run *sim.Result) error {
	step, err := s.At.In(run)
	if err != nil || !slices.Contains(s.Show, Messages) {
		return err
	}
	if step == 0 || run.Steps[step-1].Kind.Method() == "" || run.Steps[step-1].Server == "" {
		return errors.New(`no message is sent at this moment; name a "call" that reaches a server, or the "step" list, notify or refetch`)
	}
	return nil
}

func readListing(n jsondoc.Node) *Listing {
	if !n.Given() {
		return nil
	}
	o := n.ObjectOf("caption", "text", "mark")
	l := &Listing{Caption: o.Need("caption").Name(), Text: strings.TrimRight(o.Need("text").Name(), "\n")}
	for _, item := range o.Get("mark").OneOrList(0, maxMarks) {
		mark := item.Name()
		if !strings.Contains(l.Text, mark) {
			item.Fail("%q is not in the listing's text", text.Clip(mark, 80))
		}
		l.Marks = append(l.Marks, mark)
	}
	return l
}

func readSource(n jsondoc.Node) *Source {
	if !n.Given() {
		return nil
	}
	o := n.ObjectOf("title", "url")
	s := &Source{o.Need("title").Name(), o.Need("url").Name()}
	if !strings.HasPrefix(s.URL, "https://") && !strings.HasPrefix(s.URL, "http://") {
		o.Get("url").Fail("must start with https:// or http://")
	}
	return s
}

// readTools reads lists of tools' names, by server.
func readTools(n jsondoc.Node) (tools []sim.Ref) {
	o := n.Object()
	for _, server := range o.Keys {
		for _, tool := range o.Get(server).OneOrList(0, maxTools) {
			tools = append(tools, sim.Ref{Server: server, Tool: tool.Name()})
		}
	}
	return tools
}
