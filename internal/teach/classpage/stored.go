package classpage

import (
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
)

// asItWasRead turns a file in which YAML cuts a value short into the JSON that it reads as. The readers of lessons and
// tasks refuse such a file, but a class page of an earlier release may hold one, and must go on playing.
func asItWasRead(file string) string {
	root, err := jsondoc.ParseAny([]byte(file), limit.Depth+1)
	if err != nil || len(root.Warnings()) == 0 {
		return file
	}
	return string(root.Raw())
}
