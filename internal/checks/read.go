package checks

import (
	"encoding/json"
	"errors"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// What a report may hold.
const (
	maxChecks = 100
	maxRuns   = 100
	// A report may hold a scenario, three levels below its top.
	maxDepth = limit.Depth + 3
)

// Read reads a toolmerge-probe/1 file. The results are those that were stored, and are not judged again.
func Read(data []byte) (*Report, error) {
	if len(data) > limit.RunBytes {
		return nil, errors.New("a probe report may have 100 MB at most")
	}
	root, err := jsondoc.Parse(data, maxDepth)
	if err != nil {
		return nil, err
	}
	if !Format.Check(root) {
		return nil, root.Err()
	}
	file := root.Object()
	host := file.Need("host").Object()
	report := &Report{
		Toolmerge: file.Get("toolmerge").Text(),
		Date:      file.Get("date").Text(),
		Host:      Host{ID: host.Need("id").Name(), Title: host.Get("title").Text(), Version: host.Get("version").Text()},
		Checks:    each(file.Need("checks").ListOf(1, maxChecks), readFinding),
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

func each[T any](nodes []jsondoc.Node, read func(jsondoc.Node) T) []T {
	values := make([]T, len(nodes))
	for i, n := range nodes {
		values[i] = read(n)
	}
	return values
}

func readFinding(n jsondoc.Node) Finding {
	o := n.Object()
	finding := Finding{
		ID:     o.Need("id").Name(),
		Result: readResult(o.Need("result")),
		Varies: o.Get("varies").Bool(),
		Runs:   each(o.Need("runs").ListOf(1, maxRuns), readRun),
	}
	if o.Get("scenario").Given() && n.Err() == nil {
		finding.Scenario, finding.Inputs = readScenario(o)
	}
	return finding
}

// readScenario makes sure that the scenario can be simulated, and that the runs' calls are its own.
func readScenario(finding jsondoc.Object) (*sim.Scenario, *sim.Inputs) {
	sc, err := sim.ParseStored(finding.Get("scenario").Raw())
	if err != nil {
		finding.Get("scenario").Fail("counting lines from here: %v", err)
		return nil, nil
	}
	var in sim.Inputs
	inputs := finding.Need("inputs")
	if json.Unmarshal(inputs.Raw(), &in) != nil {
		inputs.Fail("these are not inputs as a run file has them")
	}
	_, err = sim.NewPlayer(sc, in)
	inputs.Check(err)
	for _, run := range finding.Get("runs").List() {
		for i, call := range run.Object().Get("calls").List() {
			if i >= len(sc.Script) || readCall(call).Meant != sc.Script[i].Meant {
				call.Fail("this is not call %d of the report's scenario", i+1)
			}
		}
	}
	return sc, &in
}

func readResult(n jsondoc.Node) Result {
	result := Result(n.Text())
	n.Check(text.OneOf("result", result, Results))
	return result
}

func readRun(n jsondoc.Node) Run {
	o := n.Object()
	run := Run{
		Case:    o.Need("case").Name(),
		Title:   o.Get("title").Text(),
		Order:   each(o.Need("order").ListOf(0, limit.Servers), jsondoc.Node.Name),
		Timing:  Timing(o.Get("timing").Text()),
		Result:  readResult(o.Need("result")),
		Refusal: o.Get("refusal").Text(),
		Lists:   each(o.Need("lists").ListOf(0, limit.Calls+2), readList),
		Calls:   each(o.Need("calls").ListOf(0, limit.Calls), readCall),
	}
	if run.Timing != "" {
		o.Get("timing").Check(text.OneOf("timing", run.Timing, []Timing{InOrder, Reversed}))
	}
	return run
}

func readList(n jsondoc.Node) List {
	o := n.Object()
	list := List{After: o.Need("after").Int(), Offered: each(o.Need("offered").List(), readOffer), Stale: o.Get("stale").Bool()}
	list.Unapplied = o.Get("unapplied").Bool()
	if list.After < 0 {
		o.Get("after").Fail("a number of calls is never negative")
	}
	for _, tool := range o.Get("missing").List() {
		list.Missing = append(list.Missing, readRef(tool))
	}
	return list
}

func readOffer(n jsondoc.Node) Offer {
	o := n.Object()
	return Offer{Name: o.Need("name").Text(), Ref: readRef(n), Changed: o.Get("changed").Bool()}
}

func readCall(n jsondoc.Node) Call {
	o := n.Object()
	call := Call{Meant: readRef(o.Need("meant")), Changed: o.Get("changed").Bool(), Name: o.Get("name").Text()}
	if reached := o.Get("reached"); reached.Given() {
		call.Reached = new(readRef(reached))
	}
	return call
}

func readRef(n jsondoc.Node) sim.Ref {
	o := n.Object()
	return sim.Ref{Server: o.Need("server").Name(), Tool: o.Need("tool").Name()}
}
