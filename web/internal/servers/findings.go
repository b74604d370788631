package servers

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// The page draws at most so many of each; the downloads have all.
const (
	mostFindings = 20 // of one kind
	mostAliases  = 100
	mostNames    = 100 // for one host
	mostLost     = 8
	namesInView  = 3
	longestName  = 160
)

var severityTones = map[scan.Severity]ui.Tone{scan.Error: ui.Bad, scan.Warning: ui.Warn}

var formatNames = map[string]string{"text": "Text", "json": "JSON", "markdown": "Markdown", "html": "HTML"}

// A palette gives the servers of a report their colours.
type palette map[string]string

func newPalette(r *scan.Report) palette {
	p := palette{}
	for i, s := range r.Servers {
		p[s.Key] = strconv.Itoa(i % ui.Colours)
	}
	return p
}

func (p palette) spans(sentence sim.Sentence) []ui.Span {
	spans := make([]ui.Span, len(sentence))
	for i, phrase := range sentence {
		spans[i] = ui.Span{Text: text.SafeLine(phrase.Text), Code: phrase.IsName}
		if phrase.IsServer {
			spans[i].Colour = p[phrase.Text]
		}
	}
	return spans
}

// A HostRow is what one host would do with the user's servers.
type HostRow struct {
	profile *merge.Profile
	chosen  bool
	tone    ui.Tone
	verdict string
	// keyStandsIn means that the host reads serverInfo, which a catalog lacks.
	keyStandsIn bool
	// names are some of those that the model gets, the most telling first.
	names, lost           []hostName
	namesInAll, lostInAll int
}

type hostName struct {
	sim.Ref
	name, reason string
}

// NewHostRow keeps only the few names that are shown, so that the outcome can be let go.
func NewHostRow(o *scan.Outcome, r *scan.Report) HostRow {
	row := HostRow{profile: o.Profile, verdict: ui.Capitalised(o.Verdict()) + ".", tone: ui.Bad}
	row.chosen = r.Host != nil && r.Host.Profile.ID == o.Profile.ID
	row.keyStandsIn = o.KeyStandsIn()
	if o.Harmless() {
		row.tone = ui.Good
	} else if o.Lost == 0 {
		row.tone = ui.Warn
	}
	if o.LoadFails {
		row.lostInAll = len(o.Entries)
		return row
	}
	colliding := collidingTools(r)
	var others []hostName
	for i, e := range o.Entries {
		n := hostName{Ref: o.Ref(i), name: e.Name}
		switch {
		case e.Uncertain || e.Status != merge.Visible:
			if e.Uncertain {
				n.reason = "uncertain: "
			}
			if n.reason += e.Reason; len(row.lost) < mostLost {
				row.lost = append(row.lost, n)
			}
			row.lostInAll++
			continue
		case len(row.names) < mostNames && (e.Cause != "" || colliding[n.Ref]):
			row.names = append(row.names, n)
		case len(others) < mostNames:
			others = append(others, n)
		}
		row.namesInAll++
	}
	row.names, _ = ui.FirstOf(slices.Concat(row.names, others), mostNames)
	return row
}

// collidingTools are those of the first finding of the same name, whose fate says most about a host.
func collidingTools(r *scan.Report) map[sim.Ref]bool {
	tools := map[sim.Ref]bool{}
	if i := slices.IndexFunc(r.Findings, func(f scan.Finding) bool { return f.Code == "TC001" }); i >= 0 {
		for _, t := range r.Findings[i].Tools {
			tools[t] = true
		}
	}
	return tools
}

func shortName(name string) string { return text.SafeLine(text.Clip(name, longestName)) }
