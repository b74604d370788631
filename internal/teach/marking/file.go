// Package marking marks what students hand in. A [Reader] reads each file, an [Assignment]
// marks it, and a [Sheet] sets the marks out with a row for each student. See docs/teaching.md.
package marking

import (
	"cmp"
	"errors"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/sim"
)

// A File is one that a student handed in: a hand-in, a run file or an answer file.
type File struct {
	Path   string
	Sender Sender
	Kind   filekind.Kind
	// Err is why the file cannot be read. The fields below are then empty.
	Err error
	// Work has a run file's run as its one attempt, which may name no task.
	Work
	// Replay is nil for any but a run file.
	Replay *sim.Verdict
}

// A Reader reads students' files. A class hands in one scenario many times over, and the files share one copy of it.
type Reader struct {
	scenarios map[string]*sim.Scenario
}

// Read reads a file, and replays it if it is a run file.
func (r *Reader) Read(path string, data []byte) *File {
	f := &File{Path: path, Sender: SenderOf(path), Kind: filekind.Of(data)}
	switch f.Kind {
	case filekind.Work, filekind.Answers:
		f.Work, f.Err = readWork(data, f.Kind)
	case filekind.Run, filekind.Unknown: // the reader of runs says what is wrong with other text
		f.Err = r.replay(f, data)
	default:
		f.Err = errors.New("it is " + f.Kind.Noun() + ", and not a file that Hand in saves")
	}
	switch {
	case f.Err == nil:
	case isTypedText(path):
		f.Err = errTypedText
	default:
		f.Err = cmp.Or(filekind.Damage(data), f.Err)
	}
	return f
}

// Failed is a file whose bytes could not be had.
func Failed(path string, err error) *File {
	return &File{Path: path, Sender: SenderOf(path), Err: err}
}

func (r *Reader) replay(f *File, data []byte) error {
	v, err := sim.Verify(data)
	if err != nil {
		return err
	}
	if r.scenarios == nil {
		r.scenarios = map[string]*sim.Scenario{}
	}
	id := v.Scenario.Student
	key := v.Scenario.SHA256 + id
	v.Scenario = cmp.Or(r.scenarios[key], v.Scenario)
	r.scenarios[key] = v.Scenario
	f.Work = Work{Name: v.Signature.Name, ID: id, Note: v.Signature.Note, Variant: id != ""}
	f.Tasks = []Attempt{{Task: v.Signature.Task, Inputs: v.Inputs}}
	f.Replay = &v
	return nil
}

// NamesNoTask reports whether the file is a run that was saved from the lab or the command, outside any task.
func (f *File) NamesNoTask() bool { return f.Replay != nil && f.Tasks[0].Task == "" }
