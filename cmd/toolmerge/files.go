package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/fixtures"
	"github.com/toolmerge/toolmerge/sim"
)

// readInput reads a file, or standard input for "-". Its error leaves the path for the caller to name.
func readInput(cmd *cobra.Command, path string) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(cmd.InOrStdin())
	}
	data, err := os.ReadFile(path)
	return data, cause(err)
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// loadScenario takes a built-in scenario's id before a file of the same name.
func loadScenario(cmd *cobra.Command, idOrPath string) (*sim.Scenario, error) {
	sc, unknown := fixtures.Scenario(idOrPath)
	if unknown == nil {
		return sc, nil
	}
	data, err := readInput(cmd, idOrPath)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(idOrPath, `./\`) {
		return nil, fmt.Errorf("--scenario: %w, and no file has that name", unknown)
	}
	if err == nil {
		sc, err = sim.ParseScenario(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", idOrPath, err)
	}
	return sc, nil
}

// replaceFile writes a file whole or not at all, and makes its folder if need be.
func replaceFile(path string, data []byte) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, cause(err))
		}
	}()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".toolmerge-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(0o644), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
