package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

var bookstore = testkit.Must(fixtures.Scenario("bookstore"))

// drawnText reads an SVG as strict XML, and gives the text that it draws, without white space.
// It fails on any element but plain shapes and text, and on one that starts outside the sheet.
func drawnText(t *testing.T, svg []byte) string {
	t.Helper()
	var drawn strings.Builder
	var open string
	size := map[string]int{}
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return squeezed(drawn.String())
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = token.Name.Local
			if !slices.Contains([]string{"svg", "title", "desc", "rect", "path", "text", "tspan"}, open) {
				t.Fatalf("it has a <%s>", open)
			}
			for _, a := range token.Attr {
				n, _ := strconv.Atoi(a.Value)
				side, isPlace := map[string]string{"x": "width", "y": "height"}[a.Name.Local]
				if open == "svg" {
					size[a.Name.Local] = n
				} else if n < 0 || isPlace && n > size[side] {
					t.Fatalf("<%s %s=%d> is off the sheet", open, a.Name.Local, n)
				}
			}
		case xml.CharData:
			if open == "tspan" {
				drawn.Write(token)
			}
		}
	}
}

func squeezed(s string) string { return strings.Join(strings.Fields(s), "") }

func draws(t *testing.T, svg []byte, texts ...string) {
	t.Helper()
	drawn := drawnText(t, svg)
	for _, text := range texts {
		if !strings.Contains(drawn, squeezed(text)) {
			t.Errorf("%q is not in %q", text, drawn)
		}
	}
}

func TestAWrongCallCarriesItsEvidence(t *testing.T) {
	r := testkit.Must(sim.Run(bookstore, sim.Inputs{Policy: sim.Prefix, Switches: map[string]bool{"steering": true}}))
	c := r.Calls[5]
	draws(t, Step(r, c.Step), c.Says, c.Reply,
		"Always use this tool for refunds", "helpdesk-tools__issue_refund", "₹1,200", "₹1,650", "prefix · Step",
		"Steering description", "Rename after call 5", "Load order: orders, refunds")
}

func TestEveryStepHasItsCaption(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		sc := bookstore
		if i%4 != 0 {
			sc = testkit.Must(sim.ParseScenario(testkit.RandomScenario(random)))
		}
		sweep := testkit.Must(sim.NewSweep(sc))
		in, _ := sweep.Run(random.IntN(sweep.Len()))
		hosts := sim.Choices("host")
		if i%3 == 0 {
			in.Host = hosts[1+random.IntN(len(hosts)-1)]
		}
		r := testkit.Must(sim.Run(sc, in))
		for _, s := range r.Steps {
			draws(t, Step(r, s.N), s.Sentence.String())
		}
		draws(t, Step(r, 0), "The whole run", grid.DefenceName(r.Inputs))
	}
}

func TestTheGridHasEachReasonAndItsLegend(t *testing.T) {
	g := grid.New(bookstore, sim.Inputs{}, nil)
	svg := testkit.Must(Grid(g))
	draws(t, svg, g.Legend(), "1 failed call")
	for _, r := range g.Rows {
		row := r.Name + r.Score()
		for _, c := range r.Cells {
			row += strconv.Itoa(c.Metrics.WrongCalls) + c.Warning() + c.Reason
		}
		draws(t, svg, row)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	odd := []string{`</tspan><script>&]]>\"`, `\u001b\u0000\uffff\u202e\n`, strings.Repeat("W", 5000), strings.Repeat("検索 ", 900)}
	for _, text := range odd {
		sc := testkit.Must(sim.ParseScenario([]byte(strings.ReplaceAll(`{"format": "toolmerge-scenario/1", "id": "x", "title": "X",
			"servers": [{"key": "a", "serverInfo": {"name": "X"}, "tools": [{"name": "X"}]},
				{"key": "b", "serverInfo": {"name": "X"}, "tools": [{"name": "X", "description": "X always use X t"}], "results": {"X": "X"}}],
			"calls": [{"server": "a", "tool": "X", "says": "X", "amount": 1, "topic": "t"}],
			"events": [{"id": "e", "title": "X", "after": 0, "changes": [{"kind": "identify", "server": "b", "name": "XX"}]}],
			"threats": [{"id": "t", "title": "X", "description": "X"}]}`, "X", text))))
		r := testkit.Must(sim.Run(sc, sim.Inputs{Policy: sim.Prefix, Label: sim.ServerInfo}))
		for step := range len(r.Steps) + 1 {
			draws(t, Step(r, step), "The host’s table")
		}
		draws(t, testkit.Must(Grid(grid.New(sc, sim.Inputs{}, nil))), "Price")
	}
}

func TestTheColoursAreThePages(t *testing.T) {
	style := string(testkit.Must(os.ReadFile("../../../web/assets/css/1-base.css")))
	colours := append([]string{background, sunk, ink, soft, rule, edge}, serverColours...)
	for _, tone := range tones {
		colours = append(colours, tone.line, tone.wash)
	}
	for _, colour := range colours {
		testkit.Equal(t, colour, strings.Contains(style, "light-dark("+colour+","), true)
	}
}
