package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/show/figure"
	"github.com/toolmerge/toolmerge/internal/show/grid"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web"
)

// figureFlags say what to draw.
type figureFlags struct {
	cmd  *cobra.Command
	at   link.Position
	grid bool
	out  string
}

func newFigure() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "figure --out FILE.svg | FILE.html",
		Short: "Draw a step or the grid as SVG, or record a run as one HTML file",
		Long: `Draw the lab's picture for a slide or an article.

A name that ends in .svg gets one step with its caption, or the grid of policies
against threats. With no step, it shows the whole run.

A name that ends in .html gets a recording of the run. It plays and steps in any
browser, and needs no other file and no network.`,
		Example: `  toolmerge figure --call 3 --out call-3.svg
  toolmerge figure --grid --out grid.svg
  toolmerge figure --policy prefix --set steering=on --out steering.html`,
		Args: flagsOnly,
	}
	inputs, f, flags := addInputs(cmd), &figureFlags{cmd: cmd}, cmd.Flags()
	flags.IntVar(&f.at.Step, "step", 0, "draw step `N` of the trace")
	flags.IntVar(&f.at.Call, "call", 0, "draw call `N`")
	flags.StringVar(&f.at.Event, "event", "", "draw the event with this `ID`; the Nth move is move.N")
	flags.BoolVar(&f.grid, "grid", false, "draw the grid of policies against threats")
	flags.StringVar(&f.out, "out", "", "write this `FILE`, which ends in .svg or .html; - writes SVG to standard output")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := f.check(); err != nil {
			return err
		}
		sc, settings, err := inputs.resolve()
		if err != nil {
			return err
		}
		in, err := sc.Apply(sc.Defaults(), settings...)
		if err != nil {
			return err
		}
		data, err := f.draw(sc, in)
		if err != nil {
			return err
		}
		if f.out == "-" {
			_, err = cmd.OutOrStdout().Write(data)
		} else if err = replaceFile(f.out, data, figureFile); err == nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", text.SafeLine(f.out))
		}
		return err
	}
	return cmd
}

func (f *figureFlags) ends(extension string) bool {
	return strings.EqualFold(filepath.Ext(f.out), extension)
}

func (f *figureFlags) records() bool { return f.ends(".html") || f.ends(".htm") }

func (f *figureFlags) check() error {
	var chosen []string
	for _, name := range []string{"step", "call", "event", "grid"} {
		if flag := f.cmd.Flag(name); flag.Changed && (name != "grid" || f.grid) {
			chosen = append(chosen, "--"+name)
		}
	}
	switch {
	case f.out == "":
		return errors.New("name the file to write with --out FILE.svg or --out FILE.html")
	case !f.records() && !f.ends(".svg") && f.out != "-":
		return fmt.Errorf("--out %s: the name must end in .svg or .html; the page makes PNG files, under Share", f.out)
	case len(chosen) > 1:
		return fmt.Errorf("%s each choose what to draw; give only one", text.List(chosen))
	case len(chosen) == 0:
	case f.records():
		return fmt.Errorf("a recording holds the whole run; leave out %s, or write a file that ends in .svg", chosen[0])
	case chosen[0] == "--event" && f.at.Event == "":
		return errors.New("--event takes the id of an event")
	case chosen[0] == "--step" && f.at.Step < 1, chosen[0] == "--call" && f.at.Call < 1:
		return fmt.Errorf("%s takes a whole number from 1", chosen[0])
	}
	return nil
}

func (f *figureFlags) draw(sc *sim.Scenario, in sim.Inputs) ([]byte, error) {
	if f.grid {
		if unused := link.Changed(sc, sim.Inputs{}, in); len(unused) > len(link.Changed(sc, sim.Inputs{}, grid.ExtraRow(in))) {
			complain(f.cmd.ErrOrStderr(), "the grid takes its inputs from the scenario's threats; only a real host or a further policy adds a row")
		}
		return figure.Grid(grid.New(sc, in, gridProgress(f.cmd.ErrOrStderr())))
	}
	run, err := sim.Run(sc, in)
	if err != nil {
		return nil, err
	}
	if f.records() {
		return web.Recording(run), nil
	}
	step, err := f.at.In(run)
	if err != nil { // the error names a link's parameter, so reword it for the flag
		return nil, errors.New("--" + strings.Replace(strings.Replace(err.Error(), "=", " ", 1), " was not used", "", 1))
	}
	return figure.Step(run, step), nil
}

// gridProgress writes a line every two seconds, so a small grid says nothing.
func gridProgress(w io.Writer) func(done, of int) {
	told := time.Now()
	return func(done, of int) {
		if time.Since(told) > 2*time.Second {
			told = time.Now()
			fmt.Fprintf(w, "Played %s of the grid's %s.\n", text.Number(done), text.Count(of, "cell"))
		}
	}
}
