package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/sim"
)

// maxInput is far more than any reader takes. It stops a disk image or an endless stream from filling the memory first.
const maxInput = 256_000_000

var errTooLarge = fmt.Errorf("it is over %d MB, which is more than toolmerge reads; is it the right file?", maxInput/1_000_000)

// readInput reads a file, or standard input for "-". Its error leaves the path for the caller to name.
func readInput(cmd *cobra.Command, path string) ([]byte, error) {
	size := 0
	if info, err := os.Stat(path); err == nil && path != "-" {
		if info.Size() > maxInput {
			return nil, errTooLarge
		}
		size = int(info.Size())
	}
	data, err := readAtMost(cmd, path, size, maxInput+1)
	if len(data) > maxInput {
		return nil, errTooLarge
	}
	return data, cause(err)
}

// readAtMost reads up to limit bytes. expected sizes the buffer, and is 0 if the size is not known.
func readAtMost(cmd *cobra.Command, path string, expected, limit int) ([]byte, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	in = io.LimitReader(in, int64(limit))
	if expected == 0 {
		return io.ReadAll(in)
	}
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	_, err := data.ReadFrom(in)
	return data.Bytes(), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// sameFile holds for two names of one file, even if it is not there yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(followLinks(a))
	b, errB = filepath.Abs(followLinks(b))
	return errA == nil && errB == nil && a == b
}

// cause strips the system call and its paths from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// isMistypedID reports whether a value that names no file looks more like an id than a path.
func isMistypedID(idOrPath string, readErr error) bool {
	return errors.Is(readErr, fs.ErrNotExist) && !strings.ContainsAny(idOrPath, `./\`)
}

// loadScenario takes a built-in scenario's id before a file of the same name.
func loadScenario(cmd *cobra.Command, idOrPath string) (*sim.Scenario, error) {
	sc, unknown := fixtures.Scenario(idOrPath)
	if unknown == nil {
		return sc, nil
	}
	data, err := readInput(cmd, idOrPath)
	if isMistypedID(idOrPath, err) {
		return nil, fmt.Errorf("--scenario: %w, and no file has that name", unknown)
	}
	if err == nil {
		sc, err = sim.ParseScenario(data)
	}
	if err != nil && filekind.Of(data) == filekind.Run {
		err = cmp.Or(filekind.Damage(data), err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", idOrPath, nameTheKind(err, data, "a scenario"))
	}
	return sc, nil
}

// nameTheKind replaces a reader's error if the file is not JSON or YAML at all. wanted is as in "a task".
func nameTheKind(err error, data []byte, wanted string) error {
	switch kind := filekind.Of(data); {
	case isRecording(data):
		return errors.New("this is a recording of a run, not " + wanted)
	case kind == filekind.Markup, !kind.IsText():
		return filekind.Refuse(data, wanted)
	}
	return err
}
