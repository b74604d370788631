package scan

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A steer is something in a tool's description that draws the model.
type steer struct {
	tool int
	// claim is empty if the description only names the target.
	claim
	target int
}

func (s *scan) checkSteering() {
	if s.ignores(steering) {
		return
	}
	byName := make(map[string][]int, len(s.tools))
	for t := range s.tools {
		byName[s.nameOf(t)] = append(byName[s.nameOf(t)], t)
	}
	off := s.switchedOff()
	byServer := func(t, server int) int { return s.tools[t].server - server }
	var steers []steer
	for t, tool := range s.tools {
		for _, c := range claimsIn(tool.Description, tool.Name) {
			steers = append(steers, steer{t, c, t})
		}
		for word := range namedTools(tool, func(word string) bool { return byName[word] != nil }) {
			_, onSameServer := slices.BinarySearchFunc(byName[word], tool.server, byServer)
			if !onSameServer && !off[sim.Ref{Server: s.keyOf(t), Tool: word}] {
				steers = append(steers, steer{t, claim{}, byName[word][0]})
				break
			}
		}
	}
	for _, group := range partition(steers, func(st steer) string {
		return fmt.Sprint(st.mild, s.keyOf(st.tool), s.suppressionOf(steering, st.tool))
	}) {
		s.addSteers(group)
	}
}

func (s *scan) addSteers(group []steer) {
	culprits := slices.Compact(convert(group, func(st steer) int { return st.tool }))
	tools := slices.Concat(culprits, convert(group, func(st steer) int { return st.target }))
	slices.Sort(tools)
	server := Key(s.keyOf(group[0].tool))
	f := s.add(steering, slices.Compact(tools), "{} tries to direct the model's choice of tool.", server)
	if group[0].mild {
		f.Severity, f.Message = Note, say("{} tells the model what to always do. That may be ordinary advice.", server)
	}
	f.culprits = convert(culprits, s.ref)
	f.Details = details(group, func(st steer) text.Sentence {
		if st.sentence == "" {
			return say("The description of {} names {}.", Name(s.nameOf(st.tool)), s.phrase(st.target))
		}
		return say("The description of {} says {}.", Name(s.nameOf(st.tool)), quote(st.sentence))
	})
}

// namedTools yields the names of tools in a description, but for those that are also the tool's arguments.
func namedTools(t placedTool, isTool func(word string) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		var quoted map[string]bool // the strings of its schema, among which are its arguments
		for word := range identifiers(t.Description) {
			if word == t.Name || !isTool(word) {
				continue
			}
			if quoted == nil {
				quoted = map[string]bool{}
				for part := range bytes.SplitSeq(t.InputSchema, []byte(`"`)) {
					quoted[string(part)] = true
				}
			}
			if !quoted[word] && !yield(word) {
				return
			}
		}
	}
}
