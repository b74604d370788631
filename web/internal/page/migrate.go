package page

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// migrate brings one key of what an earlier release stored up to date, so that no view need know of its forms.
// Each step leaves a value that is up to date as it is. If it gave progress to an instructor's lesson or task,
// that must be saved at once: another class page, with the same ids, would claim it too.
func migrate(stored map[string]json.RawMessage, key string, course *lesson.Course) (rekeyed bool) {
	switch key {
	case "drafts":
		change(stored, key, numberDrafts)
	case "tasks":
		change(stored, key, func(records map[string]TaskRecord) { rekeyed = rekeyTasks(records, course) })
	case "progress":
		change(stored, key, func(progress lesson.Progress) {
			shortenDefences(progress)
			placeLearner(progress, course)
			rekeyed = rekeyLessons(progress, course)
		})
	}
	return rekeyed
}

// migrateWork is for work that was put aside under its id, and so has not met the class pages opened since.
func migrateWork(w Work, course *lesson.Course) {
	rekeyTasks(w.Tasks, course)
	rekeyLessons(w.Lessons, course)
}

func rekeyLessons(progress lesson.Progress, course *lesson.Course) (rekeyed bool) {
	for _, l := range course.Added() {
		rekeyed = progress.Migrate(l) || rekeyed
	}
	return rekeyed
}

// change edits one stored value in place, unless it is missing or damaged.
func change[T any](stored map[string]json.RawMessage, key string, edit func(T)) {
	var value T
	if json.Unmarshal(stored[key], &value) == nil {
		edit(value)
		stored[key] = json.RawMessage(loop.Encode(value))
	}
}

// numberDrafts gives each draft an id and a title. The first release kept neither.
func numberDrafts(drafts []map[string]any) {
	for i, d := range drafts {
		if d == nil || d["id"] != nil {
			continue
		}
		d["id"] = len(drafts) - i // the latest is first
		text, _ := d["text"].(string)
		lastGood, _ := d["lastGood"].(string)
		if sc, err := sim.ParseStored([]byte(cmp.Or(lastGood, text))); err == nil {
			d["title"] = sc.Title
		}
	}
}

// shortenDefences takes "allowlist on" off an answer whose policy has the allowlist anyway.
func shortenDefences(progress lesson.Progress) {
	for _, record := range progress {
		for _, answers := range []map[string]string{record.Answers, record.First} {
			for id, answer := range answers {
				if policy, _ := strings.CutSuffix(answer, ", allowlist on"); sim.Policy(policy) == sim.Allowlist {
					answers[id] = policy
				}
			}
		}
	}
}

// placeLearner has a lesson resume after its last answer. The first release stored no screen.
func placeLearner(progress lesson.Progress, course *lesson.Course) {
	for id, record := range progress {
		if record.Screen > 0 || record.Finished {
			continue
		}
		l, _ := course.Find(id)
		for n := 1; l != nil && l.IsBuiltIn() && n < len(l.Screens); n++ {
			if _, given := progress.Answer(l, n); given {
				record.Screen = n + 1
			}
		}
		progress[id] = record
	}
}

// rekeyTasks gives a record that was kept by an id alone to the instructor's task of that id, if the attempt in it
// keeps to that task's rules, and passes it if the record says so. The old key stays, for the class page that wrote it.
func rekeyTasks(records map[string]TaskRecord, course *lesson.Course) (rekeyed bool) {
	for _, id := range slices.Collect(maps.Keys(records)) {
		old := records[id]
		t := course.Task(id)
		if t == nil || old.Migrated || course.TaskKey(t) == id {
			continue
		}
		in, found := InputsFor(t, old.Work)
		if !found {
			continue
		}
		v := t.Judge(t.Scenario, in)
		if v.Passed != old.Solved && t.HasGoal() || !v.Passed && v.Fault != task.GoalMissed {
			continue
		}
		records[course.TaskKey(t)] = old
		old.Migrated, rekeyed = true, true
		records[id] = old
	}
	return rekeyed
}
