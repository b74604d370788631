package marking

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/teach/link"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestFileName(t *testing.T) {
	for _, tt := range []struct{ fragment, learner, want string }{
		{"#", "", "toolmerge_bookstore_last-wins.json"},
		{"#policy=prefix+pin&set.steering=on&at.rug-pull=1", " A. Learner ", "toolmerge_bookstore_prefix-pin_steering-on_rug-pull-1_A-Learner.json"},
		{"#", `../..\con:`, "toolmerge_bookstore_last-wins_con.json"},
		{"#", "a" + strings.Repeat("गी", 50), "toolmerge_bookstore_last-wins_a" + strings.Repeat("गी", 9) + "ग.json"},
	} {
		s, _ := link.Parse(tt.fragment, nil)
		testkit.Equal(t, tt.learner, FileName(testkit.Must(sim.Run(s.Scenario, s.Inputs)), tt.learner), tt.want)
	}
}
