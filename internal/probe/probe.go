// Package probe plays scenarios on a real host. It serves a scenario's servers on
// the official SDK, plays the model from a script, and records the names that
// the model is offered and the tool at which each call arrives.
//
// Package checks has the scenarios and judges the records.
package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Probe plays checks on one target, a run at a time. A command may hold a port or a lock, so no two runs overlap.
type Probe struct {
	Target Target
	// Relay is a command that calls [Relay] with an address that is added to its arguments.
	Relay []string
	// Timeout is how long the target has for each answer.
	Timeout time.Duration
	// Progress, if it is not nil, is told of each run as it starts.
	Progress func(check checks.Check, run string)

	// waited is how long the scripts paused for the target to catch up. The benchmark leaves it out.
	waited time.Duration
	// stalls counts the runs in a row in which the target would not let the servers answer in reverse.
	stalls int
	// appliesLists is set once the target has shown a harmless change in time.
	appliesLists bool
}

// After mostStalls, a target is taken to ask one server at a time, so holding a server back would only waste time.
// One stall could be a busy machine's doing.
const mostStalls = 2

// Report plays plain servers and then the checks. It is an error if the target
// does not work on plain servers, or if it hangs or floods on any.
func (p *Probe) Report(ctx context.Context, list []checks.Check) (*checks.Report, error) {
	if err := p.tryPlain(ctx); err != nil {
		return nil, err
	}
	report := &checks.Report{Date: time.Now().UTC().Format(time.DateOnly), Host: p.Target.host()}
	for _, check := range list {
		finding, err := p.check(ctx, check)
		if err != nil {
			return nil, fmt.Errorf("%s, in the check %s: %w", p.Target, check.ID, err)
		}
		report.Checks = append(report.Checks, finding)
	}
	return report, nil
}

func (p *Probe) tryPlain(ctx context.Context) error {
	plans, err := checks.Plain.Plans()
	if err != nil {
		return err
	}
	t := &trial{Probe: p, check: checks.Plain, names: map[sim.Ref]name{}}
	s, err := t.play(ctx, plans[0], "")
	if err == nil {
		err = whyNotPlain(s)
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%s does not work even on plain servers, so nothing was checked: %w", p.Target, err)
	}
	return err
}

func whyNotPlain(s *script) error {
	run := s.run
	switch {
	case run.Refusal != "":
		return stopped{errors.New(run.Refusal), run.Said}
	case len(run.Lists[0].Offered) == 0 && !allListed(s.fleet.servers):
		return errors.New("it did not ask the servers for their tools; they are in the file that " + serversVariable + " names")
	case len(run.Lists[0].Offered) == 0:
		return errors.New("it offered none of the servers' tools with its description, which is how the probe knows them")
	}
	if evidence := run.Evidence(); len(evidence) > 0 {
		return stopped{errors.New(strings.TrimSuffix(evidence[0], ".")), text.Clip(s.excuse, 1000)}
	}
	return nil
}

func (p *Probe) check(ctx context.Context, check checks.Check) (checks.Finding, error) {
	plans, err := check.Plans()
	if err != nil {
		return checks.Finding{}, err
	}
	t := &trial{Probe: p, check: check, names: map[sim.Ref]name{}}
	var runs []checks.Run
	for _, plan := range plans {
		more, err := t.runs(ctx, plan)
		if err != nil {
			return checks.Finding{}, err
		}
		runs = append(runs, more...)
	}
	return check.Judge(runs), nil
}

// A trial is the runs of one check, and what they have shown of the target's names.
type trial struct {
	*Probe
	check checks.Check
	names map[sim.Ref]name
	// isControl is set for the run of a harmless change, which must show sooner than a check's.
	isControl bool
}

// runs plays a case once. If two tools met at one name, it plays the case again with the servers
// answering in each order, to see whether timing picks the winner.
func (t *trial) runs(ctx context.Context, plan *checks.Plan) ([]checks.Run, error) {
	first, err := t.play(ctx, plan, "")
	// A busy machine can make a host late, so a list is stale only if it is so twice.
	if err == nil && first.run.IsStale() {
		first, err = t.play(ctx, plan, "")
	}
	if err != nil {
		return nil, err
	}
	if err := t.learnNames(ctx, plan, first.run); err != nil {
		return nil, err
	}
	var runs []checks.Run
	oneServer := len(plan.Inputs.Order) == 1
	if !t.couldCallMore(first.run) {
		runs = append(runs, first.run)
		if oneServer || !slices.ContainsFunc(first.run.Calls, checks.Call.Wrong) {
			return runs, nil
		}
	}
	timings := []checks.Timing{checks.InOrder, checks.Reversed}
	if oneServer {
		timings = []checks.Timing{""}
	}
	for _, timing := range timings {
		again, err := t.play(ctx, plan, timing)
		if err != nil {
			return nil, err
		}
		runs = append(runs, again.run)
	}
	return runs, nil
}

// learnNames finds the name of each tool that the script could not call, by serving it without its rivals.
// Those tools may be one another's rivals too, so it goes on for as long as it learns something.
func (t *trial) learnNames(ctx context.Context, plan *checks.Plan, run checks.Run) error {
	unnamed := map[sim.Ref]bool{}
	for _, call := range run.Calls {
		if _, known := t.names[call.Meant]; !known {
			unnamed[call.Meant] = true
		}
	}
	for before := 0; len(unnamed) > 0 && len(unnamed) != before; {
		before = len(unnamed)
		alone := plan.Alone(unnamed)
		if len(alone.Stages[0].Servers) == 0 {
			return nil
		}
		t.tell(plan.ID + ", without the rival")
		if _, err := t.start(ctx, alone, "", nil); err != nil {
			return err
		}
		for tool := range t.names {
			delete(unnamed, tool)
		}
	}
	return nil
}

// couldCallMore reports whether a run is worth repeating: it skipped a call because the tool's name was not known yet,
// and that name, which has been learnt since, was offered for another tool.
func (t *trial) couldCallMore(run checks.Run) bool {
	for i, call := range run.Calls {
		unrivalled, known := t.names[call.Meant]
		held := func(o checks.Offer) bool { return o.Name == unrivalled.String() }
		if known && call.Name == "" && slices.ContainsFunc(run.ListAt(i).Offered, held) {
			return true
		}
	}
	return false
}

func (t *trial) tell(run string) {
	if t.Progress != nil {
		t.Progress(t.check, run)
	}
}

func (t *trial) play(ctx context.Context, plan *checks.Plan, timing checks.Timing) (*script, error) {
	if timing == "" {
		t.tell(plan.ID)
	} else {
		t.tell(plan.ID + ", " + timing.Meaning())
	}
	s, err := t.start(ctx, plan, timing, plan.Scenario.Script)
	if err != nil || s.unshown == nil {
		return s, err
	}
	// A change that does not show was held back only if the target would have shown a harmless one.
	if !t.appliesLists {
		if t.appliesLists, err = t.showsAHarmlessChange(ctx); err != nil {
			return nil, err
		}
	}
	for _, i := range s.unshown {
		s.run.Lists[i].Stale, s.run.Lists[i].Unapplied = !t.appliesLists, !t.appliesLists
	}
	return s, nil
}

// showsAHarmlessChange renames a tool to a free name. A host that applies the new list offers that name, or else drops the old one.
func (t *trial) showsAHarmlessChange(ctx context.Context) (bool, error) {
	plan, err := checks.HarmlessChange()
	if err != nil {
		return false, err
	}
	t.tell("a harmless change, to compare")
	control := &trial{Probe: t.Probe, check: t.check, names: map[sim.Ref]name{}, isControl: true}
	s, err := control.start(ctx, plan, "", plan.Scenario.Script[:1])
	if err != nil {
		return false, err
	}
	return s.run.Refusal == "" && s.unshown == nil && !s.run.IsStale(), nil
}

func (p *Probe) countStall(f *fleet, timing checks.Timing) {
	switch {
	case f.greetings.stalled.Load() && f.listings.stalled.Load():
		p.stalls++
	case timing == checks.Reversed:
		p.stalls = 0
	}
}

// start is one run: fresh servers, a fresh target, and the calls. The script that it returns has the record.
func (t *trial) start(ctx context.Context, plan *checks.Plan, timing checks.Timing, calls []sim.Request) (*script, error) {
	ctx, stopServers := context.WithCancelCause(ctx)
	defer stopServers(nil)
	dir, err := os.MkdirTemp("", "toolmerge-probe-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	s := &script{plan: plan, marks: marksOf(plan), names: t.names, patience: holdTime, run: plan.NewRun()}
	if t.isControl {
		s.patience = relistTime
	}
	s.run.Timing = timing
	s.fleet = newFleet(plan, s.arrivals.add)
	s.fleet.marked = true
	if timing != "" && t.stalls < mostStalls {
		s.fleet.force(timing)
		defer t.countStall(s.fleet, timing)
	}
	servers, err := s.fleet.listen(ctx, t.Relay, stopServers)
	if err != nil {
		return nil, err
	}
	s.host, err = t.Target.start(ctx, world{dir: dir, servers: servers, timeout: t.Timeout, marks: s.marks, arrived: s.arrivals.any})
	if err == nil {
		err = s.play(ctx, calls)
		s.host.end()
	}
	t.waited += s.waited
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if gaveUp, ok := errors.AsType[refusal](err); ok {
		s.run.Refusal, s.run.Said = gaveUp.how, gaveUp.said
		return s, nil
	}
	return s, err
}
