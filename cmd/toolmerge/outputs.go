package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/openapi"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

// An output is a kind of file that a command writes. It may replace an earlier one of its
// own kind, or an empty file, and nothing else. So no slip in a path costs the user an input.
type output struct {
	noun string
	// is reports whether some content is such an output, of any release.
	is func(content []byte) bool
}

// A test writes each of these twice to one path, in testdata/outputs.txtar or the command's own script.
// So it fails if a change of layout keeps an output from being recognised.
var (
	// A report for people never replaces the JSON, which may be somebody's baseline.
	scanText = output{"a report in text, Markdown, HTML or SARIF", anyOf(titled("toolmerge scan"), isSARIF)}
	scanJSON = output{"a scan's report", anyOf(ofKind(filekind.Scan), scanText.is)}

	aliasesFile = output{"a list of aliases", anyOf(ofKind(filekind.Aliases), titled("toolmerge aliases"))}
	probeText   = output{"a probe's report for people", titled("toolmerge probe")}
	probeJSON   = output{"a probe's report", anyOf(ofKind(filekind.Probe), probeText.is)}
	liveRecord  = output{filekind.Live.Noun(), ofKind(filekind.Live)}
	captureFile = output{"a catalog that toolmerge capture saved", catalog.IsCapture}
	specCatalog = output{"a catalog that toolmerge openapi wrote", openapi.IsCatalog}
	stateFile   = output{"a deploy's state file", ofKind(filekind.Deployment)}
	figureFile  = output{"a figure that toolmerge drew", anyOf(figureStart.Match, isRecording)}
	pageFile    = output{"a toolmerge page", ofKind(filekind.Page)}
)

// siteFile is the kind of every file in an exported folder. Only the index can be recognised, so it decides for them all.
func siteFile(index string) output {
	content, _ := readExisting(index) // if it cannot be read, replacing it says why
	isExport := pageFile.is(content)
	return output{"part of a toolmerge export", func([]byte) bool { return isExport }}
}

// check says why the output may not be written to a path. A command that works for long calls it first.
func (o output) check(path string) error {
	content, err := readExisting(path)
	if err != nil || len(bytes.TrimSpace(content)) == 0 || o.is(content) {
		return err
	}
	holds := "something other than " + o.noun
	if kind := filekind.Of(content); kind != filekind.Unknown && kind != filekind.Markup {
		holds = kind.Noun() + ", not " + o.noun
	}
	return fmt.Errorf("it holds %s, which would be lost; choose another name, or remove the file", holds)
}

// readExisting gives the text that writing to a path would replace. A new file has none, and nor has a pipe.
func readExisting(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular(), standardStream(info) != nil:
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxInput))
	return text.Decode(content), err
}

func anyOf(tests ...func([]byte) bool) func([]byte) bool {
	return func(content []byte) bool {
		for _, test := range tests {
			if test(content) {
				return true
			}
		}
		return false
	}
}

func ofKind(kind filekind.Kind) func([]byte) bool {
	return func(content []byte) bool { return filekind.Of(content) == kind }
}

func head(content []byte) []byte { return content[:min(len(content), 4096)] }

// titled finds a report's title: in text it follows the verdict, and in Markdown and HTML it comes first.
func titled(title string) func([]byte) bool {
	start := regexp.MustCompile(`^(.*\n` + title + `: |# ` + title + `\r?\n|<!doctype html>.*<title>` + title + `</title>)`)
	return func(content []byte) bool { return start.Match(head(content)) }
}

var (
	sarifStart  = regexp.MustCompile(`^\{\s*"\$schema": ?"[^"]*sarif`)
	sarifDriver = regexp.MustCompile(`"driver": ?\{[^{]*"name": ?"toolmerge"`)
	figureStart = regexp.MustCompile(`^<svg [^>]* role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">\s*<title>`)
)

func isSARIF(content []byte) bool { return sarifStart.Match(content) && sarifDriver.Match(content) }

func isRecording(content []byte) bool {
	const frames = `<script id="recording" type="application/octet-stream">`
	return filekind.Of(content) == filekind.Markup && bytes.Contains(content, []byte(frames))
}
