package marking

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
)

// What a zip may hold. Both are checked before anything is unpacked.
const (
	maxZipEntries = 5000
	maxZipBytes   = 200_000_000
)

// ReadZip reads each file in a zip, such as a course system makes. A file's path is the zip's, a slash, and its own.
// If the zip itself is refused, it is the only file. progress may be nil.
func (r *Reader) ReadZip(path string, data []byte, progress func(share float64)) (files []*File) {
	entries, err := entriesOf(data)
	if err != nil {
		return []*File{Failed(path, err)}
	}
	for i, entry := range entries {
		if progress != nil {
			progress(float64(i) / float64(len(entries)))
		}
		name := path + "/" + strings.ToValidUTF8(strings.ReplaceAll(entry.Name, `\`, "/"), "\uFFFD")
		if content, err := unpack(entry); err != nil {
			files = append(files, Failed(name, err))
		} else {
			files = append(files, r.Read(name, content))
		}
	}
	return files
}

func entriesOf(data []byte) (entries []*zip.File, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written to disk
		return nil, errors.New("the zip is damaged or was cut short; download it again")
	}
	if n := len(archive.File); n > maxZipEntries {
		return nil, fmt.Errorf("the zip has %s entries, and may have %s at most", text.Number(n), text.Number(maxZipEntries))
	}
	room := uint64(maxZipBytes)
	for _, entry := range archive.File {
		if entry.UncompressedSize64 > room { // package zip refuses an entry that is longer than it says
			return nil, fmt.Errorf("the zip unpacks to more than %d MB, which is the most that one may", maxZipBytes/1_000_000)
		}
		room -= entry.UncompressedSize64
		if entry.Name == "[Content_Types].xml" || entry.Name == "mimetype" {
			return nil, errors.New("it is an office document, and not a file that Hand in saves")
		}
		if !entry.Mode().IsDir() && !slices.ContainsFunc(strings.Split(entry.Name, "/"), IsClutter) {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("the zip has no files in it")
	}
	return entries, nil
}

// IsClutter reports whether a file or a folder has a name that operating systems give to their own.
func IsClutter(name string) bool {
	hidden := strings.HasPrefix(name, ".") && name != "." && name != ".."
	return hidden || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

func unpack(entry *zip.File) ([]byte, error) {
	const encrypted = 1 // the first bit of an entry's flags
	switch {
	case entry.Flags&encrypted != 0:
		return nil, errors.New("it has a password; unpack the zip, and give its folder")
	case entry.UncompressedSize64 > limit.RunBytes:
		return nil, fmt.Errorf("it is over %d MB", limit.RunBytes/1_000_000)
	}
	file, err := entry.Open()
	if err != nil {
		return nil, errors.New("it is packed in a way that toolmerge cannot read; unpack the zip, and give its folder")
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, errors.New("it is damaged inside the zip; download the zip again")
	}
	return content, nil
}
