package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"time"
)

// stamp is every file's time, so that an archive does not depend on when it was made.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// read adds files, and folders with all that is in them.
func (f files) read(dir string, names ...string) (err error) {
	from := os.DirFS(dir)
	for _, name := range names {
		err = errors.Join(err, fs.WalkDir(from, name, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				f[name], err = fs.ReadFile(from, name)
			}
			return err
		}))
	}
	return err
}

func mode(name string) fs.FileMode {
	if name == "toolmerge" || name == "toolmerge.exe" {
		return 0o755
	}
	return 0o644
}

func tarball(folder string, contents files) ([]byte, error) {
	var b bytes.Buffer
	compressed := gzip.NewWriter(&b)
	w := tar.NewWriter(compressed)
	for _, name := range contents.names() {
		err := w.WriteHeader(&tar.Header{Name: folder + "/" + name, Mode: int64(mode(name)), Size: int64(len(contents[name])), ModTime: stamp})
		if err == nil {
			_, err = w.Write(contents[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressed.Close())
	return b.Bytes(), err
}

func zipped(folder string, contents files) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range contents.names() {
		header := &zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(mode(name))
		file, err := w.CreateHeader(header)
		if err == nil {
			_, err = file.Write(contents[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return b.Bytes(), err
}
