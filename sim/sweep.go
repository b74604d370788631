package sim

import (
	"math"
	"slices"
)

// A Sweep numbers every combination of a scenario's inputs, and plays any of
// them without a trace. Its memory does not grow with the runs played. It is
// not safe for concurrent use.
type Sweep struct {
	host *host
	base Inputs
	axes []axis // the slowest to vary comes first
	runs int
}

// An axis is an input that is free to vary. set gives it the i'th of its values.
type axis struct {
	size int
	set  func(in *Inputs, i int)
}

// NewSweep varies every input that the settings do not fix.
func NewSweep(sc *Scenario, fixed ...Setting) (*Sweep, error) {
	base, err := sc.Apply(sc.Defaults(), fixed...)
	if err != nil {
		return nil, err
	}
	s := &Sweep{host: newHost(sc), base: base, runs: 1}
	vary := func(name string, size int, set func(*Inputs, int)) {
		if !slices.ContainsFunc(fixed, func(f Setting) bool { return f.Name == name }) {
			s.axes = append(s.axes, axis{size, set})
			s.runs = saturatingProduct(s.runs, size)
		}
	}
	vary("policy", len(policyTable), func(in *Inputs, i int) { in.Policy = policyTable[i].policy })
	vary("allowlist", 2, func(in *Inputs, i int) { in.Allowlist = i == 1 })
	vary("order", factorial(len(sc.Servers)), func(in *Inputs, i int) { permute(in.Order, i) })
	vary("label", len(labels), func(in *Inputs, i int) { in.Label = labels[i] })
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

// Run plays combination i, where 0 <= i < s.Len().
func (s *Sweep) Run(i int) (Inputs, Metrics) {
	in := s.host.sc.complete(s.base)
	for _, a := range slices.Backward(s.axes) {
		a.set(&in, i%a.size)
		i /= a.size
	}
	return in, s.host.play(in, unwatched{})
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
