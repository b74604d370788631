// Package filekind says what kind of file some bytes are meant to be, so that the right reader gets them.
// It goes by the keys at the top of a document, and does not parse it: a file with a typo has a kind too.
package filekind

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Kind is a kind of file.
type Kind string

const ownPrefix = "toolmerge-"

// toolmerge's own formats. Each is a file's "format" without the version.
const (
	Run        Kind = ownPrefix + "run"
	Scenario   Kind = ownPrefix + "scenario"
	Lesson     Kind = ownPrefix + "lesson"
	Task       Kind = ownPrefix + "task"
	Answers    Kind = ownPrefix + "answers"
	Work       Kind = ownPrefix + "work"
	Comparison Kind = ownPrefix + "comparison"
	Scan       Kind = ownPrefix + "scan"
	Aliases    Kind = ownPrefix + "aliases"
	Settings   Kind = ownPrefix + "settings"
	Deployment Kind = ownPrefix + "deployment"
	Probe      Kind = ownPrefix + "probe"
	Live       Kind = ownPrefix + "live"
)

// The other kinds.
const (
	// Unknown is any other text. Catalogs and hosts' configs are among it, since they have no one shape.
	Unknown Kind = ""
	// Page is toolmerge's HTML, of any release, with or without a class's files in it.
	Page    Kind = "page"
	OpenAPI Kind = "openapi"
	Markup  Kind = "markup"
	Zip     Kind = "zip"
	Gzip    Kind = "gzip"
	Image   Kind = "image"
	PDF     Kind = "pdf"
	Binary  Kind = "binary"
)

var nouns = map[Kind]string{
	Run:        "a run file",
	Scenario:   "a scenario",
	Lesson:     "a lesson",
	Task:       "a task",
	Answers:    "an answer file",
	Work:       "a student's hand-in",
	Comparison: "a comparison",
	Scan:       "a scan's report",
	Aliases:    "a file of aliases",
	Settings:   "a scan's settings",
	Deployment: "a deploy's state file",
	Probe:      "a probe's report",
	Live:       "a live session's record",
	Unknown:    "some other text",
	Page:       "a toolmerge page",
	OpenAPI:    "an OpenAPI document",
	Markup:     "a web page, an SVG image or other XML",
	Zip:        "a zip archive or an office document",
	Gzip:       "a gzip archive",
	Image:      "an image",
	PDF:        "a PDF document",
	Binary:     "a binary file",
}

// Noun names the kind for a message, with its article.
func (k Kind) Noun() string {
	return cmp.Or(nouns[k], "a toolmerge file of a kind that this release does not know")
}

// Own reports whether the kind is one of toolmerge's formats, which may be that of a later release.
func (k Kind) Own() bool { return strings.HasPrefix(string(k), ownPrefix) }

// IsText reports whether files of the kind hold text.
func (k Kind) IsText() bool { return !slices.Contains([]Kind{Zip, Gzip, Image, PDF, Binary}, k) }

// Stated is the kind that a value of "format" names, or Unknown if that is not toolmerge's.
func Stated(format string) Kind {
	if name, _, _ := strings.Cut(format, "/"); Kind(name).Own() {
		return Kind(name)
	}
	return Unknown
}

var signatures = []struct {
	start string
	kind  Kind
}{
	{"PK\x03\x04", Zip}, {"PK\x05\x06", Zip}, {"\x1f\x8b", Gzip}, {"%PDF-", PDF},
	{"\x89PNG", Image}, {"\xff\xd8\xff", Image}, {"GIF8", Image}, {"RIFF", Binary},
}

// Of tells what a file is meant to be, even if it is damaged.
func Of(data []byte) Kind {
	kind, _ := identify(data)
	return kind
}

func identify(data []byte) (Kind, top) {
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.start)) {
			return s.kind, top{}
		}
	}
	content := text.Decode(data)
	switch {
	case bytes.IndexByte(content[:min(len(content), 512)], 0) >= 0:
		return Binary, top{}
	case !bytes.HasPrefix(bytes.TrimSpace(content), []byte("<")):
		t := topOf(content)
		return t.kind(), t
	case bytes.Contains(content, []byte(`<meta name="toolmerge-module"`)):
		return Page, top{}
	}
	return Markup, top{}
}

// kind looks for a run file's keys before it trusts "format". A run file holds a scenario, and a careless edit
// may have given both the scenario's format.
func (t top) kind() Kind {
	stated := Stated(t.values["format"])
	switch {
	case t.has("metrics") && t.has("inputs"), t.has("trace") && t.has("scenario"):
		return Run
	case t.startIsMissing:
		return Unknown
	case stated.Own() && nouns[stated] != "":
		return stated
	case t.has("tasks") && t.has("answers"):
		return Work
	case t.has("name") && t.has("answers"):
		return Answers
	case t.has("servers") && t.has("calls"):
		return Scenario
	case t.has("screens"):
		return Lesson
	case t.has("goal") && (t.has("may") || t.has("scenario")):
		return Task
	case (t.values["openapi"] != "" || t.values["swagger"] != "") && !t.has("tools"):
		return OpenAPI
	}
	return stated
}

// Damage reports a file that has lost its start, or whose "format" line is missing or damaged. Otherwise it is nil.
// The format's own reader would report only the errors that follow from the damage.
func Damage(data []byte) error {
	kind, t := identify(data)
	format := t.values["format"]
	_, version, _ := strings.Cut(format, "/")
	number, _ := strconv.Atoi(version)
	switch {
	case t.startIsMissing && kind.Own():
		return fmt.Errorf("this is the end of %s, whose start is missing; get a whole copy", kind.Noun())
	case t.startIsMissing:
		return errors.New("this is the end of a JSON file, whose start is missing; get a whole copy")
	case !kind.Own(), nouns[kind] == "", Stated(format) == kind && number > 0 && strconv.Itoa(number) == version:
		return nil
	case format == "":
		return fmt.Errorf(`this looks like %s, but it has no "format": "%s/1"`, kind.Noun(), kind)
	}
	damaged := fmt.Sprintf(`this looks like %s, but its format line is damaged: found %q, expected "%s/1"`,
		kind.Noun(), text.Clip(format, 80), kind)
	return &jsondoc.Error{Line: t.formatLine, Message: damaged}
}

// Refuse says why a file is not what was wanted, such as "a run file".
func Refuse(data []byte, wanted string) error {
	if err := Damage(data); err != nil {
		return err
	}
	if kind := Of(data); kind != Unknown {
		return fmt.Errorf("this is %s, not %s", kind.Noun(), wanted)
	}
	return fmt.Errorf("this is not %s", wanted)
}
