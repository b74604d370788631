package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/site"
	"github.com/toolmerge/toolmerge/internal/teach/classpage"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/sim"
)

// pageFlags say what serve and export put into the page.
type pageFlags struct {
	cmd      *cobra.Command
	base     *baseURL
	scenario string
	lessons  []string
	students bool
}

func addPageFlags(cmd *cobra.Command) *pageFlags {
	f := &pageFlags{cmd: cmd, base: addBaseURL(cmd)}
	cmd.Flags().StringVar(&f.scenario, "scenario", "", "open the page on this scenario, as `ID|FILE`")
	cmd.Flags().StringArrayVar(&f.lessons, "lesson", nil, "add a lesson of your own from a `FILE`; repeatable")
	cmd.Flags().BoolVar(&f.students, "students", false, "make the students' edition, which hides the answers but cannot keep them secret")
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
	h.Students = f.students
	var own *sim.Scenario
	if f.scenario != "" {
		if own, err = loadScenario(f.cmd, f.scenario); err != nil {
			return h, err
		}
		h.Scenario = string(own.JSON())
	}
	course, err := lesson.Load()
	if err != nil {
		return h, err
	}
	for _, path := range f.lessons {
		text, err := f.addLesson(course, path, own)
		if err != nil {
			return h, fmt.Errorf("%s: %w", path, err)
		}
		h.Lessons = append(h.Lessons, string(text))
	}
	return h, nil
}

func (f *pageFlags) addLesson(course *lesson.Course, path string, own *sim.Scenario) (text []byte, err error) {
	data, err := readInput(f.cmd, path)
	if err != nil {
		return nil, err
	}
	l, err := lesson.Read(data, own)
	if err != nil {
		return nil, err
	}
	if err := course.Add(l); err != nil {
		return nil, err
	}
	return jsondoc.UTF8(data)
}
