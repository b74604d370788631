package marking

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
)

// A Kind is the word in a file's format, as in toolmerge-run/1.
type Kind string

// The kinds of file that marking meets.
const (
	RunFile      Kind = "run"
	AnswerFile   Kind = "answers"
	TaskFile     Kind = "task"
	LessonFile   Kind = "lesson"
	ScenarioFile Kind = "scenario"
)

// KindOf tells what a file is meant to be, even if it is damaged. It is "" for a file that is not toolmerge's.
func KindOf(data []byte) Kind {
	kind, _ := identify(data)
	return kind
}

// identify trusts a file's keys before its format line. If the two disagree, it returns an error at that line.
func identify(data []byte) (Kind, error) {
	root, err := jsondoc.ParseAny(data, limit.Depth+1)
	if err != nil || !root.IsObject() {
		return guess(data), nil
	}
	file := root.Object()
	has := func(key string) bool { return file.Get(key).Given() }
	format := file.Get("format")
	name, version, _ := strings.Cut(jsondoc.Value(format.Raw()).Text(), "/")
	stated, isOurs := strings.CutPrefix(name, "toolmerge-")
	var shown Kind
	switch {
	case has("scenario") && has("inputs") && (has("metrics") || has("calls")):
		shown = RunFile
	case has("name") && has("answers") && file.Get("answers").IsList():
		shown = AnswerFile
	case isOurs:
		return Kind(stated), nil
	default:
		return "", nil
	}
	if n, _ := strconv.Atoi(version); !isOurs || Kind(stated) != shown || n < 1 || strconv.Itoa(n) != version {
		format.Fail(`this looks like a toolmerge %s file, but its format line is damaged: found %s, expected "toolmerge-%[1]s/1"`, shown, format.Brief())
	}
	return shown, root.Err()
}

// guess looks for signs in text that cannot be parsed.
func guess(data []byte) Kind {
	text, _ := jsondoc.UTF8(data)
	if bytes.Contains(text, []byte(`"inputsSha256"`)) {
		return RunFile
	}
	first, kind := len(text), Kind("")
	for _, k := range []Kind{RunFile, AnswerFile, TaskFile, LessonFile, ScenarioFile} {
		if at := bytes.Index(text, []byte("toolmerge-"+k+"/")); at >= 0 && at < first {
			first, kind = at, k
		}
	}
	return kind
}

// explain gives a better cause than the reader's, where there is one.
func explain(data []byte, err error) error {
	switch kind, damage := identify(data); {
	case damage != nil:
		return damage
	case kind == AnswerFile:
		return errors.New("it holds answers to lessons, and no run; mark it on the page, under Homework")
	case kind == TaskFile, kind == LessonFile:
		return errors.New("it holds a " + string(kind) + ", and no run")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return errors.New("it is a zip archive or an office document; unpack an archive, and give the files in it")
	case kind == "" && !isText(data):
		return errors.New("it is a picture, a PDF or the like; ask for the file that Hand in saves")
	}
	return err
}

// isText is also true of JSON in another encoding, for which the reader has the better advice.
func isText(data []byte) bool {
	text, err := jsondoc.UTF8(data)
	return err == nil && utf8.Valid(text) || bytes.HasPrefix(data, []byte("{"))
}
