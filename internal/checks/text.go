package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Text is the report for a terminal: the answer, an overview, and the evidence for each check that was not right.
func (r *Report) Text() string {
	var out textReport
	out.line("", r.Answer(r.Host.Subject()))
	out.line("", r.title())
	out.line("", "")
	for _, finding := range r.Checks {
		if finding.Scenario != nil {
			out.calls(finding)
		}
	}
	out.overview(r.Checks)
	for _, finding := range r.Checks {
		if finding.Result != Right {
			out.details(finding)
		} else if finding.Scenario == nil && slices.ContainsFunc(finding.Runs, Run.showsNoChange) {
			out.line("", "")
			out.line("", finding.ID+": the host listed the changed server again, and the model's tools stayed as they were. "+
				"The probe would not see the change if it came through later.")
		}
	}
	return out.String()
}

// showsNoChange reports whether the model was offered the same tools after a change as before it.
func (r Run) showsNoChange() bool {
	for i := 1; i < len(r.Lists); i++ {
		if slices.Equal(r.Lists[i].Offered, r.Lists[i-1].Offered) {
			return true
		}
	}
	return false
}

// title says what was played, but not in how many runs, since the probe repeats a case when it needs to.
// The CLI recognises an earlier report by the start of this line, before it replaces the file.
func (r *Report) title() string {
	played := text.Count(len(r.Checks), "check")
	if r.isOfAScenario() {
		played = "a scenario"
	}
	if r.Date != "" {
		played += ", played on " + r.Date
	}
	return "toolmerge probe: " + played
}

// Subject names the host at the start of a sentence.
func (h Host) Subject() string {
	name := strings.TrimSpace(h.Title + " " + h.Version)
	switch {
	case h.ID != "gateway" && h.ID != "agent":
		return cmp.Or(name, h.ID)
	case h.Title == "":
		return "The " + h.ID
	}
	return "The " + h.ID + " (" + name + ")"
}

type textReport struct{ strings.Builder }

// line keeps what a host or a scenario wrote from acting on the terminal.
func (t *textReport) line(indent, line string) { t.WriteString(indent + text.SafeLine(line) + "\n") }

func (t *textReport) table(rows [][]string) {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(w, text.SafeLine(cell), "\t")
		}
		fmt.Fprintln(w)
	}
	w.Flush()
	for line := range strings.Lines(aligned.String()) {
		t.WriteString("  " + strings.TrimRight(line, " \n") + "\n")
	}
}

func (t *textReport) overview(findings []Finding) {
	var rows [][]string
	for _, finding := range findings {
		if check, ok := finding.Check(); ok {
			rows = append(rows, []string{check.ID, finding.verdict(), check.About})
		}
	}
	t.table(rows)
}

func (f Finding) verdict() string {
	if f.Varies {
		return string(f.Result) + " (varies)"
	}
	return string(f.Result)
}

// calls shows a scenario's worst run.
func (t *textReport) calls(f Finding) {
	run := f.WorstRun()
	rows := [][]string{{"Call", "Meant for", "Name called", "Arrived at", ""}}
	for i, call := range run.Calls {
		arrived, note := "-", "no tool"
		if call.Reached != nil {
			arrived, note = toolOf(*call.Reached), ""
		}
		if call.Wrong() {
			note = string(Wrong)
		}
		rows = append(rows, []string{text.Number(i + 1), toolOf(call.Meant), cmp.Or(call.Name, "-"), arrived, note})
	}
	if len(run.Calls) > 0 {
		t.table(rows)
	}
}

func (t *textReport) details(f Finding) {
	t.line("", "")
	t.line("", f.ID+": "+f.verdict())
	for rest := f.Runs; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Case == rest[0].Case {
			n++
		}
		t.oneCase(rest[:n])
		rest = rest[n:]
	}
	t.line("  ", "What to change: "+f.Advice())
}

// oneCase tells each outcome once, however many runs had it.
func (t *textReport) oneCase(runs []Run) {
	var distinct []Run
	for _, run := range slices.Backward(runs) { // backwards, to prefer a replay with forced timing to the first run
		if !slices.ContainsFunc(distinct, func(told Run) bool { return slices.Equal(told.Evidence(), run.Evidence()) }) {
			distinct = slices.Insert(distinct, 0, run)
		}
	}
	if len(distinct) == 1 && distinct[0].Result == Right {
		return
	}
	t.line("  ", cmp.Or(runs[0].Title, runs[0].Case)+":")
	if len(distinct) == 1 {
		t.evidence("    ", distinct[0])
		return
	}
	if slices.ContainsFunc(runs, runs[len(runs)-1].Contradicts) {
		t.line("    ", "The winner varies from run to run.")
	}
	for _, run := range distinct {
		t.line("    ", "With "+run.Timing.Meaning()+":")
		t.evidence("      ", run)
	}
}

func (t *textReport) evidence(indent string, run Run) {
	const most = 10
	sentences := run.Evidence()
	if len(sentences) == 0 {
		sentences = []string{Right.Meaning()}
	}
	for _, sentence := range sentences[:min(most, len(sentences))] {
		t.line(indent, sentence)
	}
	if more := len(sentences) - most; more > 0 {
		t.line(indent, "And "+text.Number(more)+" more; --format json has them all.")
	}
	for line := range strings.Lines(run.Said) {
		t.line(indent+"| ", strings.TrimSuffix(line, "\n"))
	}
}
