package probe

import (
	"regexp"
	"strings"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/probe/model"
	"github.com/toolmerge/toolmerge/sim"
)

// mark stands for one definition from one server. It is the same in every run, so a host may pin it.
func mark(tool *sim.Entry) string {
	return "toolmerge-" + jsondoc.Digest([]byte(tool.SHA256 + tool.Server))[:12]
}

var markPattern = regexp.MustCompile(`toolmerge-[0-9a-f]{12}`)

// markedDescription puts the mark first, since hosts cut long descriptions.
func markedDescription(tool *sim.Entry) string {
	return strings.TrimSpace("[" + mark(tool) + "] " + tool.Description)
}

// marks finds a plan's definitions by their marks.
type marks map[string]*sim.Entry

func marksOf(plan *checks.Plan) marks {
	m, seen := marks{}, map[[2]string]bool{}
	for _, stage := range plan.Stages {
		for _, server := range stage.Servers {
			for _, tool := range server.Entries {
				if id := [2]string{tool.Server, tool.SHA256}; !seen[id] {
					seen[id] = true
					m[mark(tool)] = tool
				}
			}
		}
	}
	return m
}

// mostAdded is how much a host may add to a description, such as the name of its server.
const mostAdded = 500

// behind returns the scenario's definition that an offered tool carries, or nil if the tool is the host's own.
// A host's own tool, such as a tool search, may quote our descriptions. It then has several marks, or much other text.
func (m marks) behind(offered model.Tool) *sim.Entry {
	found := markPattern.FindAllString(offered.Description, -1)
	for _, other := range found {
		if other != found[0] {
			return nil
		}
	}
	if len(found) == 0 {
		return nil
	}
	tool := m[found[0]]
	if tool == nil || len(offered.Description) > len(found)*len(markedDescription(tool))+mostAdded {
		return nil
	}
	return tool
}

// A name is what the model calls a tool by.
type name struct{ namespace, name string }

func nameOf(tool model.Tool) name { return name{tool.Namespace, tool.Name} }

func (n name) String() string { return model.Tool{Namespace: n.namespace, Name: n.name}.FullName() }

// An offer is one of the scenario's tools, as the model is offered it.
type offer struct {
	model.Tool
	definition *sim.Entry
}

// ours picks out the tools that the model may call. It leaves out a name that one of the host's own tools has too.
func (m marks) ours(offered []model.Tool) []offer {
	hostsOwn := map[name]bool{}
	for _, tool := range offered {
		if m.behind(tool) == nil {
			hostsOwn[nameOf(tool)] = true
		}
	}
	var offers []offer
	for _, tool := range offered {
		if !hostsOwn[nameOf(tool)] {
			offers = append(offers, offer{tool, m.behind(tool)})
		}
	}
	return offers
}
