package report

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/sim"
)

var comparisonFormat = jsondoc.Format{Kind: "comparison", Version: 1}

// A Comparison is two runs of one scenario, and its grid if that is shown.
type Comparison struct {
	A, B *sim.Result
	Grid *grid.Grid
}

// FirstDifference is the first call that goes to different places in the two runs, or 0.
func (c Comparison) FirstDifference() int {
	for i, a := range c.A.Calls {
		if b := c.B.Calls[i]; a.Outcome != b.Outcome || a.Outcome != sim.Failed && a.Reached.Ref != b.Reached.Ref {
			return a.N
		}
	}
	return 0
}

// File writes a toolmerge-comparison/1 file. Each run in it is a whole run file.
func (c Comparison) File(sig sim.Signature, version string) []byte {
	type object = map[string]any
	sc := c.A.Scenario
	file := struct {
		Format  string `json:"format"`
		Version string `json:"version,omitempty"`
		Link    string `json:"link"`
		First   *int   `json:"firstDifferentCall"`
		Grid    object `json:"grid,omitempty"`
		Runs    object `json:"runs"`
	}{
		Format: comparisonFormat.String(), Version: version,
		Link: reopening(link.State{View: link.Compare, Scenario: sc, Inputs: c.A.Inputs, Other: &c.B.Inputs}),
		Runs: object{"a": json.RawMessage(RunFile(c.A, sig, version)), "b": json.RawMessage(RunFile(c.B, sig, version))},
	}
	if n := c.FirstDifference(); n > 0 {
		file.First = &n
	}
	if c.Grid != nil {
		var rows []object
		for _, r := range c.Grid.Rows {
			row, cells := object{"defence": r.Name, "threatsStopped": r.Stopped(), "price": nil}, []object{}
			for _, cell := range r.Cells {
				cells = append(cells, object{
					"threat": cell.Threat.ID, "metrics": cell.Metrics, "reason": cell.Reason, "safeByLuck": cell.Lucky(),
					"link":  link.To(sc, cell.Inputs).Fragment(),
					"worst": object{"order": cell.Worst.Inputs.Order, "metrics": cell.Worst.Metrics},
				})
			}
			row["threats"] = cells
			if r.Price != nil {
				row["price"] = object{"failedCalls": r.Price.FailedCalls, "link": link.To(sc, r.Price.Inputs).Fragment()}
			}
			rows = append(rows, row)
		}
		file.Grid = object{"loadOrders": c.Grid.Orders, "loadOrdersSampled": c.Grid.Sampled, "rows": rows}
	}
	return jsondoc.EncodeFile(file)
}

// ReadComparison replays both runs of a file.
func ReadComparison(data []byte) (runs [2]sim.Verdict, err error) {
	const depth = limit.Depth + 3 // the file wraps runs, which wrap their scenario
	root, err := jsondoc.Parse(data, depth)
	if err != nil {
		return runs, err
	}
	comparisonFormat.Check(root)
	both := root.Object().Need("runs").Object()
	for i, key := range []string{"a", "b"} {
		run := both.Need(key)
		if root.Err() != nil {
			return runs, root.Err()
		}
		if runs[i], err = sim.Verify(run.Raw()); err != nil {
			return runs, fmt.Errorf("inside runs.%s: %w", key, err)
		}
	}
	if runs[0].Scenario.SHA256 != runs[1].Scenario.SHA256 {
		return runs, errors.New("its two runs are of different scenarios")
	}
	return runs, nil
}
