package scan_test

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestEachHostIsJudgedWithTheAppToolsThatItOffers(t *testing.T) {
	const forApp = `{"name":"poll","inputSchema":{"type":"object","properties":{}},"_meta":{"ui":{"visibility":["app"]}}}`
	set := servers("a: one; "+forApp+"; "+forApp, "b: two")
	for _, chosen := range append([]*merge.Profile{nil}, merge.All()...) {
		r := scanned(set, func(o *scan.Options) { o.Host = chosen })
		for _, other := range merge.All() {
			want := 4
			if other.HidesAppTools {
				want = 2
			}
			testkit.Equal(t, "tools under "+other.ID, len(r.Under(other).Entries), want)
		}
	}
	warned := scan.Keep(scanned(set).Findings, func(f scan.Finding) bool { return f.Code == "TM011" })[0]
	for _, host := range merge.All() {
		if host.HidesAppTools && strings.Contains(warned.Message.String(), " "+host.ID+",") {
			t.Errorf("%s never offers the tools that collide: %s", host.ID, warned.Message)
		}
	}
}
