package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/text"
)

// readState gives nil before the first deploy.
func readState(cmd *cobra.Command, path string) (*openapi.State, error) {
	data, err := readInput(cmd, path)
	if errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", text.SafeLine(firstDeployNote(path)))
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	allowReplacing(path)
	return openapi.ParseState(data)
}

// firstDeployNote is for someone who has mistyped the name of a state that they have.
func firstDeployNote(path string) string {
	note := "There is no file " + path + ", so this is a first deploy, and renames are not checked."
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(dir + ".")
	for _, entry := range entries {
		if _, isNear := text.Nearest(name, []string{entry.Name()}, 2); isNear && entry.Type().IsRegular() && isState(dir+entry.Name()) {
			return note + " Did you mean " + dir + entry.Name() + "?"
		}
	}
	return note
}

func isState(path string) bool {
	data, err := readInside(filepath.Dir(path), filepath.Base(path))
	if err == nil {
		_, err = openapi.ParseState(data)
	}
	return err == nil
}

// lockState makes runs on one state take turns. The lock is a file beside the state, which is itself replaced.
// Where none can be made the run goes on, and writing the state will say what is wrong.
func lockState(path string, progress io.Writer) (unlock func()) {
	dir, name := filepath.Split(followLinks(path))
	lock := flock.New(dir+"."+name+".toolmerge-lock", flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	_ = os.MkdirAll(dir+".", 0o755)
	for waited := false; ; lock.Close() {
		isFree, err := lock.TryLock()
		if err == nil && !isFree {
			if !waited {
				fmt.Fprintln(progress, "Waiting for another toolmerge that is using", text.SafeLine(path))
			}
			waited, err = true, lock.Lock()
		}
		if err != nil {
			return func() {}
		}
		// The run before this one removes the file as it ends, and a lock on a removed file stops nobody.
		held, err := lock.Stat()
		if named, _ := os.Stat(lock.Path()); err != nil || os.SameFile(held, named) {
			break
		}
	}
	temporary.Lock()
	temporary.paths = append(temporary.paths, lock.Path())
	temporary.Unlock()
	return func() {
		removeTemporary(lock.Path())
		lock.Close()
		if runtime.GOOS == "windows" {
			os.Remove(lock.Path()) // there, a file cannot be removed while anyone has it open
		}
	}
}
