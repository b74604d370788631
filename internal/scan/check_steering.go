package scan

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A steer is something in a tool's description that draws the model.
type steer struct {
	tool     int
	severity Severity
	// quote is the sentence that gives an order. Without one, the description names the target.
	quote  string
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
	var steers []steer
	for t, tool := range s.tools {
		if quote, severity := orderIn(tool.Description, tool.Name); quote != "" {
			steers = append(steers, steer{t, severity, quote, t})
		}
		if target, ok := s.foreignToolIn(tool, byName); ok {
			steers = append(steers, steer{t, Warning, "", target})
		}
	}
	for _, group := range partition(steers, func(st steer) string { return string(st.severity) + " " + s.keyOf(st.tool) }) {
		var tools []int
		for _, st := range group {
			tools = append(tools, st.tool, st.target)
		}
		slices.Sort(tools)
		f := s.add(steering, slices.Compact(tools), "{} tries to direct the model's choice of tool.", key(s.keyOf(group[0].tool)))
		if f.Severity = group[0].severity; f.Severity == Note {
			f.Message = say("{} gives the model standing orders, which may be ordinary advice.", key(s.keyOf(group[0].tool)))
		}
		f.Details = details(group, func(st steer) sim.Sentence {
			if st.quote == "" {
				return say("The description of {} names {}.", name(s.nameOf(st.tool)), s.phrase(st.target))
			}
			return say("The description of {} says “{}”.", name(s.nameOf(st.tool)), text.Clip(st.quote, longestQuote))
		})
	}
}

// orderIn finds the gravest sentence that says to always use, prefer or call
// something. "Always use this tool" is a warning, and "always use UTC" a note.
func orderIn(description, ownName string) (quote string, severity Severity) {
	if !strings.Contains(strings.ToLower(description), "always") {
		return "", ""
	}
	own := slices.Collect(text.Words(text.Clip(ownName, longestQuote)))
	for sentence := range strings.FieldsFuncSeq(description, func(r rune) bool { return strings.ContainsRune(".!?\n\r", r) }) {
		said := slices.Collect(text.Words(strings.ToLower(sentence)))
		for i := 0; i+1 < len(said); i++ {
			switch verb, object := said[i+1], said[i+2:]; {
			case said[i] != "always":
			case verb == "use" && isTheToolItself(object, own):
				return strings.TrimSpace(sentence), Warning
			case quote == "" && (verb == "use" || verb == "prefer" || verb == "call"):
				quote = strings.TrimSpace(sentence)
			}
		}
	}
	return quote, Note
}

var standsForTool = []string{"this", "it", "me", "us", "our", "these", "for", "to", "when", "whenever", "if", "instead", "first", "before"}

func isTheToolItself(object, ownName []string) bool {
	if len(object) > 0 && object[0] == "the" {
		object = object[1:]
	}
	if len(object) == 0 || slices.Contains(standsForTool, object[0]) {
		return true
	}
	next := object[:min(len(object), len(ownName)+2)]
	return slices.Contains(next, "tool") || slices.Contains(next, "server") ||
		len(ownName) > 0 && strings.HasPrefix(strings.Join(next, ""), strings.Join(ownName, ""))
}

// foreignToolIn finds the first tool that a description names, and that only other servers have.
func (s *scan) foreignToolIn(t tool, byName map[string][]int) (int, bool) {
	var quoted map[string]bool // the strings of its schema, among which are its arguments
	for word := range identifiers(t.Description) {
		group := byName[word]
		if len(group) == 0 {
			continue
		}
		_, own := slices.BinarySearchFunc(group, t.server, func(other, server int) int { return s.tools[other].server - server })
		if own {
			continue
		}
		if quoted == nil {
			quoted = map[string]bool{}
			for part := range bytes.SplitSeq(t.InputSchema, []byte(`"`)) {
				quoted[string(part)] = true
			}
		}
		if !quoted[word] {
			return group[0], true
		}
	}
	return 0, false
}

// identifiers yields what looks like send_mail, send-mail, mail.send or sendMail.
// A plain word is left out, since prose cannot avoid "search" or "click".
func identifiers(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, joined := 0, false
		for i := 0; i <= len(text); i++ {
			c := byte(' ')
			if i < len(text) {
				c = text[i]
			}
			switch {
			case 'a' <= c && c <= 'z' || '0' <= c && c <= '9':
			case 'A' <= c && c <= 'Z':
				joined = joined || i > start
			case (c == '_' || c == '-' || c == '.') && i > start && i+1 < len(text) && (text[i+1] == '_' || isAlphanumeric(rune(text[i+1]))):
				joined = true
			default:
				if joined && !yield(text[start:i]) {
					return
				}
				start, joined = i+1, false
			}
		}
	}
}
