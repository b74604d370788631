// Buildwasm fills cmd/toolmerge/dist, which the CLI embeds. Run it from the repository's root.
package main

import (
	"context"
	"log"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
)

func main() {
	log.SetFlags(0)
	if err := wasmbuild.Build(context.Background(), ".", "cmd/toolmerge/dist"); err != nil {
		log.Fatal(err)
	}
}
