package lab

import (
	"cmp"

	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
)

// Tasks writes the learner's records, and has the task that is being played.
type Tasks struct {
	page *page.Page
	// open is the last task that was played, and player is the id that played it. What follows is about that task.
	open      *task.Task
	player    string
	solution  task.Solution
	verdict   loop.Memo[task.Verdict]
	disclosed disclosure
	// seen is the link to the attempt that was last on show. If the present one differs, the learner has changed it.
	seen string
}

// A disclosure is how much help is on show.
type disclosure int

const (
	noHelp disclosure = iota
	hint
	solution
)

func newTasks(p *page.Page) *Tasks {
	v := &Tasks{page: p}
	page.Store(p, "tasks", &p.Student.Tasks, nil)
	p.On(loop.Actions{"task-help": v.help, "task-keep": v.keep})
	return v
}

func (v *Tasks) recordOf(t *task.Task) page.TaskRecord {
	return v.page.WorkOn(t.ID).Tasks[v.page.Course.TaskKey(t)]
}

// Attempt is what the learner would hand in for a task: their last attempt that passed, or else their last.
func (v *Tasks) Attempt(t *task.Task) (in sim.Inputs, found bool) {
	r := v.recordOf(t)
	return page.InputsFor(t, cmp.Or(r.Pass, r.Work))
}

// Restore takes an attempt from a hand-in, if it keeps to the task's rules. It never replaces a pass with less.
func (v *Tasks) Restore(t *task.Task, in sim.Inputs) (fits bool) {
	if _, err := sim.NewPlayer(t.Scenario, in); err != nil {
		return false
	}
	at := link.To(t.Scenario, loop.Must(t.Scenario.Apply(in)))
	at.Task = t.ID
	verdict, r := t.Judge(t.Scenario, at.Inputs), v.recordOf(t)
	switch {
	case verdict.Passed:
		r.Work, r.Pass, r.Solved = at.Fragment(), at.Fragment(), true
	case verdict.Fault != task.GoalMissed:
		return false
	case r.Pass == "":
		r.Work = at.Fragment()
	}
	v.record(t, r)
	return true
}

// Forget takes out the learner's record of a task. The caller saves the page.
func (v *Tasks) Forget(t *task.Task) {
	delete(v.page.WorkOn(t.ID).Tasks, v.page.Course.TaskKey(t))
	v.open = nil
}

// Link opens a task where the learner left it.
func (v *Tasks) Link(t *task.Task) string { return cmp.Or(v.recordOf(t).Work, link.ToTask(t.ID)) }

// Status says in a word or three how far the learner has got, or is "".
func (v *Tasks) Status(t *task.Task) (status string, solved bool) {
	switch r := v.recordOf(t); {
	case r.Solved && r.Helped:
		return "Solved with help", true
	case r.Solved:
		return "Solved", true
	case r.Work != "":
		return "Started", false
	}
	return "", false
}

// current is the task that is being played, or nil.
func (v *Tasks) current() *task.Task {
	t := v.page.Task()
	if t != nil && (t != v.open || v.player != v.page.Student.ID) {
		v.begin(t)
	}
	return t
}

func (v *Tasks) begin(t *task.Task) {
	v.open, v.solution, v.verdict, v.disclosed = t, task.Solution{}, loop.Memo[task.Verdict]{}, noHelp
	v.player, v.seen = v.page.Student.ID, v.onShow()
	if t.HasGoal() {
		v.solution = t.Solve(func(share float64) { v.page.Progress("Looking for the shortest solution", share) })
	}
}

// onShow links to the attempt in the lab.
func (v *Tasks) onShow() string {
	at := v.page.State
	at.At = link.Position{}
	return at.Fragment()
}

// arrive keeps an attempt that came by a link from being recorded: it may be another person's, or older than the last clearing.
// The exception is the solution that the learner has just asked for.
func (v *Tasks) arrive() {
	if v.page.Task() == nil {
		return
	}
	isSolution := v.page.Task() == v.open && v.disclosed == solution && v.onShow() == v.solutionLink()
	if !isSolution {
		v.seen = v.onShow()
	}
}

func (v *Tasks) solutionLink() string {
	solved := link.To(v.open.Scenario, v.solution.Inputs)
	solved.Task = v.open.ID
	return solved.Fragment()
}

// keep records the attempt on show, though it came by a link. Clearing seen makes judge take it for the learner's own.
func (v *Tasks) keep(loop.Request) { v.seen, v.page.Out.Focus = "", "heading" }

// judge gives the verdict on the attempt on show, and records the attempt if the learner has changed it, by whatever means.
func (v *Tasks) judge(t *task.Task) task.Verdict {
	work := v.onShow()
	verdict := v.verdict.Get(work, func() task.Verdict { return t.Judge(v.page.State.Scenario, v.page.State.Inputs) })
	if work == v.seen {
		return verdict
	}
	v.seen = work
	r := v.recordOf(t)
	r.Work = work
	if verdict.Moves == 0 {
		r.Work = ""
	}
	if verdict.Passed && t.HasGoal() {
		r.Solved, r.Pass = true, work
	}
	v.record(t, r)
	return verdict
}

func (v *Tasks) record(t *task.Task, r page.TaskRecord) {
	if r == v.recordOf(t) {
		return
	}
	v.page.WorkOn(t.ID).Tasks[v.page.Course.TaskKey(t)] = r
	v.page.Save()
}

// nextHelp is what asking for help would show, or noHelp if there is no more.
func (v *Tasks) nextHelp() disclosure {
	switch {
	case v.disclosed < hint && v.open.Hint != "":
		return hint
	case v.disclosed < solution && v.solution.Moves > 0 && !v.page.Students:
		return solution
	}
	return noHelp
}

func (v *Tasks) help(loop.Request) {
	if v.current() == nil || v.nextHelp() == noHelp {
		return
	}
	v.disclosed, v.page.Out.Focus = v.nextHelp(), "task-help"
	if r := v.recordOf(v.open); v.disclosed == solution && !r.Solved {
		r.Helped = true
		v.record(v.open, r)
	}
}
