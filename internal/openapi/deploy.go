package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Plan is what deploying a spec would give.
type Plan struct {
	Spec *Spec
	Settings
	// Earlier is nil for a first deploy.
	Earlier *State
	// Tools has every operation, exposed or not, in the document's order.
	Tools []*Tool
	// Gone holds the earlier operations that the spec no longer shows.
	Gone []Record
}

// A Tool is an operation with its name.
type Tool struct {
	*Operation
	Name    string
	Exposed bool
	// Was is the operation in the earlier deployment, or nil if it is new.
	Was *Record
}

// Added reports whether the tool is exposed, and was not.
func (t *Tool) Added() bool { return t.Exposed && !t.wasExposed() }

// Renamed reports whether agents knew the tool by another name.
func (t *Tool) Renamed() bool { return t.Exposed && t.wasExposed() && t.Name != t.Was.Name }

func (t *Tool) wasExposed() bool { return t.Was != nil && t.Was.Selected }

// Deploy names the operations, and exposes all of them on a first deploy, or
// those that the earlier one and the settings call for. A caller may then change
// any tool's Exposed: no name depends on it.
func (s *Spec) Deploy(earlier *State, settings Settings) *Plan {
	p := &Plan{Spec: s, Settings: settings, Earlier: earlier}
	for _, op := range s.Operations {
		p.Tools = append(p.Tools, &Tool{Operation: op})
	}
	if earlier != nil {
		p.recognise()
	}
	for _, t := range p.Tools {
		t.Exposed = t.wasExposed() || t.Was == nil && (earlier == nil || settings.FollowSource)
	}
	p.name()
	return p
}

// recognise finds each operation in the earlier deployment: by its method and
// path, else by a path that differs only in its parameters' names, else by its id.
func (p *Plan) recognise() {
	left := slices.Clone(p.Earlier.Records)
	for _, identity := range []func(key, id string) string{
		func(key, _ string) string { return key },
		func(key, _ string) string { return withoutParameterNames(key) },
		func(_, id string) string { return id },
	} {
		tools, records := map[string][]*Tool{}, map[string]int{}
		for _, t := range p.Tools {
			if t.Was == nil {
				id := identity(t.Key, t.ID)
				tools[id] = append(tools[id], t)
			}
		}
		for _, r := range left {
			records[identity(r.Key, r.ID)]++
		}
		left = slices.DeleteFunc(left, func(r Record) bool {
			id := identity(r.Key, r.ID)
			sure := id != "" && records[id] == 1 && len(tools[id]) == 1
			if sure {
				tools[id][0].Was = &r
			}
			return sure
		})
	}
	p.Gone = left
}

func withoutParameterNames(key string) string {
	var shape strings.Builder
	for piece := range strings.SplitAfterSeq(key, "}") {
		before, _, isParameter := strings.Cut(piece, "{")
		shape.WriteString(before)
		if isParameter {
			shape.WriteString("{}")
		}
	}
	return shape.String()
}

// name goes by seniority. A name that still fits its operation is kept, hash
// and all. Known operations choose next. Newcomers choose last, and get no name
// under which an agent may still be calling something else.
func (p *Plan) name() {
	taken := make(map[string]bool, len(p.Tools))
	for _, r := range p.Gone {
		taken[r.Name] = r.Selected || p.isUnread(r)
	}
	var known, newcomers []*Tool
	for _, t := range p.Tools {
		switch {
		case t.Was == nil:
			newcomers = append(newcomers, t)
		case len(t.Was.Name) <= maxName && stillFits(t.Was.Name, t.wanted(p.Naming)):
			t.Name, taken[t.Was.Name] = t.Was.Name, true
		default:
			known = append(known, t)
		}
	}
	nameAll(known, p.Naming, taken)
	for _, t := range known {
		taken[t.Was.Name] = taken[t.Was.Name] || t.Was.Selected
	}
	nameAll(newcomers, p.Naming, taken)
}

// isUnread reports whether an operation may only seem gone, behind a $ref that was not followed.
func (p *Plan) isUnread(r Record) bool {
	return p.Spec.unread[pathOf(r.Key)] || p.Spec.unread[everyPath]
}

// Choose exposes some operations, and then leaves some out. On a first deploy,
// those that it exposes are the only ones.
func (p *Plan) Choose(selects, deselects []string) error {
	if p.Earlier == nil && len(selects) > 0 {
		for _, t := range p.Tools {
			t.Exposed = false
		}
	}
	for i, selector := range slices.Concat(selects, deselects) {
		found, err := p.find(selector)
		if err != nil {
			return err
		}
		for _, t := range found {
			t.Exposed = i < len(selects)
		}
	}
	return nil
}

// find lists the operations that an operationId, or a method and a path, names.
func (p *Plan) find(selector string) ([]*Tool, error) {
	method, path, _ := strings.Cut(strings.TrimSpace(selector), " ")
	path = strings.TrimSpace(path)
	var found []*Tool
	for _, t := range p.Tools {
		if t.Key == method+" "+path || t.Key == strings.ToUpper(method)+" "+path || t.ID == selector && selector != "" {
			found = append(found, t)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	var valid []string
	for _, t := range p.Tools {
		valid = append(valid, t.Key)
		if t.ID != "" {
			valid = append(valid, t.ID)
		}
	}
	hint := `give an operationId, or a method and a path such as "GET /pets"`
	if near, ok := text.Nearest(selector, valid, 2); ok {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	return nil, fmt.Errorf("the spec has no operation %q; %s", text.Clip(selector, 80), hint)
}

// State is what the next deploy needs to know of this one.
func (p *Plan) State() *State {
	s := &State{Settings: p.Settings}
	for _, t := range p.Tools {
		s.Records = append(s.Records, Record{t.Key, t.ID, t.Name, t.Exposed})
	}
	// A missing file must not make the state forget what was selected, or left out on purpose.
	for _, r := range p.Gone {
		if p.isUnread(r) {
			s.Records = append(s.Records, r)
		}
	}
	return s
}
