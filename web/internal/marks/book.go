package marks

import (
	"slices"

	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// A book is all that follows from the pile. It never changes once it is made.
type book struct {
	*marking.Sheet
	dropped bool
	own     []ownFile
	// offered has all that could count.
	offered []marking.Item
	// These find a file by its key, and the reverse. names has the instructor's files too.
	marks map[string]*marking.Mark
	keys  map[*marking.Mark]string
	names map[string]string
	// givenIDs has the id in the file, for each mark whose id the instructor has corrected.
	givenIDs map[*marking.Mark]string
}

func (v *view) currentBook() *book {
	if len(v.pile.Files) == 0 {
		return &book{Sheet: &marking.Sheet{}}
	}
	basis, identity := v.currentBasis()
	return v.book.Get(identity+loop.Encode(v.pile), func() *book { return v.newBook(basis) })
}

func (v *view) newBook(basis *basis) *book {
	basis.Counted = v.pile.Counted
	b := &book{
		dropped: true, own: basis.files, offered: basis.Items(),
		marks: map[string]*marking.Mark{}, keys: map[*marking.Mark]string{}, names: map[string]string{},
		givenIDs: map[*marking.Mark]string{},
	}
	for _, f := range basis.files {
		b.names[f.key] = f.name
	}
	files := slices.DeleteFunc(v.filesIn(v.pile.Files), func(f keyedFile) bool { return slices.Contains(v.pile.Removed, f.key) })
	marks := make([]*marking.Mark, len(files))
	for i, f := range files {
		if basis.marks[f.File] == nil {
			v.page.Progress("Marking", float64(i)/float64(len(files)))
		}
		key, m := f.key, basis.mark(f.File)
		if id, corrected := v.pile.IDs[key]; corrected && id != f.ID {
			m = withID(m, id)
			b.givenIDs[m] = f.ID
		}
		marks[i] = m
		b.marks[key], b.keys[m], b.names[key] = m, key, f.Path
	}
	b.Sheet = basis.Sheet(marks)
	return b
}

// withID is a copy of a mark, as if its file had another id.
func withID(m *marking.Mark, id string) *marking.Mark {
	file, mark := *m.File, *m
	file.ID, mark.File = id, &file
	return &mark
}

// rowOf finds the student who has a file, or gives nil.
func (b *book) rowOf(m *marking.Mark) *marking.Student {
	for _, s := range b.Students {
		if slices.Contains(s.Files, m) {
			return s
		}
	}
	return nil
}

// withCopies gives a file's key, and the keys of the files that repeat it.
func (b *book) withCopies(key string) []string {
	keys, original := []string{key}, b.marks[key]
	if s := b.rowOf(original); s != nil {
		for _, m := range s.Copies {
			if m.Repeats(original) {
				keys = append(keys, b.keys[m])
			}
		}
	}
	return keys
}

func (b *book) clashes() []*marking.Student {
	return slices.DeleteFunc(slices.Clone(b.Students), func(s *marking.Student) bool { return s.Clash == "" })
}

// pending counts the students who have no points yet.
func (b *book) pending() (n int) {
	for _, s := range b.Students {
		if b.Pending(s) {
			n++
		}
	}
	return n
}
