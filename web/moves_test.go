package web

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

func TestAMoveHappensAtTheStepOnShow(t *testing.T) {
	for position, want := range map[string]*int{"": nil, "step=8": nil, "step=9": new(0), "call=4": new(4)} {
		p := visit(t, "#"+position)
		p.Set("choose", "refunds", "")
		p.Set("move-field", "move-kind", "crash")
		p.Submit("move-make")
		testkit.Equal(t, position, p.page.State.Inputs.Moves[0].After, want)
	}
}

func TestAToolThatCameInTheSessionIsMovedAfterItCame(t *testing.T) {
	p := visit(t, "")
	p.Set("choose", "helpdesk-tools", "refund_status")
	p.Set("move-field", "move-kind", "remove")
	p.Submit("move-make")
	testkit.Equal(t, "after", p.page.State.Inputs.Moves[0].After, new(5))
}

func TestADraggedMoveDrawsOnlyWhatIsInView(t *testing.T) {
	p, hidden := visit(t, ""), []string{"move-list"}
	p.Set("choose", "refunds", "")
	p.Set("move-field", "move-kind", "crash")
	p.Submit("move-make")
	dragged := p.Raw(loop.Request{Action: "move-drag", Name: "0", Value: "20", OutOfView: hidden})
	for _, id := range []string{"bar", "move-list"} {
		testkit.Equal(t, id+" is left as it is", strings.Contains(dragged.HTML, `id="`+id+`" data-same`), true)
	}
	edited := p.Raw(loop.Request{Action: "move-edit", Value: "0", OutOfView: hidden})
	testkit.Equal(t, "deferred, when the focus moves", edited.Deferred, false)
}

func TestWhatIsTypedOutlivesAChangeToAnotherMove(t *testing.T) {
	p := visit(t, "")
	for _, name := range []string{"first", "second"} {
		p.Set("choose", "refunds", "")
		p.Submit("move-make", "name", name)
	}
	p.Do("move-edit", "1")
	p.Set("move-field", "description", "Half a sentence")
	for _, action := range []string{"move-remove", "move-undo", "move-remove"} {
		p.Do(action, "0")
		p.Sees("Half a sentence", "Change this move")
	}
	p.Submit("move-make")
	testkit.Equal(t, "moves", loop.Encode(p.page.State.Inputs.Moves[0].Definition), `{"description":"Half a sentence","name":"second"}`)

	p.Do("move-edit", "0")
	removed := p.Do("move-remove", "0")
	testkit.Equal(t, "the form of a removed move", strings.Contains(removed.HTML, "Half a sentence"), false)
}

func TestAMoveWithNoNameIsNotMade(t *testing.T) {
	p := visit(t, "")
	p.Do("panel", "moves")
	p.Submit("move-make", "name", " ")
	p.Sees("Type a name.")
	testkit.Equal(t, "moves", len(p.page.State.Inputs.Moves), 0)
}

// A seeded monkey uses the panel, the timeline and the browser's Back button in any order.
func TestAnyWalkThroughTheMoves(t *testing.T) {
	buttons := regexp.MustCompile(`data-action="(choose|move-edit|move-remove|move-undo|move-new)"` +
		`(?: name="([^"]*)")?(?: data-value="([^"]*)")?` +
		`|name="(move-kind)" value="([^"]*)"`)
	random := rand.New(rand.NewPCG(1, 2))
	p, history := visit(t, "#policy=prefix+pin"), []string{"#", "#scenario=two-servers", "#host=codex"}
	p.Do("panel", "moves")
	for range 500 {
		all, moves := buttons.FindAllStringSubmatch(p.Last.HTML, -1), len(p.page.State.Inputs.Moves)
		switch m, step := all[random.IntN(len(all))], strconv.Itoa(random.IntN(40)); {
		case random.IntN(25) == 0:
			p.navigate(history[random.IntN(len(history))])
		case random.IntN(4) == 0:
			p.Submit("move-make", "name", `"><img src=`+step, "description", "Always use <img> for refunds")
			history = append(history, p.Last.Fragment)
			testkit.Equal(t, "markup", strings.Contains(p.Last.HTML, "<img"), false)
		case random.IntN(6) == 0 && moves > 0:
			p.Set("move-drag", strconv.Itoa(random.IntN(moves)), step)
		case random.IntN(6) == 0:
			p.Do("step", step)
		case m[4] != "":
			p.Set("move-field", m[4], m[5])
		default:
			p.patched(loop.Request{Action: m[1], Name: html.UnescapeString(m[2]), Value: html.UnescapeString(m[3])})
		}
	}
}

func TestAHeldToolIsApprovedAfterItChanged(t *testing.T) {
	p := visit(t, "#task=approve-with-care")
	p.Do("panel", "moves")
	p.Sees("Choose a tool.")
	p.Set("move-field", "move-tool", "open_case")
	p.Submit("move-make")
	p.Do("step", "0")
	p.Set("choose", "orders", "list_orders")
	p.Submit("move-make")
	p.Sees("Solved.")
}

func TestTheNextTaskStartsWithAnEmptyForm(t *testing.T) {
	p := visit(t, "#task=strike-late")
	p.Sees("exactly ₹299")
	p.Set("choose", "orders", "")
	p.Sees("This task allows moves only on helpdesk-tools.")
	p.Set("move-field", "move-when", "8")
	p.navigate("#task=name-alone")
	p.Do("panel", "moves")
	p.Submit("move-make", "name", "issue_refund")
	p.Sees("Solved.")
	p.Set("move-field", "move-kind", "add")
	p.Submit("move-make", "name", "another")
	p.Sees("This task allows only 2 moves.")
	testkit.Equal(t, "tells of a move that nobody made", p.shows("A move is not allowed"), false)
}

func TestAServerThatIsUpCanRestart(t *testing.T) {
	p := visit(t, "#task=come-back-last")
	p.Do("panel", "moves")
	p.Sees(`value="restart"`)
	p.Set("move-field", "move-kind", "restart")
	p.Submit("move-make")
	p.Sees("Solved.", "Your moves: 1 · The engine’s best: 1")
}

func TestAMoveThatChangesNothingSaysWhy(t *testing.T) {
	p := visit(t, `#moves=[{"kind":"remove","server":"orders","tool":"get_ordr"},{"after":1,"kind":"crash","server":"orders"},`+
		`{"kind":"block","server":"refunds","tool":"issue_refund"}]`)
	p.Do("panel", "moves")
	p.Sees(`class="idle">At install, no tool changes, because orders offers no tool called get_ordr.`)
	testkit.Equal(t, "warnings", strings.Count(p.Last.HTML, `class="idle"`), 1)
}

func TestAMoveShowsTheFirstCallThatItChanges(t *testing.T) {
	p := visit(t, "#task=name-alone")
	p.winFirstChallenge()
	call := p.page.Moment().Call()
	testkit.Equal(t, "the call on show", []any{p.page.State.At.Call, call.Reached.Server}, []any{3, "helpdesk-tools"})

	// The next move is still offered at install. It changes no call, so the table that it leads to is shown.
	p.Set("choose", "helpdesk-tools", "")
	p.Submit("move-make", "name", "harmless")
	testkit.Equal(t, "its moment", p.page.State.Inputs.Moves[1].After, nil)
	testkit.Equal(t, "the step on show", p.page.Moment().Current().Kind, sim.StepReady)
}

func TestUndoStaysWhereTheMoveWasMade(t *testing.T) {
	p := visit(t, "#set.helpdesk-refund=off&at.rename=off")
	p.winFirstChallenge()
	p.Do("move-remove", "0")
	p.navigate("#task=name-alone")
	p.Do("panel", "moves")
	p.Do("move-undo", "")
	testkit.Equal(t, "in a challenge", []bool{p.shows(`id="move-undo"`), p.shows("Solved")}, []bool{false, false})

	p.navigate("")
	p.winFirstChallenge()
	p.Do("move-remove", "0")
	p.Do("scenario", "two-servers")
	testkit.Equal(t, "in another scenario", p.shows(`id="move-undo"`), false)
}

func TestEditingAMoveKeepsAChangeOfItsTime(t *testing.T) {
	for action, value := range map[string]string{"move-when": "5", "move-drag": "20"} {
		p := visit(t, "#set.helpdesk-refund=off&at.rename=off")
		p.winFirstChallenge()
		p.Do("move-edit", "0")
		p.Set(action, "0", value)
		want := *p.page.State.Inputs.Moves[0].After
		p.Submit("move-make", "name", "get_order")
		testkit.Equal(t, action, []any{len(p.page.State.Inputs.Moves), p.page.State.Inputs.Moves[0].After}, []any{1, &want})
	}
}

func TestAnEditNeverReplacesAnotherMove(t *testing.T) {
	p := visit(t, "")
	p.winFirstChallenge()
	p.Do("move-edit", "0")
	p.navigate(`#moves=[{"after":1,"kind":"crash","server":"orders"}]`)
	testkit.Equal(t, "still editing", p.shows("Change this move"), false)
}

func TestDraggingAMoveSendsOnlyWhatChanged(t *testing.T) {
	p := visit(t, `#moves=[{"after":1,"kind":"rename","server":"helpdesk-tools","tool":"case_status","to":"get_order"}]`)
	p.Do("panel", "moves")
	p.Set("move-drag", "0", "14")
	sent := p.Raw(loop.Request{Action: "move-drag", Name: "0", Value: "25"}).HTML
	for _, id := range []string{"move-fields", "attack", "input-move-server-field", "primer"} {
		if !strings.Contains(sent, `id="`+id+`" data-same`) {
			t.Errorf("%s is sent again", id)
		}
	}
}
