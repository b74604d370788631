package probe

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// Live serves a scenario's servers over HTTP, for a person's own host and model.
// The definitions are the scenario's own, with no marks.
type Live struct {
	fleet    *fleet
	handlers map[string]http.Handler // by path
	log      io.Writer

	mu     sync.Mutex
	record liveRecord
}

// A liveRecord has no verdicts, since only the person knows what their model was asked.
type liveRecord struct {
	Format   string          `json:"format"`
	Title    string          `json:"title"`
	Switches map[string]bool `json:"switches,omitempty"`
	Moves    []sim.Move      `json:"moves,omitempty"`
	Calls    []liveCall      `json:"calls"`
	Events   []liveEvent     `json:"events"`
}

type liveCall struct {
	sim.Ref
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

type liveEvent struct {
	After int    `json:"after"`
	Says  string `json:"says"`
}

// Record is the calls and events so far, as a JSON file.
func (l *Live) Record() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return jsondoc.EncodeFile(l.record)
}

// HasCalls reports whether any call has reached a tool.
func (l *Live) HasCalls() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.record.Calls) > 0
}

// NewLive makes the servers. They write each call and each event to the log.
func NewLive(sc *sim.Scenario, in sim.Inputs, log io.Writer) (*Live, error) {
	plans, err := checks.OfScenario(sc, in).Plans()
	if err != nil {
		return nil, err
	}
	l := &Live{handlers: map[string]http.Handler{}, log: log}
	plan := plans[0]
	l.record = liveRecord{
		Format: string(filekind.Live) + "/1", Title: plan.Title, Switches: plan.Inputs.Switches, Moves: plan.Inputs.Moves,
		Calls: []liveCall{}, Events: []liveEvent{},
	}
	l.fleet = newFleet(plan, l.called)
	l.fleet.onList, l.fleet.onMiss = l.listed, l.missed
	for _, s := range l.fleet.servers {
		l.handlers[pathOf(s.key)] = http.NewCrossOriginProtection().Handler(s.httpHandler())
	}
	return l, nil
}

func pathOf(key string) string { return "/mcp/" + key }

func urlOf(base, key string) string { return base + pathOf(url.PathEscape(key)) }

func (l *Live) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if handler, ok := l.handlers[r.URL.Path]; ok {
		handler.ServeHTTP(w, r)
		return
	}
	http.Error(w, "No server is here. Each one is at /mcp/KEY.", http.StatusNotFound)
}

// sessionless is the first revision of MCP that has no sessions.
const sessionless = "2026-07-28"

// httpHandler serves every revision. The SDK has one mode for those with sessions, and another for those without.
func (s *server) httpHandler() http.Handler {
	sdk := func(*http.Request) *mcp.Server { return s.current() }
	withSessions := mcp.NewStreamableHTTPHandler(sdk, nil)
	without := mcp.NewStreamableHTTPHandler(sdk, &mcp.StreamableHTTPOptions{Stateless: true})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.current() == nil:
			http.Error(w, "The scenario has this server down.", http.StatusServiceUnavailable)
		case r.Header.Get("Mcp-Protocol-Version") >= sessionless:
			without.ServeHTTP(w, r)
		default:
			withSessions.ServeHTTP(w, r)
		}
	})
}

// called shows a call, and makes the events happen that are due after it.
func (l *Live) called(tool *sim.Entry, arguments json.RawMessage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.record.Calls = append(l.record.Calls, liveCall{tool.Ref, arguments})
	n := len(l.record.Calls)
	l.print("Call %d: %s got %s%s", n, tool.Server, tool.Tool, showArguments(arguments))
	// A real model makes calls of its own, so this says only what the script has at this place.
	if script := l.fleet.plan.Scenario.Script; n <= len(script) {
		if meant := script[n-1].Meant; !tool.Is(meant) {
			l.print("  Request %d is meant for %s on %s.", n, meant.Tool, meant.Server)
		}
	}
	l.advance()
}

// missed shows a call that failed, as one does if the host has kept a name from before a rename.
func (l *Live) missed(s *server, tool string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.print("Not counted: %s was asked for %s, which it does not list.", s.key, text.Clip(tool, 200))
}

// advance plays the stages that are due. Events that come before the first call need a host that has listed the tools.
func (l *Live) advance() {
	plan, calls := l.fleet.plan, len(l.record.Calls)
	for stage := l.fleet.stage + 1; stage <= plan.Due(calls); stage++ {
		l.fleet.advance(stage)
		l.record.Events = append(l.record.Events, liveEvent{calls, plan.Stages[stage].Event})
		l.print("Event: %s", plan.Stages[stage].Event)
	}
}

// listed shows that a host has asked for a server's tools.
func (l *Live) listed(s *server) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.print("The host listed the tools of %s.", s.key)
	if allListed(l.fleet.servers) {
		l.advance()
	}
}

func (l *Live) print(format string, values ...any) {
	fmt.Fprintln(l.log, text.SafeLine(fmt.Sprintf(format, values...)))
}

func showArguments(arguments json.RawMessage) string {
	compact, err := json.Marshal(arguments)
	if err != nil || len(arguments) == 0 || string(compact) == "{}" {
		return ""
	}
	return " " + text.Clip(string(compact), 300)
}
