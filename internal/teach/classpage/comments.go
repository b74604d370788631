package classpage

import (
	"bytes"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
)

// withoutComments gives lessons or tasks without their authors' notes, which may hold the solutions.
func withoutComments(files []string) (clean []string) {
	for _, file := range files {
		clean = append(clean, uncommented(file))
	}
	return clean
}

// uncommented keeps a file's layout if it can, since a class page may be opened for editing again. Else it writes JSON.
func uncommented(file string) string {
	root, err := jsondoc.ParseAny([]byte(file), limit.Depth+1)
	if err != nil {
		return file // Open refuses it
	}
	tree := root.Tree()
	hadNotes := dropNotes(tree)
	// A # may also stand inside a text, so cutting at each is right only if the values stay the same.
	cut := cutAtHashes(file)
	if after, err := jsondoc.ParseAny([]byte(cut), limit.Depth+1); !hadNotes && err == nil && bytes.Equal(after.Raw(), root.Raw()) {
		return cut
	}
	return string(jsondoc.Indent(tree.JSON())) + "\n"
}

// authorsKeys lead to objects whose keys the author chooses. A key in one of those is content, even if it looks like a note.
var authorsKeys = []string{"runs", "tools", "switches", "events", "definition"}

// dropNotes takes out the keys that readers ignore, at any depth, and reports whether there were any.
func dropNotes(tree *jsondoc.Tree) (found bool) {
	isNote := func(member *jsondoc.Tree) bool { return jsondoc.IsNote(member.Key()) && member.Key() != "$schema" }
	if slices.ContainsFunc(tree.Members(), isNote) {
		tree.Drop(isNote)
		found = true
	}
	for _, part := range tree.Parts() {
		if !slices.Contains(authorsKeys, part.Key()) && dropNotes(part) {
			found = true
		}
	}
	return found
}

func cutAtHashes(file string) string {
	var b strings.Builder
	for line := range strings.Lines(file) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		for _, mark := range []string{" #", "\t#"} {
			if before, _, found := strings.Cut(line, mark); found {
				line = strings.TrimRight(before, " \t") + "\n"
			}
		}
		b.WriteString(line)
	}
	return b.String()
}
