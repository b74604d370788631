package scan

import (
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// MaxBaselineBytes is more than the report of the largest scan takes. No larger one is written or read.
const MaxBaselineBytes = 2_000_000_000

// A Baseline is an earlier scan, against which changes and new findings show.
type Baseline struct {
	host         string
	hostSettings map[string]string
	options      optionsJSON
	// toolsOf counts the names of each server. toolCount and tokens are the totals of the summary.
	toolsOf           map[string]int
	toolCount, tokens int
	// holders has the tools that each of the model's names led to, under the host.
	holders  map[string][]sim.Ref
	tools    map[sim.Ref]*savedTool
	order    []sim.Ref
	findings findingIndex
}

type savedTool struct {
	description string
	// fields has the hash of each, and sorted that of a schema with its sets in order.
	fields, sorted map[string]string
	tokens         int
	// versions has more than one hash if the server listed the name more than once.
	versions map[string]bool
}

// ReadBaseline reads a toolmerge-scan/1 file. An error names the line, the column and the cause.
func ReadBaseline(data []byte) (*Baseline, error) {
	const maxDepth = 32
	root, err := jsondoc.Parse(data, maxDepth)
	if err != nil {
		return nil, err
	}
	b := &Baseline{toolsOf: map[string]int{}, holders: map[string][]sim.Ref{}, tools: map[sim.Ref]*savedTool{}}
	if scanFormat.Check(root) {
		o := root.Object()
		b.readSetup(o)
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

func (b *Baseline) readSetup(o jsondoc.Object) {
	host, options := o.Get("host").Object(), o.Get("options").Object()
	b.host, b.hostSettings = host.Get("id").Text(), texts(host.Get("settings"))
	b.options.Budget, _ = strconv.Atoi(options.Get("budget").Number())
	b.options.Similarity, _ = strconv.ParseFloat(options.Get("similarity").Number(), 64)
	b.options.Ignore = convert(options.Get("ignore").List(), jsondoc.Node.Text)
	summary := o.Get("summary").Object()
	b.toolCount, _ = strconv.Atoi(summary.Get("tools").Number())
	b.tokens, _ = strconv.Atoi(summary.Get("tokens").Number())
	for _, item := range host.Get("visible").List() {
		entry := item.Object()
		name := entry.Get("name").Text()
		if !entry.Get("uncertain").Bool() {
			b.holders[name] = append(b.holders[name], sim.Ref{Server: entry.Get("server").Text(), Tool: entry.Get("tool").Text()})
		}
	}
}

func texts(n jsondoc.Node) map[string]string {
	o := n.Object()
	values := make(map[string]string, len(o.Keys))
	for _, key := range o.Keys {
		values[key] = o.Get(key).Text()
	}
	return values
}

func (b *Baseline) readServer(o jsondoc.Object) {
	key := o.Need("key").Text()
	if _, seen := b.toolsOf[key]; seen {
		o.Get("key").Fail("%q is used twice; a scan report has each key once", text.Clip(key, 80))
	}
	b.toolsOf[key] = 0
	for _, item := range o.Need("tools").List() {
		tool := item.Object()
		r, hash := sim.Ref{Server: key, Tool: tool.Need("name").Text()}, tool.Need("sha256").Text()
		if b.tools[r] == nil {
			b.order = append(b.order, r)
			b.toolsOf[key]++
			b.tools[r] = &savedTool{
				description: tool.Get("description").Text(), fields: texts(tool.Need("fields")), sorted: texts(tool.Get("sortedFields")),
				versions: map[string]bool{},
			}
			b.tools[r].tokens, _ = strconv.Atoi(tool.Get("tokens").Number())
		}
		b.tools[r].versions[hash] = true
	}
}

// readFinding leaves out one that was suppressed, so that it comes back when its suppression goes.
func (b *Baseline) readFinding(o jsondoc.Object) {
	f := Finding{Check: Check{Code: o.Need("code").Text(), Severity: Severity(o.Need("severity").Text())}}
	o.Get("severity").Check(text.OneOf("severity", f.Severity, severities))
	for _, item := range o.Get("tools").List() {
		tool := item.Object()
		f.Tools = append(f.Tools, sim.Ref{Server: tool.Need("server").Text(), Tool: tool.Need("tool").Text()})
	}
	f.Servers = convert(o.Get("servers").List(), jsondoc.Node.Text)
	if !o.Get("suppressed").Given() {
		b.findings.add(f.Members(), f.Severity)
	}
}

func (b *Baseline) has(f *Finding) bool {
	// A baseline never excuses these. They report a change since the baseline, or a fault in the present settings.
	if b == nil || f.is(added, removed, redefined, movedName, replacedTools, idleSuppression) {
		return false
	}
	return !f.hasGrown && b.findings.covers(f.Members(), f.Severity)
}

// A findingIndex holds the findings of an earlier scan.
type findingIndex struct {
	// holders lists, in ascending order, the findings that have each member.
	holders    map[Member][]int
	severities []Severity // by finding
}

func (x *findingIndex) add(members []Member, severity Severity) {
	if x.holders == nil {
		x.holders = map[Member][]int{}
	}
	for _, m := range members {
		x.holders[m] = append(x.holders[m], len(x.severities))
	}
	x.severities = append(x.severities, severity)
}

// covers reports whether one finding, at least as grave, had all the members.
// So a group that shrinks is known, and one that gains a member is new.
func (x *findingIndex) covers(members []Member, severity Severity) bool {
	return slices.ContainsFunc(x.holders[members[0]], func(earlier int) bool {
		return x.severities[earlier].rank() <= severity.rank() && !slices.ContainsFunc(members, func(m Member) bool {
			_, held := slices.BinarySearch(x.holders[m], earlier)
			return !held
		})
	})
}
