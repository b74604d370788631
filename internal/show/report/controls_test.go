package report

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestEachSettingHasItsControl(t *testing.T) {
	sc := testkit.Must(fixtures.Scenario("one-server"))
	var common, own []string
	for _, c := range CommonControls {
		common = append(common, c.Name)
	}
	for _, s := range sc.Settings(sim.Inputs{}) {
		if !strings.HasPrefix(s.Name, "set.") && !strings.HasPrefix(s.Name, "at.") {
			own = append(own, s.Name)
		}
	}
	testkit.Equal(t, "common inputs", common, own)

	for _, c := range Controls(testkit.Must(fixtures.Scenario("bookstore")), sim.Inputs{}) {
		var values []string
		for _, o := range c.Options {
			values = append(values, o.Value)
		}
		testkit.Equal(t, c.Name, []any{values, c.Value, c.Title != ""}, []any{sim.Choices(c.Name), c.Default, true})
	}
}
