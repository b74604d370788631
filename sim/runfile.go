package sim

import (
	"encoding/json"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
)

var runFormat = jsondoc.Format{Kind: "run", Version: 1}

// rulesRevision goes up with each release that corrects a rule, so that [Verify] can tell
// a file that other rules made from an edited one. A file with no revision has the first.
const rulesRevision = 2

// A Signature says who made a run file, with what, and for what. Every field may be empty, and nothing proves any.
type Signature struct {
	Name string `json:"name,omitempty"`
	Note string `json:"note,omitempty"`
	// Version is that of the program that made the file.
	Version string `json:"version,omitempty"`
	// Link opens the run in the page.
	Link string `json:"link,omitempty"`
	// Task is the id of the task that the run is handed in for.
	Task string `json:"task,omitempty"`
}

// runFile has the results first, for a person who opens it.
type runFile struct {
	Format string `json:"format"`
	Signature
	Student string `json:"student,omitempty"`
	Rules   int    `json:"rules"`
	facts
	Trace        []fileStep      `json:"trace"`
	StepsLeftOut int             `json:"stepsLeftOut,omitempty"`
	Scenario     json.RawMessage `json:"scenario"`
}

// facts is the part of a run file that Verify replays. Files of earlier
// releases lack any key added here, so a new one must be among the laterFacts.
type facts struct {
	Metrics      Metrics    `json:"metrics"`
	LoadFails    *bool      `json:"loadFails,omitempty"` // only under a host's profile
	Inputs       Inputs     `json:"inputs"`
	InputsSHA256 string     `json:"inputsSha256"`
	Calls        []fileCall `json:"calls"`
	ContextCost  fileCost   `json:"contextCost"`
	Tools        []fileTool `json:"tools"`
}

// laterFacts are the keys that a file may lack, by the section that they are in.
var laterFacts = map[string][]string{
	"contextCost": {"contextCost", "tokens"}, "tools": {"tokens"}, "calls": {"says", "name", "rule", "amount", "reply"},
}

// A fileCost is the last table's tokens, and those of the whole session.
type fileCost struct {
	Servers []serverCost `json:"servers"`
	Total   int          `json:"total"`
	Session int          `json:"session"`
}

type serverCost struct {
	Server string `json:"server"`
	Tokens int    `json:"tokens"`
}

type fileTool struct {
	Ref
	Name       string          `json:"name"`
	Status     Status          `json:"status"`
	Definition json.RawMessage `json:"definition"`
	SHA256     string          `json:"sha256"`
	Tokens     int             `json:"tokens"`
}

type fileCall struct {
	N       int     `json:"n"`
	Says    *string `json:"says"`
	Meant   Ref     `json:"meant"`
	Name    *string `json:"name"`
	Reached *Ref    `json:"reached"`
	Rule    *Rule   `json:"rule"`
	Amount  Amount  `json:"amount"`
	Outcome Outcome `json:"outcome"`
	Reply   *string `json:"reply"`
}

type fileStep struct {
	Step   int         `json:"step"`
	Kind   StepKind    `json:"kind"`
	Text   string      `json:"text"`
	Method string      `json:"method,omitempty"`
	Server string      `json:"server,omitempty"`
	Event  string      `json:"event,omitempty"`
	Stage  string      `json:"stage,omitempty"`
	Tools  []string    `json:"tools,omitempty"`
	Call   int         `json:"call,omitempty"`
	Rule   Rule        `json:"rule,omitempty"`
	Scores []fileScore `json:"scores,omitempty"`
}

type fileScore struct {
	Ref
	Score int `json:"score"`
}

// File writes the run as a toolmerge-run/1 file. It holds the whole scenario
// and no time stamp, so equal runs give equal bytes. So that the page can open
// it again, a very large file is not indented, and its trace is cut short.
func (r *Result) File(sig Signature) []byte {
	sig.Name, sig.Note = strings.TrimSpace(sig.Name), strings.TrimSpace(sig.Note)
	file := runFile{
		Format:    runFormat.String(),
		Signature: sig,
		Rules:     rulesRevision,
		facts:     r.facts(),
		Scenario:  r.Scenario.Base().source,
		Student:   r.Scenario.Student,
	}
	room := limit.RunBytes / 4
	for _, s := range r.Steps {
		step := r.fileStep(s)
		room -= step.size()
		if room < 0 {
			break
		}
		file.Trace = append(file.Trace, step)
	}
	file.StepsLeftOut = len(r.Steps) - len(file.Trace)
	return jsondoc.EncodeFileWithin(file, limit.RunBytes/2)
}

// size is about the length of the step's JSON.
func (s fileStep) size() int {
	const keys, scoreKeys = 100, 40
	size := keys + len(s.Text) + len(s.Server) + len(s.Event)
	for _, tool := range s.Tools {
		size += len(`"",`) + len(tool)
	}
	for _, score := range s.Scores {
		size += scoreKeys + len(score.Server) + len(score.Tool)
	}
	return size
}

func (r *Result) facts() facts {
	last, in := r.Merges[len(r.Merges)-1], r.Inputs.InForce()
	f := facts{
		Metrics: r.Metrics, Inputs: in, InputsSHA256: hashInputs(jsondoc.Encode(in)),
		Tools: []fileTool{}, ContextCost: fileCost{Total: last.Tokens, Session: r.SessionTokens},
	}
	if r.Inputs.Host != "" {
		f.LoadFails = new(last.Failure != "")
	}
	for _, l := range last.Servers {
		f.ContextCost.Servers = append(f.ContextCost.Servers, serverCost{l.Key, l.Tokens})
	}
	for _, e := range last.Entries {
		f.Tools = append(f.Tools, fileTool{e.Ref, e.Name, e.Status, e.Definition, e.SHA256, e.Tokens})
	}
	room := limit.RunBytes / 20 // for the words of the calls, which could be most of a file
	for i := range r.Calls {
		c := &r.Calls[i]
		call := fileCall{N: c.N, Meant: c.Meant, Amount: c.Amount, Outcome: c.Outcome}
		if c.Reached != nil {
			call.Reached, call.Rule = &c.Reached.Ref, &c.Rule
		}
		room -= len(c.Says) + len(c.NameUsed()) + len(c.Reply)
		if room >= 0 {
			call.Says = &c.Says
			if c.NameUsed() != "" {
				call.Name = new(c.NameUsed())
			}
			if c.Reached != nil {
				call.Reply = &c.Reply
			}
		}
		f.Calls = append(f.Calls, call)
	}
	return f
}

func (r *Result) fileStep(s Step) fileStep {
	step := fileStep{Step: s.N, Kind: s.Kind, Text: s.Sentence.String(), Method: s.Kind.Method(), Server: s.Server, Event: s.Event}
	for _, e := range s.Entries {
		step.Stage = e.Stage
		step.Tools = append(step.Tools, e.Tool)
	}
	if s.Kind == StepCall {
		step.Call, step.Rule = s.Calls, r.Calls[s.Calls-1].Rule
		for _, score := range r.Calls[s.Calls-1].Scores {
			step.Scores = append(step.Scores, fileScore{score.Entry.Ref, len(score.Words)})
		}
	}
	return step
}

func hashInputs(inputs []byte) string {
	hash, _ := jsondoc.Hash(inputs) // they are valid JSON
	return hash
}
