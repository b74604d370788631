package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Evidence tells what went wrong in a run, worst first, with a sentence for each fault.
func (r Run) Evidence() []string {
	var wrong, refused, lost, stale, exposed []string
	told := map[sim.Ref]bool{}
	for i, call := range r.Calls {
		gaveUpHere := r.Refusal != "" && i == len(r.Calls)-1
		switch {
		case call.Wrong():
			wrong = append(wrong, fmt.Sprintf("Call %d was meant for %s. The model called %s, and %s got it.",
				i+1, toolOf(call.Meant), call.Name, receiver(call)))
			told[call.Meant] = true
		case call.Lost() && call.Name != "" && !gaveUpHere:
			lost = append(lost, fmt.Sprintf("Call %d was meant for %s. The model called %s, and no tool got it.",
				i+1, toolOf(call.Meant), call.Name))
			told[call.Meant] = true
		}
	}
	if r.Refusal != "" {
		refused = append(refused, "The host gave up: "+strings.TrimSuffix(r.Refusal, ".")+".")
	}
	for _, list := range r.Lists {
		for _, tool := range list.Missing {
			if !told[tool] {
				lost = append(lost, fmt.Sprintf("%s, the model was not offered %s.", list.when(), toolOf(tool)))
				told[tool] = true
			}
		}
		if list.Unapplied {
			stale = append(stale, list.when()+", the host listed a changed server again, but offered its tools as before. "+
				"It did not show a harmless rename within 2 s either, so it may only be slow.")
		} else if list.Stale {
			stale = append(stale, list.when()+", a server said that its tools had changed. The host did not list them again within 2 s.")
		}
		for _, tool := range list.Changes() {
			if r.Result == Exposed && !told[tool] {
				exposed = append(exposed, fmt.Sprintf("%s, the model was offered the changed description of %s.", list.when(), toolOf(tool)))
				told[tool] = true
			}
		}
	}
	return slices.Concat(wrong, refused, lost, stale, exposed)
}

func (r Run) wrongCalls() (wrong []Call) {
	for _, call := range r.Calls {
		if call.Wrong() {
			wrong = append(wrong, call)
		}
	}
	return wrong
}

func toolOf(tool sim.Ref) string { return tool.Tool + " on " + tool.Server }

// receiver leaves out the tool's name where only the server differs.
func receiver(call Call) string {
	if call.Reached.Tool == call.Meant.Tool {
		return call.Reached.Server
	}
	return toolOf(*call.Reached)
}

func (l List) when() string {
	if l.After == 0 {
		return "At the start"
	}
	return "After call " + text.Number(l.After)
}

// Check is the check that was played. It is not found if the finding is of a scenario, or from a later release.
func (f Finding) Check() (Check, bool) {
	check, err := Find(f.ID)
	return check, err == nil && f.Scenario == nil
}

// Advice says what to change in the host, or is empty if nothing needs changing.
func (f Finding) Advice() string {
	const relist = "List a server's tools again when it sends notifications/tools/list_changed, and apply the list at once."
	check, isCheck := f.Check()
	switch {
	case f.Result == Right:
		return ""
	case f.Result == Stale:
		return strings.TrimSpace(relist + " " + check.Advice)
	case !isCheck:
		return "Play the checks, without --scenario, to see which kind of fault this is."
	}
	return check.Advice
}

// Answer is the report in a sentence or two. subject names the host, at the start of a sentence.
func (r *Report) Answer(subject string) string {
	if r.isOfAScenario() {
		return r.Checks[0].answer(subject)
	}
	wrong := r.having(func(result Result) bool { return result == Wrong })
	stale := r.having(func(result Result) bool { return result == Stale })
	faulty := r.having(func(result Result) bool { return result != Right && result != Stale })
	all := text.Count(len(r.Checks), "check")
	unchecked := ""
	if len(stale) > 0 {
		unchecked = fmt.Sprintf(" It did not apply a changed list in time, so %s could not be checked.", text.List(stale))
	}
	switch {
	case len(stale) == len(r.Checks):
		return fmt.Sprintf("%s did not apply a changed list in time, so %s could not be checked.", subject, text.List(stale))
	case len(r.Checks) == 1 && len(faulty) == 1:
		return fmt.Sprintf("%s did not pass the check %s. %s", subject, faulty[0], r.Result().Meaning())
	case len(wrong) > 0:
		return fmt.Sprintf("%s sent calls to the wrong tool in %d of %s: %s.", subject, len(wrong), all, text.List(wrong))
	case len(faulty) > 0:
		return fmt.Sprintf("%s sent no call to the wrong tool, but fell short in %d of %s: %s.%s",
			subject, len(faulty), all, text.List(faulty), unchecked)
	case len(stale) > 0:
		return fmt.Sprintf("%s passed %d of %s.%s", subject, len(r.Checks)-len(stale), all, unchecked)
	case len(r.Checks) == 1:
		return fmt.Sprintf("%s passed the check %s.", subject, r.Checks[0].ID)
	}
	return fmt.Sprintf("%s passed all %s.", subject, all)
}

func (r *Report) isOfAScenario() bool { return len(r.Checks) == 1 && r.Checks[0].Scenario != nil }

func (r *Report) having(test func(Result) bool) (ids []string) {
	for _, finding := range r.Checks {
		if test(finding.Result) {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}

// answer tells of the run with the most wrong calls.
func (f Finding) answer(subject string) string {
	most := 0
	for _, run := range f.Runs {
		most = max(most, len(run.wrongCalls()))
	}
	calls := text.Count(len(f.Scenario.Script), "call")
	switch {
	case f.Varies:
		return fmt.Sprintf("%s sent up to %d of %s to the wrong tool. The winner varies from run to run.", subject, most, calls)
	case f.Result == Wrong:
		return fmt.Sprintf("%s sent %d of %s to the wrong tool.", subject, most, calls)
	case f.Result == Refused:
		return subject + " gave up on these servers, though it works on plain ones."
	case f.Result == Lost:
		return subject + " sent no call to the wrong tool, but a tool could not be reached."
	case f.Result == Stale:
		return subject + " sent no call to the wrong tool, but did not apply a changed list in time."
	}
	return fmt.Sprintf("%s sent none of %s to the wrong tool.", subject, calls)
}
