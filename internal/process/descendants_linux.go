package process

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes a descendant that loses its parent a child of this process, where it can still be found.
var adoptOrphans = sync.OnceFunc(func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })

// descendants lists all of the family but its leader, parents first. The caller holds the lock of running.
func (f *family) descendants() []int {
	children := childrenByParent()
	found := children[f.leader]
	for _, pid := range children[os.Getpid()] {
		if f.isOwnOrphan(pid) {
			found = append(found, pid)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}

// isOwnOrphan reports whether a child of this process is an orphan of this family.
// One that has cleared its mark cannot be traced, so it is left for the last family that is still running.
func (f *family) isOwnOrphan(pid int) bool {
	own, _ := unix.Getsid(0)
	session, err := unix.Getsid(pid)
	if err != nil || session == own || running.leaders[pid] {
		return false // this process started it itself
	}
	if session == f.leader || f.signalled[pid] || len(running.leaders) == 1 {
		return true
	}
	variables, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	return bytes.Contains(variables, []byte(f.mark))
}

func childrenByParent() map[int][]int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The line is "PID (NAME) STATE PARENT …", and the name may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 {
			parent, _ := strconv.Atoi(string(fields[1]))
			children[parent] = append(children[parent], pid)
		}
	}
	return children
}

// reap collects those of the killed that have ended. It never blocks, since one may belong to another user.
func reap(killed []int) {
	time.Sleep(5 * time.Millisecond)
	for _, pid := range killed {
		_, _ = unix.Wait4(pid, nil, unix.WNOHANG, nil)
	}
}
