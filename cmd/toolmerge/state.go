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
		note := "There is no file " + path + ", so this is a first deploy, and renames are not checked."
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", text.SafeLine(note))
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return openapi.ParseState(data)
}

// similarState finds a state of the same API whose name is a slip of the keyboard away from path.
func similarState(path string, spec *openapi.Spec) string {
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(dir + ".")
	for _, entry := range entries {
		if _, isNear := text.Nearest(name, []string{entry.Name()}, 2); !isNear {
			continue
		}
		data, _ := readExisting(dir + entry.Name()) // what cannot be read is no state
		state, err := openapi.ParseState(data)
		if err == nil && !spec.Deploy(state, state.Settings).IsAnotherAPI() {
			return dir + entry.Name()
		}
	}
	return ""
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
			os.Remove(lock.Path()) // Windows cannot remove a file while it is open
		}
	}
}
