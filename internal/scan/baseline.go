package scan

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// A Baseline is an earlier scan, against which changes and new findings show.
type Baseline struct {
	keys     []string
	names    map[string][]string // by key
	fields   map[sim.Ref]map[string]string
	versions map[version]bool
	// holders lists, in ascending order, the findings that have each member.
	holders    map[member][]int
	severities []Severity // by finding
}

type version struct {
	sim.Ref
	sha256 string
}

// A member is a tool that a finding with some code covers, or a server, which has no Tool.
type member struct {
	code string
	sim.Ref
}

// ReadBaseline reads a toolmerge-scan/1 file. An error names the line, the column and the cause.
func ReadBaseline(data []byte) (*Baseline, error) {
	const maxDepth = 32
	root, err := jsondoc.Parse(data, maxDepth)
	if err != nil {
		return nil, err
	}
	b := &Baseline{names: map[string][]string{}, fields: map[sim.Ref]map[string]string{}, versions: map[version]bool{}, holders: map[member][]int{}}
	if scanFormat.Check(root) {
		o := root.Object()
		for _, server := range o.Need("servers").List() {
			b.readServer(server.Object())
		}
		for _, finding := range o.Need("findings").List() {
			b.readFinding(finding.Object())
		}
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Baseline) readServer(o jsondoc.Object) {
	key := o.Need("key").Text()
	if _, taken := b.names[key]; taken {
		o.Get("key").Fail("%q is used twice; a scan report has each key once", text.Clip(key, 80))
	}
	b.keys, b.names[key] = append(b.keys, key), nil
	for _, item := range o.Need("tools").List() {
		tool := item.Object()
		r := sim.Ref{Server: key, Tool: tool.Need("name").Text()}
		b.versions[version{r, tool.Need("sha256").Text()}] = true
		if _, repeated := b.fields[r]; repeated {
			continue
		}
		b.names[key], b.fields[r] = append(b.names[key], r.Tool), map[string]string{}
		fields := tool.Need("fields").Object()
		for _, field := range fields.Keys {
			b.fields[r][field] = fields.Get(field).Text()
		}
	}
}

func (b *Baseline) readFinding(o jsondoc.Object) {
	f := Finding{Check: Check{Code: o.Need("code").Text(), Severity: Severity(o.Need("severity").Text())}}
	o.Get("severity").Check(text.OneOf("severity", f.Severity, severities))
	for _, item := range o.Get("tools").List() {
		tool := item.Object()
		f.Tools = append(f.Tools, sim.Ref{Server: tool.Need("server").Text(), Tool: tool.Need("tool").Text()})
	}
	f.Servers = convert(o.Get("servers").List(), jsondoc.Node.Text)
	for _, m := range f.members() {
		b.holders[m] = append(b.holders[m], len(b.severities))
	}
	b.severities = append(b.severities, f.Severity)
}

// members is what identifies a finding from one scan to the next. Its wording is no part of that.
func (f *Finding) members() []member {
	if f.Code == overBudget.Code { // its tools are only examples
		return []member{{code: f.Code}}
	}
	members := convert(f.Tools, func(r sim.Ref) member { return member{f.Code, r} })
	for _, server := range f.Servers {
		members = append(members, member{f.Code, sim.Ref{Server: server}})
	}
	return members
}

// has reports whether one earlier finding, at least as grave, covered all that f
// covers. So a group that shrinks is known, and one that gains a member is new.
func (b *Baseline) has(f *Finding) bool {
	// A tool that had changed before the baseline was saved has now changed again.
	if b == nil || f.Code == added.Code || f.Code == removed.Code || f.Code == redefined.Code {
		return false
	}
	members := f.members()
	return slices.ContainsFunc(b.holders[members[0]], func(earlier int) bool {
		return b.severities[earlier].rank() <= f.Severity.rank() && !slices.ContainsFunc(members, func(m member) bool {
			_, held := slices.BinarySearch(b.holders[m], earlier)
			return !held
		})
	})
}
