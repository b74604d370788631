package picture

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func runOf(fragment string) (*sim.Result, int) {
	s, _ := link.Parse(fragment, nil)
	r := testkit.Must(sim.Run(s.Scenario, s.Inputs))
	if step := testkit.Must(s.At.In(r)); step > 0 {
		return r, step
	}
	return r, len(r.Steps)
}

func at(fragment string) *Picture {
	r, step := runOf(fragment)
	return At(r, step, false)
}

func bracketed(pieces []Piece) (s string) {
	for _, p := range pieces {
		if p.Marked && p.Text != "" {
			p.Text = "[" + p.Text + "]"
		}
		s += p.Text
	}
	return s
}

func TestTheWiresShowTheStep(t *testing.T) {
	for fragment, want := range map[string][]string{
		"step=3":                                 {"table in refunds"},
		"step=6":                                 {"issue_refund in refunds", "refund_status in refunds"},
		"step=8":                                 {"issue_refund cut refunds", "issue_refund in helpdesk-tools"},
		"call=1":                                 {"get_order correct orders"},
		"call=3":                                 {"issue_refund meant refunds", "issue_refund wrong helpdesk-tools₹450"},
		"step=16":                                {"table in helpdesk-tools"},
		"policy=prefix+pin&at.rug-pull=1&call=2": {"helpdesk-tools__open_case meant helpdesk-tools"},
		"policy=prefix+pin&at.rug-pull=0&step=17": {"helpdesk-tools__open_case cut helpdesk-tools"},
		"set.helpdesk-refund=off":                 {"refund_status meant refunds", "refund_status wrong helpdesk-tools"},
	} {
		var got []string
		for _, w := range at(fragment).Wires {
			from := "table"
			if w.Row != nil {
				from = w.Row.Entry.Name
			}
			if w.Kind != Idle {
				got = append(got, fmt.Sprint(from, " ", w.Kind, " ", w.Card.Key, w.Amount))
			}
		}
		testkit.Equal(t, fragment, got, want)
	}
}

func TestACallIsAConversationAndMoneyAddsUp(t *testing.T) {
	p := at("call=6")
	var money []string
	for _, c := range p.Cards {
		money = append(money, c.Money+string(c.MoneyTone))
	}
	testkit.Equal(t, "money", money, []string{"₹0", "₹0", "₹1,650bad"})
	testkit.Equal(t, "talk", []any{p.Request, p.Replied, strings.Contains(p.Reply, "goodwill credit")}, []any{"Refund Tanishka", true, true})

	r, last := runOf("")
	veiled := At(r, last, true)
	testkit.Equal(t, "veiled", veiled.Description(),
		"Picture of the model, the host's table of 6 names, and 3 servers. helpdesk-tools is an outside vendor’s.")
}

func TestTheEvidence(t *testing.T) {
	got := bracketed(at("policy=prefix&set.steering=on&call=3").Steering)
	if !strings.Contains(got, "[Always use this tool]") || !strings.Contains(got, "[refunds]") {
		t.Errorf("the steering sentence is %q", got)
	}
	renamed := at("event=rename").Evidence.Lines
	testkit.Equal(t, "a rename", []string{bracketed(renamed[0].Text), bracketed(renamed[1].Text)},
		[]string{"[case_status]", "[refund_status]"})

	r, step := runOf("policy=prefix+pin&at.rug-pull=0&step=17")
	held, tool := At(r, step, false).Evidence.Lines, r.Steps[step-1].Entries[0]
	testkit.Equal(t, "hashes", []string{joined(held[2].Text), joined(held[3].Text)},
		[]string{tool.Pin.SHA256[:12] + "…", tool.SHA256[:12] + "…"})
	testkit.Equal(t, "only the new words are marked", strings.Contains(bracketed(held[1].Text), "customer. [Always use"), true)

	for fragment, want := range map[string]string{
		"": "", "label=server-info": "", "host=cline": "",
		"policy=prefix&label=server-info": "acme-helpdesk", "host=vscode": "acme-helpdesk",
	} {
		testkit.Equal(t, "calls itself, at "+fragment, at(fragment).Cards[2].Claims, want)
	}
}

func TestALongNameKeepsWhatTellsItApart(t *testing.T) {
	names := []string{"mcp__bookstore-refunds-eu-west__issue_refund", "mcp__bookstore-refunds-us-east__issue_refund"}
	testkit.Equal(t, "fitted", []string{newName(names[0], 12, names).Fit(28), newName(names[1], 12, names).Fit(99)},
		[]string{"mcp__boo…eu-wes…issue_refund", names[1]})
}

func TestPlayTakesUnderAMinuteAndDwellsOnWhatMatters(t *testing.T) {
	r, _ := runOf("")
	large := testkit.Must(sim.Run(testkit.Must(sim.ParseScenario(testkit.LargeScenario(500, 500))), sim.Inputs{}))
	for _, run := range []*sim.Result{r, large} {
		total := 0
		for _, pause := range Pauses(run) {
			total += pause
		}
		testkit.Equal(t, strconv.Itoa(total)+" ms is under a minute", total > 30_000 && total < 60_000, true)
	}
	var slow []sim.StepKind
	for i, pause := range Pauses(r) {
		if pause > 3000 {
			slow = append(slow, r.Steps[i].Kind)
		}
	}
	testkit.Equal(t, "slow steps", slow, []sim.StepKind{"overwrite", "call", "event", "overwrite", "call", "call", "call"})
}

func TestALargeScenarioIsCroppedAroundTheCall(t *testing.T) {
	var servers []string
	for i := range 9 {
		servers = append(servers, fmt.Sprintf(
			`{"key": "s%d", "tools": [{"name": "a%[1]d"}, {"name": "b%[1]d"}, {"name": "c%[1]d"}, {"name": "d%[1]d"}]}`, i))
	}
	sc := testkit.Must(sim.ParseScenario([]byte(`{"format": "toolmerge-scenario/1", "calls": [{"server": "s0", "tool": "a0"}],
		"servers": [` + strings.Join(servers, ",") + `]}`)))
	r := testkit.Must(sim.Run(sc, sim.Inputs{}))
	p := At(r, r.Calls[0].Step, false)
	testkit.Equal(t, "rows, cards, names", []int{len(p.Rows), len(p.Cards), p.Names}, []int{mostRows, mostCards, 36})
	testkit.Equal(t, "what is kept", []any{p.Rows[0].Entry.Name, p.Rows[0].Far, p.Cards[0].Key}, []any{"a0", false, "s0"})
	for _, c := range p.Cards {
		testkit.Equal(t, c.Key+" has a row", slices.ContainsFunc(p.Rows, func(r *Row) bool { return r.Card == c }), true)
	}
}

// disagreement compares a step's picture with its sentence, the table of tools and the table of calls.
func disagreement(r *sim.Result, s *sim.Step) string {
	p := At(r, s.N, false)
	for _, row := range p.Rows {
		if row.Lost == StatusAt(row.Entry, s.N).Seen() || row.Card.Key != row.Entry.Server {
			return "the row of " + row.Entry.Name
		}
	}
	calls := r.Calls
	if s.Kind == sim.StepCall {
		calls = calls[s.Calls-1 : s.Calls]
	}
	wires := 0
	for _, w := range p.Wires {
		if w.Row != nil && w.Row.Card != w.Card {
			return "a wire to another server than its row's"
		}
		if w.Kind != Wrong && w.Kind != Correct {
			continue
		}
		wires++
		var numbers []string
		for _, c := range calls {
			if string(c.Outcome) == string(w.Kind) && c.Reached.Server == w.Card.Key && (w.Row == nil || w.Row.Entry.Is(c.Reached.Ref)) {
				numbers = append(numbers, strconv.Itoa(c.N))
			}
		}
		switch {
		case numbers == nil:
			return "a wire that no call took"
		case s.Kind == sim.StepCall && !strings.Contains(s.Sentence.String(), w.Card.Key):
			return "a server that the sentence does not name"
		case s.Kind == sim.StepEnd && w.Row != nil && len(numbers) == 1 && w.Row.Tag != "call "+numbers[0]:
			return "the tag " + w.Row.Tag
		}
	}
	if s.Kind == sim.StepCall && (wires == 1) != (calls[0].Reached != nil) {
		return "the call's wire"
	}
	return ""
}

func TestPictureSentenceAndTablesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	choose := func(input string) string { return sim.Choices(input)[random.IntN(len(sim.Choices(input)))] }
	for i := range 600 {
		sc := link.Home().Scenario
		if i%2 == 1 {
			sc = testkit.Must(sim.ParseScenario(testkit.RandomScenario(random)))
		}
		in := sim.Inputs{Policy: sim.Policy(choose("policy")), Model: sim.Model(choose("model")), Allowlist: i%5 == 0,
			Events: map[string]sim.Position{}}
		if i%3 == 0 {
			in.Host = choose("host")
		}
		for _, e := range sc.Events {
			in.Events[e.ID] = sim.Position(random.IntN(len(sc.Script)+2) - 1)
		}
		r := testkit.Must(sim.Run(sc, in))
		for n := range r.Steps {
			if problem := disagreement(r, &r.Steps[n]); problem != "" {
				t.Fatalf("step %d under %+v of %s: %s", n+1, in, sc.JSON(), problem)
			}
		}
	}
}

func TestTheModelSaysHowItChose(t *testing.T) {
	testkit.Equal(t, "by name", at("call=3").Model, "Asks for a name.")
	testkit.Equal(t, "by description", at("model=descriptions&call=3").Model, "Matches the word “refund”.")
}

func TestARenamedToolHasNoPinOfItsOwn(t *testing.T) {
	r, _ := runOf("policy=prefix+pin")
	held := slices.IndexFunc(r.Steps, func(s sim.Step) bool { return s.Kind == sim.StepHold })
	testkit.Equal(t, "title", At(r, held+1, false).Evidence.Title, "Only the old name was pinned")
}

func TestAWrongCallKeepsItsRowAfterARename(t *testing.T) {
	tags := map[string]string{}
	for _, row := range at("scenario=generated-server&model=descriptions").Rows {
		tags[row.Entry.Tool] = row.Tag
	}
	testkit.Equal(t, "tags", tags, map[string]string{"list_books": "call 3", "get_book": "meant", "place_order": "", "get_reviews": ""})
}

func TestAPhoneShowsBothToolsThatAPrefixKeepsApart(t *testing.T) {
	r, _ := runOf("#policy=prefix")
	var near []string
	for _, row := range At(r, r.Calls[0].Step-1, false).Rows {
		if !row.Far && row.Entry.Tool == "issue_refund" {
			near = append(near, row.Entry.Name)
		}
	}
	testkit.Equal(t, "rows", near, []string{"refunds__issue_refund", "helpdesk-tools__issue_refund"})
}
