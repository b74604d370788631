package drafts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
)

// Follow makes the lessons and tasks about a scenario be about its next version.
func (w *Work) Follow(old, next *sim.Scenario) {
	w.AddClass()
	quoted := func(sc *sim.Scenario) string { return strconv.Quote(sc.ID) }
	newID := strings.NewReplacer("scenario: "+old.ID+"\n", "scenario: "+quoted(next)+"\n",
		"scenario: "+quoted(old), "scenario: "+quoted(next), `"scenario": `+quoted(old), `"scenario": `+quoted(next))
	for _, s := range []*Shelf{&w.Lessons, &w.Tasks} {
		follow := func(d *Draft) {
			if d.Key != link.Key(old) {
				return
			}
			before := d.Text
			if d.Key = link.Key(next); old.ID != next.ID {
				d.Text, d.LastGood = newID.Replace(d.Text), newID.Replace(d.LastGood)
			}
			if s == &w.Tasks && w.Check(s, d.Text, next) != nil {
				if t, err := w.tasks.get(before, old); err == nil {
					d.Text = string(moved(*t, next).File())
				}
			}
		}
		for _, list := range [][]Draft{s.stored, s.tooLarge} {
			for i := range list {
				follow(&list[i])
			}
		}
		follow(&s.Open)
	}
	w.Tasks.save()
}

// moved is a task that still fits once a server has been added, renamed or removed, or a switch or an event has gone.
func moved(t task.Task, to *sim.Scenario) *task.Task {
	from := t.Scenario
	renamed := func(key string) string {
		if i := slices.Index(from.Servers, key); i >= 0 && len(from.Servers) == len(to.Servers) && !slices.Contains(to.Servers, key) {
			return to.Servers[i]
		}
		return key
	}
	var order []string
	for _, key := range slices.Concat(t.Start.Order, to.Servers) {
		if key = renamed(key); slices.Contains(to.Servers, key) && !slices.Contains(order, key) {
			order = append(order, key)
		}
	}
	start := to.Defaults()
	for _, setting := range link.Changed(from, sim.Inputs{}, t.Start) {
		if next, err := to.Apply(start, setting); err == nil {
			start = next
		}
	}
	start.Order, start.Moves = order, slices.Clone(t.Start.Moves)
	for i, m := range start.Moves {
		start.Moves[i].Server = renamed(m.Server)
	}
	if _, err := to.Apply(start); err != nil {
		return &t // it has a move of a server that is gone, and its author must choose another
	}
	t.Scenario, t.Start, t.May.Moves.Server = to, start, renamed(t.May.Moves.Server)
	t.May.Inputs = slices.DeleteFunc(slices.Clone(t.May.Inputs), func(name string) bool {
		return !slices.ContainsFunc(to.InputTable(), func(row sim.Input) bool { return row.Name == name })
	})
	return &t
}
