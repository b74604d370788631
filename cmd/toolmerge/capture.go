package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/scan/capture"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// maxAtOnce bounds the servers that run side by side.
const maxAtOnce = 32

func newCapture() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capture CONFIG... --out DIR",
		Short: "Start the servers of a host's config, and save their tool lists",
		Long: `Start or contact each server of a host's config, and save its list of tools as
DIR/KEY.jsonl, for scan to read. This is the only command that starts or
contacts your servers. It first shows what it will run, and asks. It never calls
a tool.

A server gets the variables that any program needs, such as PATH and HOME, and
those that its entry names. It gets no others, unless you add --pass-env. It
starts in the folder of --project, unless its entry names another.

Exit status: 2 if any server could not be saved. The others are still saved.`,
		Example: `  toolmerge capture .mcp.json --out catalogs --yes
  toolmerge scan .mcp.json catalogs/*`,
		Args: arguments(cobra.MinimumNArgs(1), "one or more host configs, such as .mcp.json"),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	dir := flags.String("out", "", "save the files in `DIR`")
	keys := flags.StringArray("server", nil, "ask only the server with this `KEY`; repeatable")
	addProject(cmd)
	timeout := flags.Duration("timeout", 30*time.Second, "wait this much `TIME` for each server; a first run of npx or docker may need more")
	passEnv := flags.StringArray("pass-env", nil, "also give each server your variable `NAME`; repeatable")
	yes := flags.Bool("yes", false, "do not ask first; needed where there is no terminal")
	showStderr := flags.Bool("show-stderr", false, "show the end of what each server wrote to standard error, with secrets masked")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *timeout <= 0 {
			return errors.New("--timeout must be more than 0, as in 30s")
		}
		if info, err := os.Stat(*dir); *dir == "" || *dir == "-" || err == nil && !info.IsDir() {
			return errors.New("--out must name a folder for the files, as in --out catalogs")
		}
		if err := checkPassEnv(*passEnv); err != nil {
			return err
		}
		configs, err := readConfigs(cmd, args)
		if err != nil {
			return err
		}
		chosen := config.Select(configs, config.Choice{Project: projectOf(cmd)})
		servers, err := serversToAsk(cmd, chosen, *keys)
		if err != nil {
			return err
		}
		if err := confirm(cmd, servers, *passEnv, *yes); err != nil {
			return err
		}
		options := capture.Options{Timeout: *timeout, Project: projectOf(cmd), PassEnv: *passEnv, Version: cmd.Root().Version}
		results, err := askAll(cmd.Context(), servers, options)
		if err != nil {
			return err
		}
		names, failed := catalog.FileNames(configs, catalog.CaptureExt), 0
		for i, server := range servers {
			if !saveCapture(cmd, server, results[i], filepath.Join(*dir, names[server.Key]), *showStderr) {
				failed++
			}
		}
		tellOfLeftOvers(cmd, *dir, configs, names)
		if failed < len(servers) {
			fmt.Fprintln(cmd.OutOrStdout(), text.SafeLine("Next: "+catalog.ScanCommand(args, chosen.Project, *dir)))
		}
		if failed > 0 {
			return fmt.Errorf("%s could not be captured", text.Count(failed, "server"))
		}
		return nil
	}
	return cmd
}

func checkPassEnv(names []string) error {
	for _, name := range names {
		if strings.Contains(name, "=") {
			return errors.New("--pass-env takes only a variable's name; set its value in your shell")
		}
		if _, isSet := os.LookupEnv(name); !isSet {
			return fmt.Errorf("--pass-env: the variable %q is not set", name)
		}
	}
	return nil
}

func readConfigs(cmd *cobra.Command, args []string) (configs []*config.Config, _ error) {
	sources, err := readSources(cmd, args)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if kind := filekind.Of(source.Data); kind.Own() || kind == filekind.OpenAPI {
			return nil, fmt.Errorf("%s: this is %s, not a host's config", source.Name, kind.Noun())
		}
		file, err := catalog.Open(source, 0)
		if err != nil {
			return nil, err
		}
		if file.Configs() == nil {
			return nil, fmt.Errorf("%s: this is a catalog, not a host's config; scan reads it as it is", source.Name)
		}
		configs = append(configs, file.Configs()...)
	}
	return configs, nil
}

// serversToAsk also says what the configs leave out.
func serversToAsk(cmd *cobra.Command, chosen *config.Selection, keys []string) ([]config.Server, error) {
	var servers []config.Server
	var known []string
	for _, server := range chosen.Servers {
		if n := len(known); n > 0 && known[n-1] == server.Key {
			servers[n-1] = server // of a key that is there twice, JSON readers keep the last
		} else {
			servers, known = append(servers, server), append(known, server.Key)
		}
	}
	for _, note := range slices.Concat(chosen.Remarks, chosen.Warnings, []string{chosen.LeftOut(func(string) bool { return false })}) {
		if note != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), text.SafeLine(note))
		}
	}
	if len(servers) == 0 {
		return nil, errors.New("the config leaves no server to ask")
	}
	for _, key := range keys {
		if chosen.Off[key] {
			return nil, fmt.Errorf("--server: the config turns off %q", key)
		}
		if err := text.OneOf("server", key, known); err != nil {
			return nil, fmt.Errorf("--server: %w", err)
		}
	}
	return slices.DeleteFunc(servers, func(s config.Server) bool {
		if keys == nil && s.MaybeOff {
			fmt.Fprintln(cmd.ErrOrStderr(), text.SafeLine(s.Key+" may be off, so it is not started unless --server names it."))
		}
		return (keys != nil || s.MaybeOff) && !slices.Contains(keys, s.Key)
	}), nil
}

func confirm(cmd *cobra.Command, servers []config.Server, passEnv []string, yes bool) error {
	w := cmd.ErrOrStderr()
	fmt.Fprintf(w, "To list the tools of %s, toolmerge will do this with your permissions:\n", text.Count(len(servers), "server"))
	hides := false
	for _, server := range servers {
		indent := "  " + server.Key + ": "
		for _, line := range capture.Describe(server) {
			fmt.Fprintln(w, text.SafeLine(indent+line))
			indent, hides = "      ", hides || strings.Contains(line, config.Mask)
		}
	}
	if len(passEnv) > 0 {
		fmt.Fprintln(w, text.SafeLine("Each that is started also gets your "+text.List(passEnv)+"."))
	}
	if hides {
		fmt.Fprintln(w, "*** stands for what is not known to be harmless to show. The config has the whole text.")
	}
	if yes {
		return nil
	}
	if fd := os.Stdin.Fd(); !isatty.IsTerminal(fd) && !isatty.IsCygwinTerminal(fd) {
		return errors.New("nothing was started, since there is no terminal to ask at; to go ahead, add --yes")
	}
	fmt.Fprint(w, "Go ahead? [y/N] ")
	answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return errors.New("nothing was started")
	}
	return nil
}

// askAll stops the servers on Ctrl-C, which does not reach them by itself.
func askAll(ctx context.Context, servers []config.Server, options capture.Options) ([]capture.Result, error) {
	ctx, stop := signal.NotifyContext(ctx, stopSignals()...)
	defer stop()
	results := make([]capture.Result, len(servers))
	var group errgroup.Group
	group.SetLimit(maxAtOnce)
	for i, server := range servers {
		group.Go(func() error {
			if ctx.Err() == nil {
				results[i] = capture.Ask(ctx, server, options)
			}
			return ctx.Err()
		})
	}
	if group.Wait() != nil {
		return nil, errors.New("interrupted; the servers were stopped, and no file was changed")
	}
	return results, nil
}

// saveCapture reports whether the server's list is now in the file.
func saveCapture(cmd *cobra.Command, server config.Server, result capture.Result, path string, showStderr bool) bool {
	key := text.SafeLine(server.Key)
	if showStderr {
		for line := range strings.Lines(result.Stderr) {
			fmt.Fprintln(cmd.ErrOrStderr(), key+" (stderr): "+text.SafeLine(strings.TrimRight(line, "\r\n")))
		}
	}
	earlier, _ := readExisting(path) // if it cannot be read, replacing it says why
	result.Messages = append(result.Messages, catalog.OriginLine(server.Config)+"\n"...)
	saved, err := writeCapture(path, result, earlier)
	if err != nil {
		message := key + ": " + err.Error()
		if result.Stderr != "" && !showStderr {
			message += "\nIt wrote to standard error. To see that, add --show-stderr."
		}
		if len(earlier) > 0 {
			message += "\nThe earlier " + path + " was kept."
		}
		complain(cmd.ErrOrStderr(), message)
		return false
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s: saved %s in %s\n", key, text.Count(len(saved.Tools), "tool"), text.SafeLine(path))
	if saved.State != catalog.Complete {
		complain(cmd.ErrOrStderr(), key+": a scan will call it incomplete: "+saved.Why)
	}
	if result.Masked {
		complain(cmd.ErrOrStderr(), key+": some of its text held a secret from the config, which was saved as ***")
	}
	return true
}

// tellOfLeftOvers names the folder's captures of servers that the configs no longer have. names has the file of each key.
func tellOfLeftOvers(cmd *cobra.Command, dir string, configs []*config.Config, names map[string]string) {
	inUse := slices.Collect(maps.Values(names))
	entries, _ := os.ReadDir(dir) // there is no folder if nothing was saved
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != catalog.CaptureExt || slices.Contains(inUse, entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		data, _ := readExisting(path) // a scan says why, if it cannot be read
		if file, err := catalog.Open(catalog.Source{Name: path, Data: data}, 0); err == nil && file.WasCapturedFrom(configs) {
			complain(cmd.ErrOrStderr(), text.SafeLine("the config no longer has the server of "+path+
				", so a scan with the config leaves that file out; you can remove it"))
		}
	}
}

// writeCapture saves a server's list, but never replaces an earlier list with an empty or incomplete one.
func writeCapture(path string, result capture.Result, earlier []byte) (*catalog.Server, error) {
	if result.Err != nil {
		return nil, result.Err
	}
	now, err := readCapture(path, result.Messages)
	if err != nil {
		if len(earlier) == 0 { // a list that a scan refuses is still worth seeing
			err = errors.Join(err, replaceFile(path, result.Messages, captureFile))
		}
		return nil, err
	}
	const advice = "; if that is right, remove the earlier file first"
	before, err := readCapture(path, earlier)
	switch {
	case err != nil || !captureFile.is(earlier):
	case len(now.Tools) == 0 && len(before.Tools) > 0:
		return nil, errors.New("it lists no tools, and had " + text.Count(len(before.Tools), "tool") + advice)
	case now.State != catalog.Complete && before.State == catalog.Complete:
		return nil, errors.New("its list is not whole, and was before" + advice)
	}
	return now, replaceFile(path, result.Messages, captureFile)
}

func readCapture(path string, messages []byte) (*catalog.Server, error) {
	set, err := catalog.Read([]catalog.Source{{Name: path, Data: messages}}, catalog.MaxBytesCLI)
	if err != nil {
		return nil, err
	}
	if len(set.Servers) == 0 {
		return nil, errors.New("there is no list of tools")
	}
	return set.Servers[0], nil
}
