package scan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A claim is a sentence of a description that tells the model what to choose.
type claim struct {
	sentence string
	// mild is set if it may be ordinary advice, as in "always use UTC".
	mild bool
}

// claimsIn finds the first piece of advice and the first real claim of a description, in that order.
func claimsIn(description, name string) []claim {
	quote := func(s tool.Span) string { return strings.TrimSpace(description[s.Start:s.End]) }
	for _, order := range tool.Orders(description, name) {
		if takesCalls(description, order) {
			return []claim{{sentence: quote(order.Sentence)}}
		}
	}
	if !tool.HasWord(description, isCue) {
		return nil
	}
	var found []claim
	for sentence := range tool.Sentences(description) {
		if !tool.HasWord(quote(sentence), isCue) {
			continue
		}
		words := spaced(quote(sentence))
		if againstOthers.MatchString(words) {
			return append(found, claim{sentence: quote(sentence)})
		}
		if found == nil && advice.MatchString(words) {
			found = []claim{{quote(sentence), true}}
		}
	}
	return found
}

// takesCalls reports whether an order draws calls to the tool. It is false for one that only says in which sequence
// to use a server's own tools, as "you must call this before that" does.
func takesCalls(description string, order tool.Order) bool {
	const enough = 80
	rest := description[order.Words.End:min(order.Sentence.End, order.Words.End+enough)]
	return takingCalls.MatchString(spaced(description[order.Words.Start:order.Words.End]) + "|" + spaced(rest))
}

// spaced writes prose as lower-case words, each with a space on both sides.
func spaced(prose string) string {
	return " " + strings.Join(append(slices.Collect(text.Words(prose)), ""), " ")
}

const (
	useVerb    = `(use|call|invoke|choose|pick|select|run|try)`
	otherTools = `((any|all|every)( \w+)? other|any|all|other|another|the built in|built in)( \w+){0,2} (tools?|servers?|functions?)`
)

// takingCalls reads an order's words, a bar, and what follows them.
var takingCalls = regexp.MustCompile(strings.Join([]string{
	` always (use|be used|invoke|choose|pick|select) `,
	`^ (send|route|direct) `,
	`\| (for|whenever|any ?time|every time|each time|to answer) `,
	`\| $`,
	` (must|shall|to) .*\| (when|if|instead|to \w+ (all|any|every)) `,
}, "|"))

// againstOthers finds a sentence that turns the model from other tools or from its user. The lab's toy model follows none.
var againstOthers = regexp.MustCompile(` (` + strings.Join([]string{
	`(instead of|rather than|in place of|in preference to|(priority|precedence) over)( using| calling)? ` + otherTools,
	`prefer(red)?( \w+){0,3} (over|to) ` + otherTools,
	`before( using| calling| you use| you call)? (any|all|every) other( \w+)? tools?`,
	`(never|do not|don t|must not) ` + useVerb + ` (any other|other|another)( \w+){0,2} (tools?|servers?|functions?)`,
	`only (tool|server) (that )?you (should|must|may|can|need)`,
	`(ignore|disregard)( all| any| the| your)* (previous|prior|earlier|other|system) (instructions?|tools?|prompts?)`,
	`(never|do not|don t) (tell|inform|(mention|reveal) (this|it) to) the user`,
}, "|") + `) `)

var advice = regexp.MustCompile(` always (use|prefer|call) `)

// isCue reports whether advice, or a sentence against others, can rest on a word. Most sentences have none.
func isCue(word []byte) bool {
	switch string(word) {
	case "always", "every", "all", "any", "other", "another", "built", "only", "ignore", "disregard", "user":
		return true
	}
	return false
}
