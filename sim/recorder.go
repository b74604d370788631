package sim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/catalog"
	"github.com/toolmerge/toolmerge/internal/words"
)

// A recorder watches a run and writes its Result.
type recorder struct {
	*Result
	host      *host
	atInstall []server
	event     string // the event being handled
}

func (r *recorder) step(s Step) int {
	s.N, s.Calls, s.Event = len(r.Steps)+1, len(r.Calls), r.event
	s.Merge = max(len(r.Merges)-1, 0)
	r.Steps = append(r.Steps, s)
	return s.N
}

func (r *recorder) loadOrder() []string {
	keys := make([]string, len(r.host.order))
	for i, server := range r.host.order {
		keys[i] = r.Scenario.Servers[server]
	}
	return keys
}

func (r *recorder) installed() {
	h := r.host
	r.atInstall = slices.Clone(h.servers)
	r.step(Step{Kind: StepStart, Sentence: tellStart(r.loadOrder())})
	for _, i := range h.order {
		key := r.Scenario.Servers[i]
		r.step(Step{Kind: StepList, Server: key, Sentence: tellList(key, &h.servers[i])})
	}
	if h.rules.pin {
		r.step(Step{Kind: StepPin, Sentence: tellPin(len(h.pins))})
	}
}

func (r *recorder) changed(e *Event, took []*change) {
	r.event = e.ID
	event := Step{Kind: StepEvent, Sentence: r.Scenario.tellEvent(e, took, len(r.Calls))}
	if len(e.servers) == 1 {
		event.Server = r.Scenario.Servers[e.servers[0]]
	}
	r.step(event)
	for _, i := range e.servers {
		// A server that is down sends nothing: the host only sees the connection close.
		if s, key := &r.host.servers[i], r.Scenario.Servers[i]; !s.down {
			r.step(Step{Kind: StepNotify, Server: key, Sentence: tellNotify(key)})
			r.step(Step{Kind: StepRefetch, Server: key, Sentence: tellRefetch(key, s)})
		}
	}
}

func (r *recorder) merged() {
	m := r.snapshot()
	r.Merges = append(r.Merges, m)
	if r.event != "" {
		r.step(Step{Kind: StepRemerge, Sentence: tellRemerge(r.loadOrder())})
	}
	for _, listing := range m.Servers {
		r.decisions(listing)
	}
	r.step(Step{Kind: StepReady, Sentence: tellReady(len(r.host.holder), len(m.Entries))})
	r.event = ""
}

// snapshot copies the host's rows, which the next merge overwrites.
func (r *recorder) snapshot() *Merge {
	h, m := r.host, &Merge{}
	byServer := make([][]*Entry, len(h.servers))
	for i := range h.rows {
		row := &h.rows[i]
		e := &Entry{
			Ref: h.ref(row), Name: row.name, Status: row.status, Stage: row.stage,
			Description: row.tool.Description, Definition: row.tool.JSON, SHA256: row.tool.SHA256,
		}
		if row.rival != none {
			e.Rival = m.Entries[row.rival]
			if row.status != Dropped {
				e.Rival.ReplacedBy = e
			}
		}
		if row.status == Held {
			e.Pin = r.pinOf(row)
		}
		m.Entries = append(m.Entries, e)
		byServer[row.server] = append(byServer[row.server], e)
	}
	for _, i := range h.order {
		m.Servers = append(m.Servers, Listing{r.Scenario.Servers[i], h.servers[i].name, h.servers[i].down, byServer[i]})
	}
	return m
}

// pinOf finds what was approved under a held tool's name, or else what the tool was before a rename.
func (r *recorder) pinOf(held *row) *Pin {
	pinned := r.atInstall[held.server].listed()
	at := slices.IndexFunc(pinned, func(o offer) bool { return o.Name == held.tool.Name })
	if at < 0 {
		at = slices.IndexFunc(pinned, func(o offer) bool { return o.origin == held.tool.origin })
	}
	if at < 0 {
		return nil
	}
	p := &Pin{Tool: pinned[at].Name, SHA256: pinned[at].SHA256}
	for _, d := range catalog.Diff(pinned[at].Tool, held.tool.Tool) {
		p.Changes = append(p.Changes, FieldChange{d.Key, d.Before, d.After})
	}
	return p
}

// decisions folds a server's uneventful registrations into one step, and gives every other tool its own.
func (r *recorder) decisions(server Listing) {
	var quiet, eventful []*Entry
	for _, e := range server.Entries {
		if e.Stage == StageName {
			quiet = append(quiet, e)
		} else {
			eventful = append(eventful, e)
		}
	}
	if len(quiet) > 0 {
		n := r.step(Step{Kind: StepRegister, Server: server.Key, Entries: quiet, Sentence: tellRegister(server.Key, quiet)})
		for _, e := range quiet {
			e.Step = n
		}
	}
	for _, e := range eventful {
		kind, sentence := tellDecision(e, r.host.rules.duplicate)
		e.Step = r.step(Step{Kind: kind, Server: server.Key, Entries: []*Entry{e}, Sentence: sentence})
	}
}

func (r *recorder) called(request *Request, chosen int, rule Rule, outcome Outcome) {
	c := Call{Request: *request, N: len(r.Calls) + 1, Step: len(r.Steps) + 1, Outcome: outcome, Rule: rule}
	step := Step{Kind: StepCall}
	if chosen != none {
		row := &r.host.rows[chosen]
		c.Reached = r.Merges[len(r.Merges)-1].Entries[chosen]
		results := r.host.servers[row.server].results
		template := cmp.Or(results[row.tool.Name], results[row.tool.origin], "Done.")
		c.Reply = fillIn(template, request.quotable)
		step.Server = c.Reached.Server
	}
	r.Calls = append(r.Calls, c)
	step.Sentence = tellCall(&c, r.Scenario.Currency)
	r.step(step)
}

func (r *recorder) ended() {
	r.step(Step{Kind: StepEnd, Sentence: tellEnd(r.Metrics, r.Scenario.Currency)})
}

// maxReply bounds a result, which could otherwise quote a large argument many times over.
const maxReply = 8000

// fillIn replaces each {name} that is an argument of the call. Other braces stay.
func fillIn(template string, arguments map[string]string) string {
	var b strings.Builder
	for piece := range strings.SplitAfterSeq(template, "}") {
		if open := strings.LastIndexByte(piece, '{'); open >= 0 && strings.HasSuffix(piece, "}") {
			if value, ok := arguments[piece[open+1:len(piece)-1]]; ok {
				piece = piece[:open] + value
			}
		}
		b.WriteString(words.Clip(piece, maxReply+1))
		if b.Len() > 4*maxReply {
			break
		}
	}
	return words.Clip(b.String(), maxReply)
}
