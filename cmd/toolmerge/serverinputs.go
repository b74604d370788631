package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/sim"
)

// serverFlags are those of run's flags that say what the servers do. A real host decides the rest.
var serverFlags = []string{"scenario", "order", "set", "at", "move"}

// serverInputs gives a command only the serverFlags. They belong to a hidden command that has all of run's flags,
// so they are read exactly as run reads them.
type serverInputs struct {
	cmd *cobra.Command
	all *inputFlags
}

func addServerInputs(cmd *cobra.Command) *serverInputs {
	s := &serverInputs{cmd: cmd, all: addInputs(&cobra.Command{})}
	for _, name := range serverFlags {
		cmd.Flags().AddFlag(s.all.cmd.Flag(name))
	}
	return s
}

func (s *serverInputs) firstGiven() string {
	for _, name := range serverFlags {
		if s.cmd.Flag(name).Changed {
			return name
		}
	}
	return ""
}

func (s *serverInputs) resolve() (*sim.Scenario, sim.Inputs, error) {
	s.all.cmd.SetIn(s.cmd.InOrStdin())
	s.all.cmd.SetErr(s.cmd.ErrOrStderr())
	sc, settings, err := s.all.resolve()
	if err != nil {
		return nil, sim.Inputs{}, err
	}
	in, err := sc.Apply(sc.Defaults(), settings...)
	for _, move := range in.Moves {
		if move.Kind.ByOperator() {
			return nil, in, fmt.Errorf("--move: %s is done in the host, and %s plays only the servers", move.Kind, s.cmd.Name())
		}
	}
	return sc, in, err
}
