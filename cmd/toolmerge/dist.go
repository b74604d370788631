package main

import (
	"embed"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
)

// dist is filled by make. After a plain go install it holds only .keep.
//
//go:embed all:dist
var dist embed.FS

// builtFiles is the folder with the module, which is built now if it was not embedded.
func builtFiles(cmd *cobra.Command) (fs.FS, error) {
	built, err := fs.Sub(dist, "dist")
	if err != nil {
		return nil, err
	}
	if _, err := fs.Stat(built, wasmbuild.Module); err != nil {
		dir, err := wasmbuild.Cached(cmd.Context(), self(), cmd.ErrOrStderr())
		if err != nil {
			return nil, err
		}
		built = os.DirFS(dir)
	}
	return built, nil
}
