package probe

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/toolmerge/toolmerge/internal/process"
	"github.com/toolmerge/toolmerge/internal/text"
)

const (
	// grace is how long a command has to end by itself, before each firmer step.
	grace = 500 * time.Millisecond
	// maxOutput is what a command may write for one answer. A whole scenario is smaller.
	maxOutput = 32_000_000
)

var errFlood = fmt.Errorf("it wrote more than %d MB, so it was stopped", maxOutput/1_000_000)

// A refusal is a host giving up. On a check's servers that is a result, and no error.
type refusal struct {
	// how is in the probe's own words, and said in the host's.
	how, said string
}

func (r refusal) Error() string { return r.how }

// A stopped is why a run could not go on, with the last lines that the command wrote.
type stopped struct {
	why  error
	said string
}

func (s stopped) Error() string {
	if s.said == "" {
		return s.why.Error()
	}
	return s.why.Error() + ". The last that it wrote:\n" + s.said
}

func (s stopped) Unwrap() error { return s.why }

// A command is a target's process, under watch.
type command struct {
	*process.Tree
	cmd     *exec.Cmd
	timeout time.Duration
	tail    process.Tail
	written atomic.Int64
	// alive ends when the command floods, or the run is over.
	alive context.Context
	abort context.CancelCauseFunc
}

// startCommand keeps the end of the command's standard error, and of its standard output if that has no other use.
func startCommand(ctx context.Context, cmd *exec.Cmd, timeout time.Duration) (*command, error) {
	c := &command{cmd: cmd, timeout: timeout}
	c.alive, c.abort = context.WithCancelCause(ctx)
	cmd.Stderr, cmd.WaitDelay = c, grace
	if cmd.Stdout == nil {
		cmd.Stdout = c
	}
	var err error
	c.Tree, err = process.Start(cmd)
	switch {
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the program %q was not found", cmd.Args[0])
	case err != nil:
		return nil, fmt.Errorf("it could not be started: %w", err)
	}
	return c, nil
}

func (c *command) Write(output []byte) (int, error) {
	c.count(len(output))
	return c.tail.Write(output)
}

func (c *command) count(bytes int) {
	if c.written.Add(int64(bytes)) > maxOutput {
		c.abort(errFlood)
	}
}

// await starts the timeout for one answer. what ends the message "it did not WHAT".
func (c *command) await(what string) (context.Context, context.CancelFunc) {
	c.written.Store(0)
	hung := fmt.Errorf("it did not %s within %v, so it was stopped (--timeout gives it longer)", what, c.timeout)
	return context.WithTimeoutCause(c.alive, c.timeout, hung)
}

func (c *command) exitedWithin(d time.Duration) bool {
	select {
	case <-c.Exited():
		return true
	case <-time.After(d):
		return false
	}
}

// ended is the refusal of a command that has exited. before ends the message "it ended before BEFORE".
func (c *command) ended(before string) error {
	return refusal{fmt.Sprintf("it ended (%v) before %s", c.cmd.ProcessState, before), c.said()}
}

// said is the last few lines that the command wrote.
func (c *command) said() string {
	const mostLines, mostCharacters = 12, 300
	var lines []string
	for line := range strings.Lines(c.tail.String()) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			lines = append(lines, text.Clip(line, mostCharacters))
		}
	}
	return strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
}

// stop gives a command that has not hung or flooded time to end by itself, and then ends whatever is left of it.
func (c *command) stop(patience time.Duration) {
	if c.alive.Err() == nil {
		c.exitedWithin(patience)
	}
	c.abort(nil)
	c.Stop(grace)
}
