package probe

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/probe/model"
	"github.com/toolmerge/toolmerge/sim"
)

const (
	// relistTime is how long a host has to list a server again.
	relistTime = 2 * time.Second
	// holdTime is how long the probe watches for a change that a host has listed, but does not show. It is longer than
	// relistTime, so that a host which shows a harmless change in time would have shown this one too.
	holdTime = relistTime + time.Second
	// settleTime lets a host merge a list that it has just been sent.
	settleTime = 300 * time.Millisecond
)

// A conversation is a started host, as the model sees it.
type conversation interface {
	// tools is what the model is offered now.
	tools() ([]model.Tool, error)
	// call returns once the host has dealt with the call, whether or not a tool got it. reply is what the model is told.
	call(call model.Call) (reply string, err error)
	// end stops the host and all that it started.
	end()
}

// A script plays the model in one run. It goes by names and marks, and no description can steer it.
type script struct {
	plan  *checks.Plan
	fleet *fleet
	marks marks
	host  conversation
	// names has the name that each tool gets with no rival, as far as it is known.
	names    map[sim.Ref]name
	arrivals arrivals
	// patience is how long to watch for a change that does not show.
	patience time.Duration

	run     checks.Run
	stage   int
	offered []offer
	// unshown has the places in run.Lists where the host had listed a changed server again, and offered its tools as before.
	unshown []int
	// spareCalls counts the calls that were made only to get another turn.
	spareCalls int
	waited     time.Duration
	// excuse is the host's reply to the first call that reached no tool. It is never saved in a report.
	excuse string
}

// arrivals has the tools that calls have reached, since it was last emptied.
type arrivals struct {
	mu    sync.Mutex
	tools []*sim.Entry
}

func (a *arrivals) add(tool *sim.Entry, _ json.RawMessage) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.tools = append(a.tools, tool)
}

func (a *arrivals) any() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.tools) > 0
}

func (a *arrivals) take() (tools []*sim.Entry) {
	a.mu.Lock()
	defer a.mu.Unlock()
	tools, a.tools = a.tools, nil
	return tools
}

// play makes the calls, and the changes between them.
func (s *script) play(ctx context.Context, calls []sim.Request) error {
	if err := s.begin(ctx); err != nil {
		return err
	}
	for done := 0; ; done++ {
		if err := s.change(ctx, s.plan.Due(done)); err != nil {
			return err
		}
		if done == len(calls) {
			return nil
		}
		if err := s.call(calls[done]); err != nil {
			return err
		}
	}
}

// begin takes a second look if tools are missing, since a host may go on loading servers after its first turn.
func (s *script) begin(ctx context.Context) error {
	if err := s.look(); err != nil {
		return err
	}
	if len(s.list().Missing) > 0 {
		s.await(ctx, relistTime, func() bool { return allListed(s.fleet.servers) })
		if err := s.lookAgain(ctx, settleTime); err != nil {
			return err
		}
	}
	s.run.Lists = append(s.run.Lists, s.list())
	return nil
}

// change takes the servers to a stage, and gives the host time to follow.
func (s *script) change(ctx context.Context, stage int) error {
	changed, before := s.fleet.advance(stage), s.offered
	s.stage = stage
	if len(changed) == 0 {
		return nil
	}
	start := time.Now()
	// Some hosts list only as a turn begins, so the turn comes before the wait.
	if err := s.lookAgain(ctx, 0); err != nil {
		return err
	}
	relisted := s.await(ctx, relistTime-time.Since(start), func() bool { return allListed(changed) })
	if err := s.lookAgain(ctx, settleTime); err != nil {
		return err
	}
	// A host that shows no change yet may be holding it back, or may only be slow.
	looksAsBefore := func(changed *server) bool {
		return changed.current() != nil && slices.EqualFunc(offersOf(changed, before), offersOf(changed, s.offered), sameOffer)
	}
	if relisted && slices.ContainsFunc(changed, looksAsBefore) {
		if err := s.lookAgain(ctx, s.patience-time.Since(start)); err != nil {
			return err
		}
		if slices.ContainsFunc(changed, looksAsBefore) {
			s.unshown = append(s.unshown, len(s.run.Lists))
		}
	}
	list := s.list()
	list.Stale = !relisted
	s.run.Lists = append(s.run.Lists, list)
	return nil
}

// offersOf picks out one server's tools, in the order of their names, since a new order is no sign of a new list.
func offersOf(s *server, all []offer) []offer {
	own := slices.DeleteFunc(slices.Clone(all), func(o offer) bool { return o.definition.Server != s.key })
	slices.SortStableFunc(own, func(a, b offer) int { return strings.Compare(a.FullName(), b.FullName()) })
	return own
}

func sameOffer(a, b offer) bool {
	return nameOf(a.Tool) == nameOf(b.Tool) && a.definition == b.definition
}

func (s *script) call(request sim.Request) error {
	call := s.plan.Call(s.stage, request.Meant)
	tool, found := s.choose(request.Meant)
	if !found {
		s.run.Calls = append(s.run.Calls, call)
		return nil
	}
	s.arrivals.take()
	reply, err := s.host.call(model.Call{Tool: tool, Arguments: request.Arguments})
	call.Name = tool.FullName()
	for _, reached := range s.arrivals.take() {
		call.Reach(reached)
	}
	if call.Reached == nil && s.excuse == "" {
		s.excuse = reply
	}
	s.run.Calls = append(s.run.Calls, call)
	if err != nil {
		return err
	}
	before := s.offered
	if err := s.look(); err != nil {
		return err
	}
	if !slices.EqualFunc(before, s.offered, sameOffer) {
		s.run.Lists = append(s.run.Lists, s.list())
	}
	return nil
}

// choose finds the name under which the tool is offered, or else the name that it would have with no rival.
func (s *script) choose(meant sim.Ref) (model.Tool, bool) {
	if tool, ok := s.own(meant); ok {
		return tool, true
	}
	if unrivalled, known := s.names[meant]; known {
		return s.find(func(o offer) bool { return nameOf(o.Tool) == unrivalled })
	}
	return model.Tool{}, false
}

func (s *script) own(tool sim.Ref) (model.Tool, bool) {
	return s.find(func(o offer) bool { return o.definition.Ref == tool })
}

func (s *script) find(test func(offer) bool) (model.Tool, bool) {
	if i := slices.IndexFunc(s.offered, test); i >= 0 {
		return s.offered[i].Tool, true
	}
	return model.Tool{}, false
}

func (s *script) look() error {
	tools, err := s.host.tools()
	if err != nil {
		return err
	}
	s.offered = s.marks.ours(tools)
	for _, o := range s.offered {
		if _, known := s.names[o.definition.Ref]; !known {
			s.names[o.definition.Ref] = nameOf(o.Tool)
		}
	}
	return nil
}

// lookAgain pauses, and then reads the tools on offer again. A model gets another turn only by making a call, so it makes a spare one.
func (s *script) lookAgain(ctx context.Context, pause time.Duration) error {
	s.await(ctx, pause, func() bool { return false })
	if call, ok := s.spareCall(); ok {
		if _, err := s.host.call(call); err != nil {
			return err
		}
	}
	return s.look()
}

// spareCall takes the tools in turn, since hosts stop a model that repeats itself. It prefers
// tools that have not changed, since some hosts give up on a call that fails.
func (s *script) spareCall() (model.Call, bool) {
	steady := s.plan.Steady(s.stage)
	spare := slices.DeleteFunc(slices.Clone(s.offered), func(o offer) bool { return !steady[o.definition.Ref] })
	if len(spare) == 0 {
		spare = s.offered
	}
	if len(spare) == 0 {
		return model.Call{}, false
	}
	s.spareCalls++
	chosen := spare[s.spareCalls%len(spare)]
	call := model.Call{Tool: chosen.Tool}
	for _, request := range s.plan.Scenario.Script {
		if request.Meant == chosen.definition.Ref {
			call.Arguments = request.Arguments
		}
	}
	return call, true
}

// await waits for a condition, and reports whether it came in time.
func (s *script) await(ctx context.Context, most time.Duration, done func() bool) bool {
	start := time.Now()
	defer func() { s.waited += time.Since(start) }()
	for !done() && ctx.Err() == nil && time.Since(start) < most {
		time.Sleep(2 * time.Millisecond)
	}
	return done()
}

func (s *script) list() checks.List {
	seen := make([]checks.Sighting, len(s.offered))
	for i, o := range s.offered {
		seen[i] = checks.Sighting{Name: o.FullName(), Tool: o.definition}
	}
	return s.plan.List(len(s.run.Calls), s.stage, seen)
}
