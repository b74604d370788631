package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/site"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/internal/text"
)

// pageFlags say what serve and export put into the page.
type pageFlags struct {
	cmd      *cobra.Command
	base     *baseURL
	scenario string
	lessons  []string
	tasks    []string
	students bool
	variants bool
}

func addPageFlags(cmd *cobra.Command) *pageFlags {
	f := &pageFlags{cmd: cmd, base: addBaseURL(cmd)}
	cmd.Flags().StringVar(&f.scenario, "scenario", "", "open the page on this scenario, as `ID|FILE`")
	cmd.Flags().StringArrayVar(&f.lessons, "lesson", nil, "set a built-in lesson or one of your own, as `ID|FILE`; repeatable")
	cmd.Flags().StringArrayVar(&f.tasks, "task", nil, "set a challenge or a task of your own, as `ID|FILE`; repeatable")
	cmd.Flags().BoolVar(&f.students, "students", false, "make the students' edition, which hides the answers but cannot keep them secret")
	cmd.Flags().BoolVar(&f.variants, "variants", false, "give each student the tool names of their own id")
	return f
}

func (f *pageFlags) site() (*site.Site, error) {
	h, err := f.handout()
	if err != nil {
		return nil, err
	}
	built, err := builtFiles(f.cmd)
	if err != nil {
		return nil, err
	}
	page, err := site.New(built, f.base.String())
	if err == nil {
		page.Handout, page.Version = h, f.cmd.Root().Version
	}
	return page, err
}

// handout checks every file here, so that none can fail in front of a class.
func (f *pageFlags) handout() (h classpage.Handout, err error) {
	class := classpage.Class{Handout: classpage.Handout{Students: f.students, Variants: f.variants}}
	if f.scenario != "" {
		if class.Scenario, err = loadScenario(f.cmd, f.scenario); err != nil {
			return h, err
		}
		class.Handout.SetScenario(class.Scenario)
	}
	course, err := lesson.Load()
	if err != nil {
		return h, err
	}
	lessonIDs, lessonFiles := sortOut(f.lessons, func(id string) bool { return slices.Contains(course.IDs(), id) })
	taskIDs, taskFiles := sortOut(f.tasks, func(id string) bool { return task.Find(task.BuiltIn(), id) != nil })
	for _, path := range lessonFiles {
		add := func(data []byte) error { return class.AddLesson(course, string(text.Decode(data))) }
		if err := addFile(f.cmd, path, "--lesson", text.Unknown("lesson", path, course.IDs()), add); err != nil {
			return h, err
		}
	}
	for _, path := range taskFiles {
		add := func(data []byte) error { return class.AddTask(course, string(text.Decode(data))) }
		if err := addFile(f.cmd, path, "--task", unknownChallenge(path), add); err != nil {
			return h, err
		}
	}
	if err := class.Assign(course, append(lessonIDs, taskIDs...)); err != nil {
		return h, err
	}
	f.warnOf("no solution is known to", class.Unsolved())
	if f.variants {
		f.warnOf("variants do not protect the tasks that can be solved without a tool's name:", class.Unprotected(nil))
	}
	return class.Handout, nil
}

// sortOut splits values into built-in ids and paths. An id wins over a file of the same name.
func sortOut(values []string, isBuiltIn func(id string) bool) (ids, paths []string) {
	for _, value := range values {
		if isBuiltIn(value) {
			ids = append(ids, value)
		} else {
			paths = append(paths, value)
		}
	}
	return ids, paths
}

func (f *pageFlags) warnOf(what string, tasks []*task.Task) {
	var ids []string
	for _, t := range tasks {
		ids = append(ids, t.ID)
	}
	if len(ids) > 0 {
		complain(f.cmd.ErrOrStderr(), what+" "+text.List(ids))
	}
}
