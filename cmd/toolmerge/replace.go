package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// replaceFile writes a file whole or not at all, and makes its folder if need be.
func replaceFile(path string, data []byte) error { return replaceFiles(map[string][]byte{path: data}) }

// replaceFiles writes every file beside its place before it moves any in, so a full disk changes none of them.
// renameio cannot do that on Windows. natefinch/atomic moves each file in at once, and makes new ones private.
func replaceFiles(contents map[string][]byte) error {
	defer tidyOnSignal()()
	var staged []*replacement
	defer func() {
		for _, r := range staged {
			r.discard()
		}
	}()
	for _, path := range slices.Sorted(maps.Keys(contents)) {
		r := &replacement{path: path, data: contents[path]}
		staged = append(staged, r)
		if err := r.stage(); err != nil {
			return r.failed(err)
		}
	}
	// A stream can still fail, or wait for ever, so those go first.
	for _, r := range staged {
		if r.stream != nil {
			if _, err := r.stream.Write(r.data); err != nil {
				return r.failed(err)
			}
		}
	}
	temporary.Lock()
	defer temporary.Unlock()
	for _, r := range staged {
		if r.stream == nil {
			if err := os.Rename(r.temp, r.target); err != nil {
				return r.failed(err)
			}
		}
	}
	return nil
}

type replacement struct {
	path string
	data []byte

	temp, target string   // a regular file is written to temp, and renamed to target
	stream       *os.File // anything else, such as /dev/stdout or a pipe, is written as it is
}

func (r *replacement) stage() error {
	existing, err := os.Stat(r.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r.writeTemp(nil)
	case err != nil:
		return err
	case existing.IsDir():
		return errors.New("it is a folder")
	}
	if err := checkNotAnInput(r.path); err != nil {
		return err
	}
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := standard.Stat(); err == nil && os.SameFile(info, existing) {
			r.stream = standard
			return nil
		}
	}
	// A rename would replace a read-only file too, so ask first.
	file, err := os.OpenFile(r.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if !existing.Mode().IsRegular() {
		r.stream = file
		return nil
	}
	file.Close()
	return r.writeTemp(existing)
}

func (r *replacement) writeTemp(existing fs.FileInfo) error {
	r.target = followLinks(r.path)
	dir, _ := filepath.Split(r.target)
	if err := os.MkdirAll(cmp.Or(dir, "."), 0o755); err != nil {
		return err
	}
	r.temp = dir + ".toolmerge-" + rand.Text()
	file, err := createTemporary(r.temp)
	if err != nil {
		return err
	}
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no modes
	}
	_, err = file.Write(r.data)
	return cmp.Or(err, file.Sync(), file.Close())
}

// followLinks finds the file that a symbolic link stands for, even if it is not there yet.
// Paths are not cleaned on the way, because .. after a linked folder is not that folder's parent.
func followLinks(path string) string {
	for range 255 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target
		}
		path = target
	}
	return path
}

func (r *replacement) discard() {
	if r.temp != "" {
		removeTemporary(r.temp)
	}
	if r.stream != nil && r.stream != os.Stdout && r.stream != os.Stderr {
		r.stream.Close()
	}
}

func (r *replacement) failed(err error) error {
	return fmt.Errorf("cannot write %s: %w", r.path, cause(err))
}
