package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/site"
	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
	"github.com/toolmerge/toolmerge/internal/text"
)

func newExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR | FILE.html",
		Short: "Write the lab as a static site, or as one offline file",
		Long: `Write the whole page. A name that ends in .html gets one file that works from
file:// with no network. Any other name gets a folder that any file server can
host, under any path. In a folder, only an earlier export's files are replaced.`,
		Example: `  toolmerge export lab.html
  toolmerge export public --base-url https://example.edu/lab/
  toolmerge export class.html --scenario fixtures/examples/handout/campus.yaml
  toolmerge export students.html --students --scenario fixtures/examples/handout/campus.yaml --task fixtures/examples/handout/task.yaml`,
		Args: arguments(cobra.ExactArgs(1), "one folder, or one file name that ends in .html"),
	}
	contents := addPageFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		target, write := args[0], writeSite
		if ext := strings.ToLower(filepath.Ext(target)); ext == ".html" || ext == ".htm" {
			write = writeOneFile
		}
		if target == "" || target == "-" {
			return fmt.Errorf("cannot export to %q; name a folder, or a file that ends in .html", target)
		}
		page, err := contents.site()
		if err != nil {
			return err
		}
		if err := write(page, target); err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", text.SafeLine(target))
		return nil
	}
	return cmd
}

func writeOneFile(page *site.Site, path string) error {
	data, err := page.OneFile()
	if err != nil {
		return err
	}
	return replaceFile(path, data, pageFile)
}

func writeSite(page *site.Site, dir string) error {
	files, err := page.Static()
	if err != nil {
		return err
	}
	kind := siteFile(filepath.Join(dir, site.Index))
	var replacements []*replacement
	for _, name := range slices.Sorted(maps.Keys(files)) {
		replacements = append(replacements, &replacement{path: filepath.Join(dir, name), data: files[name], kind: kind})
	}
	if err := replaceFiles(replacements...); err != nil {
		return err
	}
	// The students' edition has no module for Your servers, so remove one that an earlier export left.
	if module := filepath.Join(dir, wasmbuild.ServersModule); page.Handout.Students && kind.check(module) == nil {
		return removeIfThere(module)
	}
	return nil
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
