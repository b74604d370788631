package main

import (
	"embed"
	"io/fs"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
)

//go:embed all:dist
var embedded embed.FS

// dist is filled by make. After a plain go install it holds only .keep.
var dist, _ = fs.Sub(embedded, "dist")

// builtFiles is the folder with the module, which is built now if it was not embedded.
func builtFiles(cmd *cobra.Command) (fs.FS, error) {
	if wasmbuild.IsBuilt(dist) {
		return dist, nil
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), stopSignals()...) // so that the build removes its folders
	defer stop()
	dir, err := wasmbuild.Cached(ctx, self(), cmd.ErrOrStderr())
	return os.DirFS(dir), err
}
