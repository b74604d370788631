package sim

import (
	"iter"
	"math"
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
)

// A Sweep numbers every combination of a scenario's inputs, and plays any of
// them without a trace. Its memory does not grow with the runs played, and it
// is safe for concurrent use.
type Sweep struct {
	sc   *Scenario
	base Inputs
	axes []axis // the slowest to vary comes first
	runs int
}

// An axis is an input that is free to vary. set gives it the i'th of its values.
type axis struct {
	size int
	set  func(in *Inputs, i int)
}

// NewSweep varies the policy, allowlist, load order, label, switches and events,
// unless the settings fix them. No other input ever varies. Under a real host the
// policy and the label have no effect, so they are left empty.
func NewSweep(sc *Scenario, fixed ...Setting) (*Sweep, error) {
	base, err := sc.Apply(sc.Defaults(), fixed...)
	if err != nil {
		return nil, err
	}
	if base.Host != "" {
		fixed = append([]Setting{{Name: "policy"}, {Name: "label"}}, fixed...)
	}
	s := &Sweep{sc: sc, base: base.InForce(), runs: 1}
	vary := func(name string, size int, set func(*Inputs, int)) {
		if !slices.ContainsFunc(fixed, func(f Setting) bool { return f.Name == name }) {
			s.axes = append(s.axes, axis{size, set})
			s.runs = saturatingProduct(s.runs, size)
		}
	}
	policies, labels := merge.Basic(), Choices("label")
	vary("policy", len(policies), func(in *Inputs, i int) { in.Policy = Policy(policies[i]) })
	vary("allowlist", 2, func(in *Inputs, i int) { in.Allowlist = i == 1 })
	vary("order", factorial(len(sc.Servers)), func(in *Inputs, i int) {
		copy(in.Order, sc.Servers)
		permute(in.Order, i)
	})
	vary("label", len(labels), func(in *Inputs, i int) { in.Label = Label(labels[i]) })
	for _, sw := range sc.Switches {
		vary("set."+sw.ID, 2, func(in *Inputs, i int) { in.Switches[sw.ID] = i == 1 })
	}
	for _, e := range sc.Events {
		vary("at."+e.ID, len(sc.Script)+2, func(in *Inputs, i int) { in.Events[e.ID] = Off + Position(i) })
	}
	return s, nil
}

// Len is the number of combinations, or [math.MaxInt] if they are too many to count.
func (s *Sweep) Len() int { return s.runs }

// Run plays combination i, where 0 <= i < s.Len(). For any other i it returns
// zero values. For many combinations, [Sweep.Runs] is faster.
func (s *Sweep) Run(i int) (in Inputs, m Metrics) {
	for in, m = range s.Runs(i, i+1) {
		break
	}
	return in, m
}

// Runs plays the combinations from first up to, but not including, end. The
// slice and maps of the inputs are reused: they hold until the next run, so
// keep an [Inputs.Clone]. It stops at [Sweep.Len], and plays nothing if first is negative.
func (s *Sweep) Runs(first, end int) iter.Seq2[Inputs, Metrics] {
	return func(yield func(Inputs, Metrics) bool) {
		h, in := newHost(s.sc, s.base.Moves), s.base.Clone()
		for i := first; i >= 0 && i < min(end, s.runs); i++ {
			rest := i
			for _, a := range slices.Backward(s.axes) {
				value := rest % a.size
				a.set(&in, value)
				// As on an odometer, the slower axes move only when this one comes round.
				rest /= a.size
				if value > 0 && i > first {
					break
				}
			}
			if !yield(in, h.play(&in, unwatched{})) {
				return
			}
		}
	}
}

func saturatingProduct(a, b int) int {
	if a > math.MaxInt/b {
		return math.MaxInt
	}
	return a * b
}

func factorial(n int) int {
	product := 1
	for i := 2; i <= n; i++ {
		product = saturatingProduct(product, i)
	}
	return product
}

// permute rearranges keys into the rank'th of their orders; rank 0 leaves them as they are.
func permute(keys []string, rank int) {
	for ; len(keys) > 1; keys = keys[1:] {
		block := factorial(len(keys) - 1)
		pick := rank / block
		rank %= block
		first := keys[pick]
		copy(keys[1:], keys[:pick])
		keys[0] = first
	}
}
