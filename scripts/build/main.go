// Build makes what go build cannot. Run it from the repository's root, as make does:
//
//	build page                       fills cmd/toolmerge/dist, which the CLI embeds
//	build dist VERSION OS/ARCH...    fills dist with a release, once the page is built
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 1 && args[0] == "page":
		return wasmbuild.Build(context.Background(), ".", "cmd/toolmerge/dist")
	case len(args) > 2 && args[0] == "dist":
		return makeRelease(args[1], args[2:])
	}
	return errors.New("usage: build page, or build dist VERSION OS/ARCH…")
}
