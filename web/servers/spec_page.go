package servers

import (
	"cmp"
	"strings"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A specPage is a deploy of an OpenAPI document. Plan is nil until one is loaded.
type specPage struct {
	File, EarlierName string
	IsFirstExample    bool
	// Plans has one plan for each strategy, and Plan is the chosen one.
	Plans    []*openapi.Plan
	Plan     *openapi.Plan
	Changes  openapi.Changes
	Accepted bool
	Notes    []string

	TypedURL, URLProblem string
	// Generation changes when the settings are replaced. A text box keeps what
	// was typed in it unless it gets a new id.
	Generation int

	Filter string
	// First is the index, among the operations that match Filter, of the first on show.
	First int
}

// refused reports whether the deploy waits for its renames to be accepted.
func (p specPage) refused() bool { return !p.Accepted && len(p.Changes.Renamed) > 0 }

// ready reports whether the command would write this deploy's files.
func (p specPage) ready() bool {
	return p.Plan != nil && p.URLProblem == "" && !p.refused() && p.obstacle() == ""
}

// canScan is false with no tools too, since a scan of nothing would be green.
func (p specPage) canScan() bool { return p.ready() && p.Plan.Exposed() > 0 }

// obstacle says why the tools on show cannot be what the user means, if they cannot.
func (p specPage) obstacle() string {
	missing, incomplete := len(p.Plan.Spec.Missing), p.Plan.Spec.Incomplete()
	switch {
	case missing > 0:
		return text.Count(missing, "file") + " that the spec refers to " +
			text.Pick(missing, "is missing. Drop it", "are missing. Drop them") + " here, or the spec’s whole folder."
	case incomplete != nil:
		return ui.Capitalised(text.SafeLine(incomplete.Error())) + ". The notes say why. Mend that, and add the files again."
	case p.Plan.IsAnotherAPI() && p.Plan.Exposed() == 0:
		return "This spec has no operation of the last deploy, so no tool is left. If it is another API, press “Forget the last deploy”."
	}
	return ""
}

// matches lists the operations that have every word of the filter, by index.
func (p specPage) matches() (found []int) {
	wanted := strings.Fields(strings.ToLower(p.Filter))
next:
	for i, t := range p.Plan.Tools {
		for _, word := range wanted {
			if !strings.Contains(strings.ToLower(t.Key+" "+t.ID+" "+p.Plans[0].Tools[i].Name+" "+p.Plans[1].Tools[i].Name), word) {
				continue next
			}
		}
		found = append(found, i)
	}
	return found
}

// matching lists the keys of the operations that the filter lets through, on every page.
func (p specPage) matching() (keys []string) {
	for _, i := range p.matches() {
		keys = append(keys, p.Plan.Tools[i].Key)
	}
	return keys
}

const operationsPerPage = 50

// An operationList is one page of the operations that match.
type operationList struct {
	shown        []int
	first, total int
}

func (p specPage) list() operationList {
	all := p.matches()
	first := max(0, min(p.First, len(all)-1))
	return operationList{all[first:min(first+operationsPerPage, len(all))], first, len(all)}
}

func (l operationList) position() string {
	if l.total == 0 {
		return "No operation matches."
	}
	return text.Number(l.first+1) + " to " + text.Number(l.first+len(l.shown)) + " of " + text.Number(l.total)
}

// label is a user's text, at a length that a table can hold.
func label(value string) string { return text.SafeLine(text.Clip(value, 200)) }

func (p specPage) title() string {
	return label(strings.TrimSpace(cmp.Or(p.Plan.Spec.Title, p.Plan.Spec.ServerName) + " " + p.Plan.Spec.Version))
}

// server names the first operation's URL, which is nearly always that of all.
func (p specPage) server() string {
	if len(p.Plan.Tools) == 0 {
		return ""
	}
	return "Its URL is “" + label(p.Plan.URL(p.Plan.Tools[0])) + "” unless its row says otherwise."
}

func (p specPage) remark(t *openapi.Tool) string {
	url := p.Plan.URL(t)
	return strings.TrimSpace(ui.When(url != p.Plan.URL(p.Plan.Tools[0]), label(url)) + ui.When(t.Cut, " (schema cut)"))
}

func (p specPage) naming() ui.Control {
	return ui.Control{Name: "naming", Action: "spec-set", Label: "Naming", Value: string(p.Plan.Naming), Options: []ui.Option{
		{Value: string(openapi.ByID), Label: "From the id", Help: "Easier for a model to read. If an id changes, its tool is renamed."},
		{Value: string(openapi.ByPath), Label: "From the path", Help: "Needs no ids. Use it if they are missing, or often change."},
	}, Help: "Choose before agents connect. A later change renames their tools."}
}

func (p specPage) followSource() ui.Control {
	return ui.Control{
		Name: "follow-source", Action: "spec-set", Label: "Follow source", Value: text.OnOff(p.Plan.FollowSource),
		Help: "When this is on, each new operation in the spec becomes a tool. Leave it off to choose the tools yourself.",
	}
}

func (p specPage) acceptRenames() ui.Control {
	return ui.Control{
		Name: "accept-renames", Action: "spec-set", Label: "Accept the renames", Value: text.OnOff(p.Accepted),
		Help: "Agents that know an old name will not find it, and no error will say why. Accept that before you scan, download or deploy.",
	}
}

var changeTones = map[string]ui.Tone{"renamed": ui.Bad, "removed": ui.Bad, "added": ui.Good, "moved": ui.Warn}

// maxChangesShown is for each kind. The command lists them all.
const maxChangesShown = 200

// standing says in a word or two what the deploy does to a tool.
func (p specPage) standing(t *openapi.Tool) (string, ui.Tone) {
	switch {
	case p.Plan.Earlier == nil:
	case t.Renamed():
		return "renamed", ui.Bad
	case t.Added():
		return "added", ui.Good
	case t.Was == nil:
		return "new", ui.Warn
	case t.Was.Selected && !t.Exposed:
		return "removed", ui.Bad
	}
	return "", ""
}
