//go:build unix

package capture

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A family is a server and the processes that it starts.
type family struct {
	leader int
	mu     sync.Mutex
	// known are the descendants seen so far, some of which may have left the leader's group.
	known []*os.Process
}

// startFamily gives the server a session of its own, so that it cannot use the terminal either.
func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{leader: cmd.Process.Pid}, nil
}

// remember finds the descendants on Linux. Other systems have no /proc, and stop the group alone.
func (f *family) remember() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for parents := []string{strconv.Itoa(f.leader)}; len(parents) > 0; parents = parents[1:] {
		lists, _ := filepath.Glob("/proc/" + parents[0] + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			for child := range strings.FieldsSeq(string(children)) {
				pid, _ := strconv.Atoi(child)
				if process, err := os.FindProcess(pid); err == nil && pid > 0 {
					f.known, parents = append(f.known, process), append(parents, child)
				}
			}
		}
	}
}

func (f *family) terminate() { f.signal(syscall.SIGTERM) }

func (f *family) kill() { f.signal(syscall.SIGKILL) }

// signal ignores errors, which mean that a process has ended already.
func (f *family) signal(signal syscall.Signal) {
	f.mu.Lock()
	defer f.mu.Unlock()
	_ = syscall.Kill(-f.leader, signal)
	for _, process := range f.known {
		_ = process.Signal(signal)
	}
}
