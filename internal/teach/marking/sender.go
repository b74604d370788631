package marking

import (
	"errors"
	"slices"
	"strings"
)

// A Sender is the account that a file came from, as a course system wrote it into the file's path.
// Unlike the name in the file, a student cannot choose it.
type Sender struct {
	// Account tells one sender from another. It is "" if the path names none.
	Account string
	// Name is as the system has it, and "" in anonymous marking. Canvas runs it together, as in doejane.
	Name string
}

// SenderOf knows the paths in the downloads of Moodle and Canvas.
func SenderOf(path string) Sender {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	for _, part := range parts {
		if prefix, _, isMoodle := strings.Cut(part, "_assignsubmission_"); isMoodle {
			return moodleSender(prefix)
		}
	}
	if len(parts) == 0 {
		return Sender{}
	}
	return canvasSender(strings.Split(parts[len(parts)-1], "_"))
}

// moodleSender reads "Jane Doe_1234", which starts the name of a student's folder, or of each of their files.
func moodleSender(prefix string) Sender {
	name, _, _ := strings.Cut(prefix, "_")
	if name == "Participant" {
		name = ""
	}
	return Sender{Account: prefix, Name: name}
}

// canvasSender reads doejane_USER_FILE_name.json or anon_CODE_FILE_name.json. LATE may stand before USER or anon.
func canvasSender(words []string) Sender {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "LATE" })
	if len(words) < 3 {
		return Sender{}
	}
	name, user, file := words[0], words[1], words[2]
	isUpload := len(words) > 3 && isNumber(file) && len(file) > 2 // lab_1_2_final.json is not Canvas's
	switch {
	case !isUpload && file != "text.html" && file != "link.html":
		return Sender{}
	case name == "anon":
		return Sender{Account: name + "_" + user}
	case isNumber(user) && name == strings.ToLower(name):
		return Sender{Account: name + "_" + user, Name: name}
	}
	return Sender{}
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// mayBe reports whether a typed name could be the sender's. People leave parts of a name out, so one shared part is enough.
func (s Sender) mayBe(typed string) bool {
	known := strings.ReplaceAll(sortKey(s.Name), " ", "")
	parts := strings.Fields(sortKey(typed))
	return known == "" || len(parts) == 0 || slices.ContainsFunc(parts, func(part string) bool {
		return len(part) > 1 && strings.Contains(known, part)
	})
}

var errTypedText = errors.New("it is text that was typed into the course system, and its sender attached no file")

// isTypedText reports whether a path is one under which Moodle or Canvas saves what a student typed.
func isTypedText(path string) bool {
	if strings.Contains(path, "_assignsubmission_") {
		return strings.HasSuffix(path, "onlinetext.html")
	}
	words := strings.Split(path[strings.LastIndexAny(path, `/\`)+1:], "_")
	words = slices.DeleteFunc(words, func(word string) bool { return word == "LATE" })
	return len(words) == 3 && canvasSender(words).Account != ""
}

// WithoutTypedText leaves out what a student typed into the course system beside their files.
// Text that came with no file stays, as a file that cannot be read, so that its sender is not overlooked.
func WithoutTypedText(marks []*Mark) []*Mark {
	sentAFile := map[Sender]bool{}
	for _, m := range marks {
		if !errors.Is(m.Err, errTypedText) {
			sentAFile[m.Sender] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(marks), func(m *Mark) bool { return errors.Is(m.Err, errTypedText) && sentAFile[m.Sender] })
}
