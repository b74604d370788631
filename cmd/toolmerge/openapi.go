package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

type deployFlags struct {
	naming                       choice
	selects, deselects           []string
	state, out, baseURL          string
	followSource, acceptRenames  bool
	firstDeploy, allowIncomplete bool
}

func newOpenAPI() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "openapi SPEC",
		Short: "Derive a server's tools from an OpenAPI document, and check a redeploy",
		Long: `Print the catalog of tools that a server made from this document would list.
SPEC is Swagger 2.0, or OpenAPI 3.0 to 3.2, in JSON or YAML; - is standard input.
The API is never called, and no URL is read.

With --state, the deployment is remembered. A later run is a redeploy: it keeps
the stored settings and selection, except where a flag changes them, and reports
what was added, removed, renamed and left out.

Exit status: 1 if a redeploy would rename tools; 2 if a file that the spec needs
cannot be read, or the state file seems to be the wrong one. Then nothing is written.`,
		Example: `  toolmerge openapi fixtures/examples/openapi/bookstore-v1.yaml --naming method-path
  toolmerge openapi fixtures/examples/openapi/bookstore-v1.yaml --state deployment.json --select listBooks --select "POST /orders"
  toolmerge openapi fixtures/examples/openapi/bookstore-v2.yaml --state deployment.json --follow-source --out bookstore.json`,
		Args: arguments(cobra.ExactArgs(1), "one OpenAPI document"),
	}
	f := &deployFlags{naming: choice{name: "naming", value: string(openapi.ByID), valid: text.Strings(openapi.Namings)}}
	flags := cmd.Flags()
	flags.Var(&f.naming, "naming", "what names are made of; a redeploy keeps the stored one")
	complete(cmd, "naming", func() []string { return f.naming.valid })
	flags.StringArrayVar(&f.selects, "select", nil,
		"make `OP` a tool, by operationId or as \"GET /pets\"; a first deploy has only these, and a redeploy adds them; repeatable")
	flags.StringArrayVar(&f.deselects, "deselect", nil, "leave `OP` out; repeatable")
	flags.StringVar(&f.state, "state", "", "remember the deployment in `FILE`, and compare with it if it is there")
	flags.BoolVar(&f.followSource, "follow-source", false,
		"make tools of the operations that are new since the last deploy; =false turns it off again")
	flags.StringVar(&f.baseURL, "base-url", "", "the API's `URL`, in place of the document's servers; \"\" goes back to them")
	flags.BoolVar(&f.acceptRenames, "accept-renames", false, "redeploy even if tools are renamed")
	flags.BoolVar(&f.firstDeploy, "first-deploy", false, "start a new state file, even though there seems to be an earlier deploy")
	flags.BoolVar(&f.allowIncomplete, "allow-incomplete", false, "write the catalog even if files or operations of the spec were not read")
	flags.StringVar(&f.out, "out", "", "write the catalog to `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.deploy(cmd, args[0]) }
	return cmd
}

func (f *deployFlags) deploy(cmd *cobra.Command, specPath string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	spec, err := readSpec(cmd, specPath)
	if err != nil {
		return fmt.Errorf("%s: %w", specPath, err)
	}
	var earlier *openapi.State
	if f.state != "" {
		defer tidyOnSignal()()
		defer lockState(f.state, cmd.ErrOrStderr())()
		if earlier, err = readState(cmd, f.state); err != nil {
			return fmt.Errorf("%s: %w", f.state, err)
		}
	}
	plan := spec.Deploy(earlier, f.settings(cmd, earlier))
	if err := plan.Choose(f.selects, f.deselects); err != nil {
		return fmt.Errorf("%s: %w", specPath, err)
	}
	reportPlan(cmd.ErrOrStderr(), plan)
	if err := f.checkPlan(plan); err != nil {
		return fmt.Errorf("nothing was written: %w", err)
	}
	if n := len(plan.Changes().Renamed); n > 0 && !f.acceptRenames {
		complain(cmd.ErrOrStderr(), "nothing was written: this would rename "+text.Count(n, "tool")+
			". An agent that uses an old name would no longer find its tool. To go ahead, add --accept-renames")
		return checkFailed
	}
	return f.write(cmd, plan)
}

// checkPlan refuses a catalog that is not what the user can have meant.
func (f *deployFlags) checkPlan(plan *openapi.Plan) error {
	if err := plan.Spec.Incomplete(); err != nil && !f.allowIncomplete {
		return fmt.Errorf("%w. To go ahead with what was read, add --allow-incomplete", err)
	}
	if plan.IsAnotherAPI() && plan.Exposed() == 0 {
		return fmt.Errorf("the spec has no operation of %s, so no tool would be left. Give each API a state file of its own", f.state)
	}
	if f.state == "" || plan.Earlier != nil || f.firstDeploy {
		return nil
	}
	const advice = "To start a new one, add --first-deploy"
	if near := similarState(f.state, plan.Spec); near != "" {
		return fmt.Errorf("there is no state file %s. Did you mean %s? %s", f.state, near, advice)
	}
	// With no state, --select drops the other tools, where a redeploy would have kept them.
	earlier, _ := readExisting(f.out) // if it cannot be read, replacing it says why
	if plan.Departs(earlier, len(f.selects) > 0) {
		return fmt.Errorf("there is no state file %s, but %s is from an earlier deploy, and its tools would change unchecked. %s",
			f.state, f.out, advice)
	}
	return nil
}

func (f *deployFlags) write(cmd *cobra.Command, plan *openapi.Plan) error {
	var files []*replacement
	if f.state != "" {
		files = append(files, &replacement{path: f.state, data: plan.State().File(), kind: stateFile})
	}
	if f.out != "" && f.out != "-" {
		files = append(files, &replacement{path: f.out, data: plan.Catalog(), kind: specCatalog})
	} else if _, err := cmd.OutOrStdout().Write(plan.Catalog()); err != nil {
		return err
	}
	return replaceFiles(files...)
}

func (f *deployFlags) check(cmd *cobra.Command) error {
	if err := openapi.CheckBaseURL(f.baseURL); err != nil {
		return fmt.Errorf("--base-url: %w", err)
	}
	switch {
	case f.state == "-", f.state == "" && cmd.Flags().Changed("state"):
		return errors.New("--state: give a file's name, since it is read and then written")
	case f.out != "" && f.state != "" && sameFile(f.out, f.state):
		return errors.New("--out and --state are the same file; give each its own")
	}
	return nil
}

func (f *deployFlags) settings(cmd *cobra.Command, earlier *openapi.State) openapi.Settings {
	s := openapi.SettingsAfter(earlier)
	if cmd.Flags().Changed("naming") {
		s.Naming = openapi.Naming(f.naming.value)
	}
	if cmd.Flags().Changed("follow-source") {
		s.FollowSource = f.followSource
	}
	if cmd.Flags().Changed("base-url") {
		s.BaseURL = f.baseURL
	}
	return s
}

func readSpec(cmd *cobra.Command, path string) (*openapi.Spec, error) {
	data, err := readInput(cmd, path)
	if err != nil {
		return nil, err
	}
	source := openapi.Source{Name: filepath.Base(path), Data: data, MaxBytes: catalog.MaxBytesCLI}
	if path != "-" {
		source.Beside = func(name string) ([]byte, error) { return readInside(filepath.Dir(path), name) }
	}
	return openapi.Read(source)
}

// readInside reads a plain file, and follows no symbolic link out of the folder.
func readInside(folder, name string) ([]byte, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, cause(err)
	}
	defer root.Close()
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, cause(err)
	case err != nil:
		return nil, fmt.Errorf("it cannot be reached inside the spec's folder (%w)", cause(err))
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > maxInput:
		return nil, errTooLarge
	}
	data, err := root.ReadFile(name)
	return data, cause(err)
}

func reportPlan(w io.Writer, plan *openapi.Plan) {
	for _, note := range plan.Notes(50) {
		fmt.Fprintln(w, "note:", text.SafeLine(note))
	}
	fmt.Fprintln(w, plan.Summary())
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, group := range plan.Changes().Groups() {
		for _, c := range group.Changes {
			name, operation := c.Name, c.Key
			if c.From != "" {
				name = c.From + " -> " + name
			}
			if c.Why != "" {
				operation += " (" + c.Why + ")"
			}
			fmt.Fprintf(table, "  %s\t%s\t%s\n", group.Kind, text.SafeLine(text.Clip(name, 140)), text.SafeLine(operation))
		}
	}
	table.Flush()
}
