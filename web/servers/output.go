package servers

import (
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/render"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// simulate hands a scenario to the lab's module.
func (v *scanView) simulate(loop.Request) {
	host := v.result.plan.Host
	scenario, err := scan.Scenario(v.result.set, host)
	if err != nil {
		v.core.Tell(ui.Bad, "Nothing was simulated: "+err.Error()+".")
		return
	}
	v.toLab("simulate", loop.Encode(scan.Inputs(host)), v.core.Browser.Hold(scenario))
}

var formats = map[string]struct{ name, extension string }{
	"text": {"Text", "txt"}, "json": {"JSON", "json"}, "markdown": {"Markdown", "md"}, "html": {"HTML", "html"}, "sarif": {"SARIF", "sarif"},
}

// download takes "scan FORMAT" or "aliases FORMAT".
func (v *scanView) download(r loop.Request) {
	kind, format, _ := strings.Cut(r.Value, " ")
	write := func(format string) []byte { return render.Report(v.result.report, format) }
	if kind == "aliases" {
		write = func(format string) []byte { return render.Plan(v.result.plan, format) }
	}
	v.core.Download("toolmerge_"+kind+"."+formats[format].extension, write(format))
}

func (v *scanView) copy(r loop.Request) {
	v.core.Do(loop.Effect{Kind: "copy", Value: r.Value})
	v.core.Tell(ui.Good, "Copied.")
}

func (v *scanView) copyFailed(r loop.Request) {
	v.core.Notices = []ui.Notice{{Tone: ui.Warn, Text: "The browser would not copy the text. Copy it from here.", Link: r.Value}}
}
