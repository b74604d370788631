package marks

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// A pile is the files that were dropped, and what the instructor has decided about them.
type pile struct {
	Files []loop.File
	// Removed has the keys of the files that are left out. Those in a zip have their own.
	Removed []string
	// IDs has the ids that the instructor has corrected, by the key of the file.
	IDs map[string]string
	// Counted is [marking.Assignment.Counted].
	Counted []string
	// Cleared is for Undo: the script lets go of any file that no snapshot names.
	Cleared []loop.File
}

// A content is what one dropped file holds: students' files, or else the text of one of the instructor's own.
type content struct {
	files  []*marking.File
	kind   filekind.Kind
	source []byte
}

func keyOf(f loop.File, index int) string { return f.ID + "/" + strconv.Itoa(index) }

// ownKinds are those of an instructor's files, in the order in which they are read: tasks and lessons need their scenario.
var ownKinds = []filekind.Kind{filekind.Page, filekind.Scenario, filekind.Task, filekind.Lesson}

// read reads a file once. share is how far through all the files it is.
func (v *view) read(f loop.File, share float64) *content {
	if c := v.contents[f.ID]; c != nil {
		return c
	}
	v.page.Progress("Reading "+f.Name, share)
	data, err := v.page.Read(f)
	c := &content{kind: filekind.Of(data)}
	switch {
	case err != nil:
		c.files = []*marking.File{marking.Failed(f.Name, err)}
	case c.kind == filekind.Zip:
		c.files = v.reader.ReadZip(f.Name, data, func(share float64) { v.page.Progress("Reading "+f.Name, share) })
	case slices.Contains(ownKinds, c.kind) && marking.SenderOf(f.Name).Account == "": // a student cannot set their own task
		c.source = data
	default:
		c.files = []*marking.File{v.reader.Read(f.Name, data)}
	}
	v.contents[f.ID] = c
	return c
}

// A keyedFile is a student's file, with its key in the pile.
type keyedFile struct {
	key string
	*marking.File
}

func (v *view) filesIn(dropped []loop.File) (files []keyedFile) {
	for _, d := range dropped {
		for i, f := range v.contents[d.ID].files {
			files = append(files, keyedFile{keyOf(d, i), f})
		}
	}
	return files
}

// hasOwn reports whether one of the instructor's files is in use already.
func (v *view) hasOwn(files []loop.File, source []byte) bool {
	return slices.ContainsFunc(files, func(f loop.File) bool {
		return bytes.Equal(v.read(f, 0).source, source) && !slices.Contains(v.pile.Removed, keyOf(f, 0))
	})
}

// dropRepeatedFaults keeps a folder that is added again from listing each unreadable file once more.
func (v *view) dropRepeatedFaults(earlier, added []loop.File) {
	told := map[string]bool{}
	for _, f := range v.filesIn(earlier) {
		if f.Err != nil && !slices.Contains(v.pile.Removed, f.key) {
			told[f.Path+f.Err.Error()] = true
		}
	}
	for _, f := range v.filesIn(added) {
		if f.Err != nil && told[f.Path+f.Err.Error()] {
			v.pile.Removed = append(v.pile.Removed, f.key)
		}
	}
}

// settleAgain gives files that are added again, as with the whole folder for one late hand-in, what was decided about them before.
// A removed file that is added by itself is wanted back.
func (v *view) settleAgain(earlier, added []loop.File) {
	if len(v.pile.IDs)+len(v.pile.Removed) == 0 {
		return
	}
	v.currentBook() // marks the new files, and shows its progress
	basis, _ := v.currentBasis()
	before, files, leftOut := v.filesIn(earlier), v.filesIn(added), 0
	marks := map[string]*marking.Mark{}
	for _, f := range slices.Concat(before, files) {
		marks[f.key] = basis.mark(f.File)
	}
	for _, f := range files {
		wasRemoved, isKept := false, false
		for _, old := range before {
			if !marks[f.key].Repeats(marks[old.key]) {
				continue
			}
			if id, corrected := v.pile.IDs[old.key]; corrected {
				v.pile.IDs[f.key] = id
			}
			removed := slices.Contains(v.pile.Removed, old.key)
			wasRemoved, isKept = wasRemoved || removed, isKept || !removed
		}
		if wasRemoved && !isKept && len(files) > 1 {
			v.pile.Removed = append(v.pile.Removed, f.key)
			leftOut++
		}
	}
	if leftOut > 0 {
		v.page.Tell(ui.Good, "Left out again: "+text.Count(leftOut, "file")+" that you had removed. To bring one back, add it by itself.")
	}
}

// change makes a change to the pile that can be undone.
func (v *view) change(told string, apply func()) {
	before := v.pile
	apply()
	v.page.Undoable(told, func() { v.pile = before })
}

func (v *view) remove(r loop.Request) {
	b := v.currentBook()
	name, found := b.names[r.Value]
	if !found {
		return
	}
	v.change("Removed "+path.Base(name)+".", func() { v.pile.Removed = slices.Concat(v.pile.Removed, b.withCopies(r.Value)) })
}

// correctID moves a file to another id's row. Its marks stay, since a variant follows the id that the student gave.
func (v *view) correctID(r loop.Request) {
	b, key, id := v.currentBook(), r.Fields["file"], strings.TrimSpace(r.Fields["id"])
	m := b.marks[key]
	if m == nil || id == "" || id == m.ID {
		return
	}
	ids := map[string]string{}
	maps.Copy(ids, v.pile.IDs) // Undo needs the old map
	for _, key := range b.withCopies(key) {
		ids[key] = id
	}
	v.change("The file of "+whose(m)+" now has the id "+clipName(id)+".", func() { v.pile.IDs = ids })
	b = v.currentBook()
	if s := b.rowOf(b.marks[key]); s != nil {
		v.open, v.page.Out.Focus = s.Key, openerID(s)
	}
}

// keepOnly settles a clash by keeping one file, and removing the others in its student's row.
func (v *view) keepOnly(r loop.Request) {
	b := v.currentBook()
	kept := b.marks[r.Value]
	s := b.rowOf(kept)
	if s == nil {
		return
	}
	var others []string
	for _, m := range slices.Concat(s.Files, s.Copies) {
		if m != kept {
			others = append(others, b.keys[m])
		}
	}
	told := "Kept the file of " + whose(kept) + ", and removed " + text.Count(len(others), "other file") + "."
	v.change(told, func() { v.pile.Removed = slices.Concat(v.pile.Removed, others) })
}

func (v *view) clear(loop.Request) {
	if len(v.pile.Files) == 0 {
		return
	}
	v.change("The sheet is cleared.", func() { v.pile = pile{Cleared: v.pile.Files} })
	v.reader, v.contents, v.basis = marking.Reader{}, map[string]*content{}, loop.Memo[*basis]{}
}
