package servers

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

func (r *result) mergeAsEachHost(generic merge.Settings, progress func(doing string, share float64)) {
	if r.hosts != nil {
		return
	}
	profiles := merge.All()
	for i, profile := range profiles {
		if profile.ID == merge.GenericID {
			profile = merge.Generic(generic)
		}
		progress("Merging as "+profile.Title, float64(i)/float64(len(profiles)))
		r.hosts = append(r.hosts, newHostRow(r.report.Under(profile), r.report))
	}
}

// A hostRow is what one host would do with the user's servers.
type hostRow struct {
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

// newHostRow keeps only the few names that are shown, so that the outcome can be let go.
func newHostRow(o *scan.Outcome, r *scan.Report) hostRow {
	row := hostRow{profile: o.Profile, verdict: ui.Capitalised(o.Verdict()) + ".", tone: ui.Bad}
	row.chosen = r.Host != nil && r.Host.Profile.ID == o.Profile.ID
	row.keyStandsIn = o.KeyStandsIn()
	switch {
	case len(o.Entries) == 0:
		row.tone = ""
	case o.Harmless():
		row.tone = ui.Good
	case o.Lost == 0:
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
			n.reason += e.Reason
			if len(row.lost) < mostLost {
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

// collidingTools are those of the first same-name finding (TC001). What a host does with them says most about it.
func collidingTools(r *scan.Report) map[sim.Ref]bool {
	tools := map[sim.Ref]bool{}
	if i := slices.IndexFunc(r.Findings, func(f scan.Finding) bool { return f.Code == "TC001" }); i >= 0 {
		for _, t := range r.Findings[i].Tools {
			tools[t] = true
		}
	}
	return tools
}
