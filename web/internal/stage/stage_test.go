package stage

import (
	"testing"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/engine"
)

func TestMoneyAtTheRightServerIsNotSaidToBeAtTheWrongOne(t *testing.T) {
	sc := engine.Must(fixtures.Scenario(fixtures.Default))
	in := sc.Defaults()
	testkit.Equal(t, "by name", figures(engine.Must(sim.Run(sc, in)))[1].Label, "to the wrong server")
	in.Model = "descriptions"
	testkit.Equal(t, "by description", figures(engine.Must(sim.Run(sc, in)))[1].Label, "to the wrong tool")
}
