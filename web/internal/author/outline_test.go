package author

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

var bookstore = testkit.Must(fixtures.Scenario("bookstore"))

func edited(t *testing.T, sc *sim.Scenario, edit func(*outline) error) (*sim.Scenario, []string) {
	t.Helper()
	o := outlineOf(sc)
	testkit.Must(0, edit(o))
	next, removed, err := o.finish()
	if err != nil {
		t.Fatalf("%v, %v in %s", err, next, o)
	}
	return next, removed
}

// harm has the metrics of the defaults, of each threat and of each preset.
func harm(sc *sim.Scenario) (all []string) {
	for _, s := range slices.Concat([]sim.Setup{{}}, sc.Threats, sc.Presets) {
		m := testkit.Must(sim.Run(sc, s.Inputs)).Metrics
		all = append(all, strconv.Itoa(m.WrongCalls)+" "+strconv.Itoa(m.FailedCalls)+" "+m.AmountAstray.String())
	}
	return all
}

func TestWhatIsNotEditedStaysAsItWasWritten(t *testing.T) {
	const file = `{"x-mine":[1.50,{"a":null}],"format":"toolmerge-scenario/1","servers":[{"_meta":{"n":12345678901234567890},"key":"KEY",` +
		`"tools":[{"icons":[],"name":"x","inputSchema":{"a\"/b":"\u00e9"}}]}],"calls":[{"server":"KEY","tool":"x","amount":0.30}]}`
	rename := func(o *outline) error { return o.renameServer(o.server("KEY"), "new") }
	sc, _ := edited(t, testkit.Must(sim.ParseScenario([]byte(file))), rename)
	testkit.Equal(t, "file", strings.Join(strings.Fields(string(sc.JSON())), ""), strings.ReplaceAll(file, "KEY", "new"))
}

func TestAddingOrRenamingAServerChangesNoResult(t *testing.T) {
	for name, edit := range map[string]func(*outline) error{
		"add":    func(o *outline) error { o.addServer(); return nil },
		"rename": func(o *outline) error { return o.renameServer(o.server("helpdesk-tools"), " desk ") },
	} {
		sc, removed := edited(t, bookstore, edit)
		testkit.Equal(t, name, harm(sc), harm(bookstore))
		testkit.Equal(t, "removed", removed, nil)
	}
}

func TestARenamedToolKeepsItsCallsReplyAndApproval(t *testing.T) {
	sc, _ := edited(t, bookstore, func(o *outline) error {
		return o.renameTool("helpdesk-tools", o.server("helpdesk-tools").PartsOf("tools")[0].Get("name"), "file_case")
	})
	testkit.Equal(t, "file", string(sc.JSON()), strings.NewReplacer(`"open_case"`, `"file_case"`).Replace(string(bookstore.JSON())))
}

func TestRemovingAServerTakesWhatNamedItAndKeepsEventsInPlace(t *testing.T) {
	sc, removed := edited(t, bookstore, func(o *outline) error {
		o.Get("servers").Drop(func(n *jsondoc.Tree) bool { return n.TextOf("key") == "orders" })
		return nil
	})
	testkit.Equal(t, "removed", removed, []string{"4 calls", "3 approved tools"})
	// Calls 1 and 5 were for orders, so the rename after call 5 is now after call 3.
	testkit.Equal(t, "rename", []sim.Position{sc.Events[0].Default, sc.Threats[2].Inputs.Events["rename"]}, []sim.Position{3, 3})
	testkit.Equal(t, "order", sc.Threats[1].Inputs.Order, []string{"helpdesk-tools", "refunds"})
}

func TestANameThatIsTakenIsRefused(t *testing.T) {
	o := outlineOf(bookstore)
	firstName := o.server("helpdesk-tools").PartsOf("tools")[0].Get("name")
	for want, err := range map[string]error{
		`another server has the name "refunds"`:                  o.renameServer(o.server("orders"), "refunds"),
		"it needs a name":                                        o.renameServer(o.server("orders"), " "),
		`helpdesk-tools has a tool named "issue_refund" already`: o.renameTool("helpdesk-tools", firstName, "issue_refund"),
	} {
		testkit.Equal(t, "error", err.Error(), want)
	}
}

func TestAnyEditsLeaveAScenarioThatRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(nodes []*jsondoc.Tree) *jsondoc.Tree {
		if len(nodes) == 0 {
			return jsondoc.NewTree("{}")
		}
		return nodes[random.IntN(len(nodes))]
	}
	drop := func(list *jsondoc.Tree) {
		gone := pick(list.Parts())
		list.Drop(func(n *jsondoc.Tree) bool { return n == gone })
	}
	for round := range 16 {
		sc := []*sim.Scenario{bookstore, testkit.Must(blankScenario("b"))}[round%2]
		for step := range 15 {
			o, name := outlineOf(sc), "n"+strconv.Itoa(step)
			server, options := pick(o.PartsOf("servers")), []string{"events", "switches"}[random.IntN(2)]
			var err error
			switch random.IntN(10) {
			case 0:
				o.addServer()
			case 1:
				err = o.renameServer(server, name)
			case 2:
				o.addTool(server)
			case 3:
				if tool := pick(server.PartsOf("tools")).Get("name"); tool != nil {
					err = o.renameTool(server.TextOf("key"), tool, name)
				}
			case 4:
				o.addEventOrSwitch(options)
			case 5:
				if change := pick(pick(o.PartsOf(options)).PartsOf("changes")); change.Get("kind") != nil {
					err = o.setKind(change, sim.MoveKinds()[random.IntN(7)])
				}
			case 6:
				err = o.addCall()
			case 7:
				drop(server.Get("tools"))
			default:
				drop(o.Get([]string{"servers", "calls", options}[random.IntN(3)]))
			}
			if err != nil {
				continue
			}
			next, _, err := o.finish()
			if err != nil && len(o.everListed()) > 0 {
				t.Fatalf("%v in %s", err, o)
			} else if err == nil {
				sc = next
				harm(sc)
			}
		}
	}
}

func TestAlternativesFollowTheirTool(t *testing.T) {
	o := outlineOf(link.Home().Scenario)
	getOrder := o.server("orders").PartsOf("tools")[0].Get("name")
	testkit.Equal(t, "errors", []error{o.renameTool("orders", getOrder, "void_order"), o.setAlternatives("list_orders", " a,b  ")},
		[]error{nil, nil})
	testkit.Equal(t, "a name that is taken", o.setAlternatives("open_case", "list_orders") != nil, true)
	sc, _, err := o.finish()
	testkit.Equal(t, "error", err, nil)
	all := jsondoc.NewTree(sc.JSON()).Get("alternatives")
	testkit.Equal(t, "first names", []string{
		all.PartsOf("void_order")[0].String(), all.PartsOf("cancel_order")[0].String(), all.PartsOf("list_orders")[1].String(),
	}, []string{"fetch_order", "stop_order", "b"})
}
