package scan

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A flaw is a fault in the schema of one tool.
type flaw struct {
	merge.Fault
	tool int
}

// allFlaws lists the faults of every schema. A missing schema counts only in a server's captured reply, or beside tools
// that have theirs. It is normal in a hand-made list of names, and for a provider's own tool in a request.
func (v *inventory) allFlaws() []flaw {
	if v.flaws != nil {
		return v.flaws
	}
	v.flaws = []flaw{}
	needsSchemas := make([]bool, len(v.servers))
	for _, t := range v.tools {
		server := v.servers[t.server]
		needsSchemas[t.server] = needsSchemas[t.server] || server.Revision != "" || t.Get("inputSchema") != nil && !server.Merged
	}
	for i, t := range v.tools {
		if t.Get("inputSchema") != nil || needsSchemas[t.server] {
			for _, fault := range v.faultsOf(t.Tool, v.servers[t.server]) {
				v.flaws = append(v.flaws, flaw{fault, i})
			}
		}
	}
	return v.flaws
}

func (v *inventory) faultsOf(t *tool.Tool, server *catalog.Server) []merge.Fault {
	faults, known := v.faults[t.SHA256]
	if !known {
		faults = merge.Faults(t.Get("inputSchema"), t.Get("outputSchema"))
		v.faults[t.SHA256] = faults
	}
	if server.Revision == catalog.StatelessRevision { // which allows any output
		return filter(faults, func(f merge.Fault) bool { return f.Flaw != merge.OutputNotObject })
	}
	return faults
}

// effect is what a host is known to do about a flaw.
func (v *inventory) effect(host *merge.Profile, f flaw) merge.Effect {
	if host == nil || v.servers[v.tools[f.tool].server].Merged {
		return ""
	}
	return host.EffectOf(f.Fault)
}

func (s *scan) checkSchemas() {
	checkFor := func(f flaw) Check {
		if f.Flaw == merge.NoSchema || f.Flaw == merge.NotObject {
			return notAnObject
		}
		return refusedSchema
	}
	for _, group := range partition(s.allFlaws(), func(f flaw) string {
		return string(f.Flaw) + string(s.effect(s.Host, f)) + "\x00" + s.keyOf(f.tool) + s.suppressionOf(checkFor(f), f.tool)
	}) {
		s.addFlaws(checkFor(group[0]), group)
	}
}

// addFlaws takes flaws of one kind, on one server.
func (s *scan) addFlaws(check Check, group []flaw) {
	rule := merge.SchemaRules[slices.IndexFunc(merge.SchemaRules, func(r merge.SchemaRule) bool { return r.Flaw == group[0].Flaw })]
	effect := s.effect(s.Host, group[0])
	refusers := s.refusers(rule)
	isElsewhere := rule.OnlyUnder != "" && (s.Host == nil || s.Host.ID != rule.OnlyUnder)
	if isElsewhere || effect == merge.Repairs || effect == "" && refusers == nil && check != notAnObject {
		return
	}
	tools := slices.Compact(convert(group, func(f flaw) int { return f.tool }))
	f := s.add(check, tools, "{} {} {}.", s.list(tools), text.Pick(len(tools), "has", "have"), string(rule.Flaw))
	placed := filter(group, func(f flaw) bool { return f.Path != "" })
	f.Details = details(placed, func(f flaw) text.Sentence { return say("In {}, at {}.", Name(s.nameOf(f.tool)), Name(f.Path)) })
	if check == notAnObject {
		refusers = []text.Sentence{prose(`MCP requires an inputSchema with "type": "object". ` +
			`Without one, the TypeScript SDK rejects the server's whole list.`)}
	}
	f.Details = append(f.Details, refusers...)
	switch {
	case effect != "":
		f.Severity, f.Message = Error, say("{} So {} {}.", f.Message, s.Host.ID, string(effect))
		if effect == merge.DropsServer || effect == merge.FailsLoad {
			f.Advice = "Only the server's author can fix this, so report it. Turning the tool off does not help: the host reads the list first."
		}
	case check == notAnObject && s.servers[s.tools[tools[0]].server].Revision != "":
		f.Severity = Warning // a server really sent this; it is not a hand-made list
	case rule.Minor:
		f.Severity, f.Harmless = Note, true
	}
}

// refusers says who refuses a flaw. With a host, it leaves out those that the host does not use.
func (s *scan) refusers(rule merge.SchemaRule) (sentences []text.Sentence) {
	providers := filter(rule.Refusers, func(owner string) bool { return owner != merge.TypeScriptSDK && s.mattersToHost(owner) })
	switch {
	case providers != nil && rule.Minor:
		sentences = append(sentences, say("Some versions of {} are reported to refuse this.", text.List(providers)))
	case providers != nil:
		verb := text.Pick(len(providers), "refuses", "refuse")
		sentences = append(sentences, say("{} {} a whole request that has this.", text.List(providers), verb))
	}
	if s.Host != nil && s.Host.ID != merge.GenericID {
		return sentences
	}
	if slices.Contains(rule.Refusers, merge.TypeScriptSDK) {
		sentences = append(sentences, prose("The TypeScript SDK rejects the server's whole list."))
	}
	hosts := filter(merge.All(), func(p *merge.Profile) bool { return p.Schemas[rule.Flaw].Refuses() })
	for _, alike := range partition(hosts, func(p *merge.Profile) string { return string(p.Schemas[rule.Flaw]) }) {
		ids := convert(alike, func(p *merge.Profile) string { return p.ID })
		sentences = append(sentences, say("Under {}, the host {}.", text.List(ids), string(alike[0].Schemas[rule.Flaw])))
	}
	return sentences
}
