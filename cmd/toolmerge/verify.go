package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/show/report"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/marking"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
)

func newVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE|ZIP|FOLDER...",
		Short: "Check run files, and mark what students hand in",
		Long: `Replay each run file, and check that its metrics, calls and tools follow from
its own scenario and inputs. Mark each hand-in and answer file. A zip, such as
Moodle or Canvas makes, or a folder stands for the files in it. - is standard input.

With --task, each run file also gets a pass or a fail, with the reason. A file
is marked against the task that it names. A run that names none gets its best
mark among the tasks that you give.

text and csv have an entry for each file. gradebook is a CSV with a row for each
student, and points for each task and lesson that you give. Files that cannot be
read, and files that share an id, are listed on standard error.

Exit status: 2 if a file cannot be read; else 1 if one does not match, fails a
task, cannot be marked, differs from --scenario or shares its id; else 0.`,
		Example: `  toolmerge verify run.json
  toolmerge verify homework/*.json --format csv > marks.csv
  toolmerge verify homework --task name-alone --format gradebook > gradebook.csv  # exits 1 if any fails`,
		Args: arguments(cobra.MinimumNArgs(1), "one or more files, zips or folders"),
	}
	f := &verifyFlags{cmd: cmd}
	flags := cmd.Flags()
	flags.StringVar(&f.scenario, "scenario", "", "the expected scenario, as `ID|FILE` (default: the built-in one of each file's id)")
	flags.StringArrayVar(&f.tasks, "task", nil, "mark against a `TASK`: a task's file, a class page, or the id of a built-in one; repeatable")
	flags.StringArrayVar(&f.lessons, "lesson", nil, "mark the answers to a lesson, as `ID|FILE`; repeatable")
	flags.BoolVar(&f.variants, "variants", false, "take a task only on its student's variant, as a class page with variants does")
	format := addFormat(cmd, "text", "csv", "gradebook")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		a, err := f.assignment()
		if err != nil {
			return err
		}
		a.ChecksRunsOnly = len(f.tasks)+len(f.lessons) == 0 && format.value != "gradebook"
		marks := markFiles(cmd, a, paths)
		settled, err := writeMarks(cmd, a, marks, format.value)
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(marks, func(m *marking.Mark) bool { return m.Err != nil }):
			return badInput
		case !settled, slices.ContainsFunc(marks, func(m *marking.Mark) bool { return f.fails(a, m) }):
			return checkFailed
		}
		return nil
	}
	return cmd
}

// verifyFlags say what the files are marked against.
type verifyFlags struct {
	cmd            *cobra.Command
	scenario       string
	tasks, lessons []string
	variants       bool
}

func (f *verifyFlags) fails(a *marking.Assignment, m *marking.Mark) bool {
	verdict, _ := m.Verdict()
	result, _ := a.Result(m)
	return verdict != marking.Match || result == marking.Fail || len(m.Unmarked) > 0 || f.scenario != "" && m.Standing.Differs
}

func (f *verifyFlags) assignment() (a *marking.Assignment, err error) {
	a = &marking.Assignment{ScenarioName: f.scenario, Variants: f.variants}
	if a.Course, err = lesson.Load(); err != nil {
		return nil, err
	}
	if f.scenario != "" {
		if a.Scenario, err = loadScenario(f.cmd, f.scenario); err != nil {
			return nil, err
		}
	}
	for _, idOrPath := range f.tasks {
		if err := f.addTask(a, idOrPath); err != nil {
			return nil, err
		}
	}
	for _, idOrPath := range f.lessons {
		if err := f.addLesson(a, idOrPath); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// addTask adds a built-in task, a task file or a class page. An id wins over a file of the same name.
func (f *verifyFlags) addTask(a *marking.Assignment, idOrPath string) error {
	if t := a.Course.Task(idOrPath); t != nil && t.HasGoal() {
		return a.Add(marking.Item{Task: t})
	}
	return addFile(f.cmd, idOrPath, "--task", unknownChallenge(idOrPath), func(data []byte) error {
		if filekind.Of(data) == filekind.Page {
			return addClassPage(a, data)
		}
		t, err := task.Read(data, a.Scenario)
		if err != nil {
			return err
		}
		return a.Add(marking.Item{Task: t})
	})
}

func unknownChallenge(id string) error {
	var ids []string
	for _, t := range task.BuiltIn() {
		ids = append(ids, t.ID)
	}
	return text.Unknown("challenge", id, ids)
}

func addClassPage(a *marking.Assignment, data []byte) error {
	class, err := classpage.Read(data)
	if err != nil {
		return err
	}
	if !class.Handout.SetsWork() && !class.Handout.Variants {
		return errors.New("this class page has no task of its own; give a task's file, or the id of a challenge")
	}
	return a.AddClass(class)
}

// addLesson sets a built-in lesson's questions, or the questions and the tasks of a lesson's file.
func (f *verifyFlags) addLesson(a *marking.Assignment, idOrPath string) error {
	if l, _ := a.Course.Find(idOrPath); l != nil {
		return a.Add(marking.Item{Lesson: l})
	}
	return addFile(f.cmd, idOrPath, "--lesson", text.Unknown("lesson", idOrPath, a.Course.IDs()), func(data []byte) error {
		l, err := lesson.Read(data, a.Scenario)
		if err != nil {
			return err
		}
		return a.Add(marking.ItemsOf([]*lesson.Lesson{l}, nil)...)
	})
}

// addFile reads a flag's file. unknownID is the fault if there is no such file, and the value looks like an id.
func addFile(cmd *cobra.Command, path, flag string, unknownID error, add func(data []byte) error) error {
	data, err := readInput(cmd, path)
	if isMistypedID(path, err) {
		return fmt.Errorf("%s: %w, and no file has that name", flag, unknownID)
	}
	if err == nil {
		err = add(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, nameTheKind(err, data, "a "+strings.TrimPrefix(flag, "--")))
	}
	return nil
}

func markFiles(cmd *cobra.Command, a *marking.Assignment, paths []string) (marks []*marking.Mark) {
	var reader marking.Reader
	for _, argument := range paths {
		for _, path := range filesAt(argument) {
			var files []*marking.File
			switch data, err := readInput(cmd, path); {
			case err != nil:
				files = []*marking.File{marking.Failed(path, err)}
			case filekind.Of(data) == filekind.Page && path == argument:
				files = []*marking.File{marking.Failed(path, errors.New("it is a toolmerge page; to mark against it, give it with --task"))}
			case filekind.Of(data) == filekind.Zip:
				files = reader.ReadZip(path, data, nil)
			default:
				files = []*marking.File{reader.Read(path, data)}
			}
			for _, file := range files {
				marks = append(marks, a.Mark(file))
			}
		}
	}
	return marking.WithoutTypedText(marks)
}

// filesAt lists the files in a folder and those under it. Any other path is returned as it is, so that reading it reports the error.
func filesAt(path string) (files []string) {
	entries, err := os.ReadDir(path)
	if path == "-" || err != nil {
		return []string{path}
	}
	for _, entry := range entries {
		inner := filepath.Join(path, entry.Name())
		switch {
		case marking.IsClutter(entry.Name()):
		case entry.IsDir():
			files = append(files, filesAt(inner)...)
		case entry.Type().IsRegular(), entry.Type() == fs.ModeSymlink:
			files = append(files, inner)
		}
	}
	return files
}

// writeMarks writes the marks. settled is false if the instructor still has files to sort out, such as two from one student.
func writeMarks(cmd *cobra.Command, a *marking.Assignment, marks []*marking.Mark, format string) (settled bool, err error) {
	if len(marks) == 0 {
		return false, errors.New("there are no files in that folder")
	}
	out, warn := cmd.OutOrStdout(), func(line string) { complain(cmd.ErrOrStderr(), text.SafeLine(line)) }
	sheet, settled := a.Sheet(marks), true
	for _, m := range sheet.Unreadable {
		warn(m.Path + ": " + m.Err.Error())
	}
	for _, m := range marks {
		if m.Replay == nil {
			continue
		}
		if host := merge.FindPartial(m.Replay.Inputs.Host); host != nil {
			warn("warning: " + m.Path + ": " + report.Guess(host))
		}
	}
	for _, s := range sheet.Students {
		if s.Clash == "" || format != "gradebook" && s.ID == "" || a.ChecksRunsOnly && s.Files[0].Replay != nil {
			continue
		}
		settled = false
		warn(s.Clash + " Leave out all but one:")
		for _, m := range s.Files {
			fmt.Fprintln(cmd.ErrOrStderr(), "  "+text.SafeLine(m.Path))
		}
	}
	switch format {
	case "text":
		_, err = io.WriteString(out, a.FilesText(marks))
	case "csv":
		err = report.WriteSheet(out, a.FilesCSV(marks))
	default:
		for _, note := range gradebookNotes(sheet) {
			warn(note)
		}
		err = report.WriteSheet(out, sheet.Gradebook())
	}
	return settled, err
}

// gradebookNotes are what the gradebook has no column for.
func gradebookNotes(sheet *marking.Sheet) []string {
	notes := sheet.Cautions()
	for _, s := range sheet.Students {
		if remarks := s.Remarks(); len(remarks) > 0 && s.Clash == "" {
			notes = append(notes, s.Name+": "+strings.Join(remarks, "; "))
		}
	}
	if equals := sheet.Equals.String(); equals != "" {
		notes = append(notes, equals+" --format csv says which.")
	}
	var uncounted []string
	for _, item := range sheet.Uncounted {
		uncounted = append(uncounted, item.Column())
	}
	if len(uncounted) > 0 {
		notes = append(notes, "Handed in, but not counted: "+text.List(uncounted)+". Add any that count with --task or --lesson.")
	}
	return notes
}
