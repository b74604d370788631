package scan

import (
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// checkRulesOfConfigs gives each rule that matches nothing a finding. The rule's name stands as that finding's tool.
func (s *scan) checkRulesOfConfigs() {
	for _, m := range s.set.Idle {
		what := say("no tool")
		switch {
		case m.IsKey:
			what = say("no server")
		case m.Server != "":
			what = say("no tool of {}", Key(m.Server))
		}
		// A rule may have arguments, which may be secret.
		name := m.WithoutArguments()
		f := s.add(idleRule, nil, "{} matches {}. It is on line {} of {}.", Name(name), what, m.Line(), config.BaseName(m.Config.Name))
		f.Tools, f.Rule = []sim.Ref{{Server: m.Server, Tool: name}}, m
		if m.On {
			f.Advice = "Correct the name, or remove it. If the tool was renamed, the model no longer gets it."
		}
		if m.Meant != "" {
			f.Details = []text.Sentence{say("To turn off all the tools of that server, write {}.", Name(m.Meant))}
		}
	}
}
