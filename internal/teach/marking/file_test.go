package marking

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/testkit"
	"github.com/toolmerge/toolmerge/sim"
)

func TestTheFrozenHandInOpensAndEarnsItsPoints(t *testing.T) {
	a := assignment(Item{Task: nameAlone}, Item{Task: defend}, Item{Lesson: quiz()})
	a.Variants = true
	m := a.markText(sample("work-v1.json"))
	testkit.Equal(t, "its row", lines(a.Sheet([]*Mark{m}).Gradebook()[1:]), []string{"José Müller|S1024|5|7|1|3|1"})
	testkit.Equal(t, "written again", string(m.Work.File()), sample("work-v1.json"))
}

func TestTheReaderNamesEachFaultAndAgreesWithTheSchema(t *testing.T) {
	type edit struct {
		old, new, fault string
		pastSchema      bool
	}
	both := []edit{
		{},
		{old: `"note"`, new: `"later"`},
		{old: `/1"`, new: `/2"`, fault: "is newer than this toolmerge"},
		{old: "José Müller", new: "", fault: "line 3, column 11: name: must not be empty"},
		{old: `"screen": 1`, new: `"screen": 0`, fault: "answers[0].screen: screens are numbered from 1"},
		{old: `"value": "name",`, new: "", fault: `answers[1]: the required key "value" is missing`},
		{old: `"answers": [`, new: `"answers": [` + strings.Repeat("{},", maxAnswers), fault: "it takes from 0 to 2,000"},
		{old: `"screen": 2`, new: `"screen": 1`, fault: "has two answers", pastSchema: true},
		{old: "Group B", new: strings.Repeat("B", maxWorkBytes), fault: "5,000,000 bytes at most", pastSchema: true},
	}
	for format, edits := range map[string][]edit{"answers": both, "work": append([]edit{
		{old: "S1024", new: " ", fault: "line 4, column 9: id: must not be empty"},
		{old: `"inputs"`, new: `"input"`, fault: `tasks[0]: the required key "inputs" is missing`},
		{old: `"allowlist": false`, new: `"allowlist": 7`, fault: "tasks[0].inputs: these are not the inputs of a run", pastSchema: true},
		{old: `"task": "defend"`, new: `"task": "name-alone"`, fault: "is there twice", pastSchema: true},
	}, both...)} {
		schema := testkit.Must(jsonschema.NewCompiler().Compile("../../../docs/" + format + ".schema.json"))
		for _, tt := range edits {
			data := []byte(strings.Replace(sample(format+"-v1.json"), tt.old, tt.new, 1))
			if err := new(Reader).Read("f", data).Err; (err == nil) != (tt.fault == "") || !strings.Contains(fmt.Sprint(err), tt.fault) {
				t.Errorf("%s: got %v, want %q", format, err, tt.fault)
			}
			valid := schema.Validate(testkit.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))) == nil
			testkit.Equal(t, "the schema on "+tt.fault, valid, tt.fault == "" || tt.pastSchema)
		}
	}
}

func TestAFileThatCannotBeReadIsNamedForWhatItIs(t *testing.T) {
	run := runFile("", sim.Signature{})
	for file, want := range map[string]string{
		"\x89PNG":                              "it is an image, and not a file that Hand in saves",
		sample("lesson.yaml"):                  "it is a lesson, and not",
		"{\"a\": \"\xe9\"}":                    "UTF-8",
		run[:999]:                              "cut short",
		strings.SplitAfterN(run, "\n", 41)[40]: "the end of a run file, whose start is missing",
		strings.Replace(run, "toolmerge-run", "toolmerge-task", 1): "line 2: this looks like a run file, but its format line is damaged",
	} {
		if err := new(Reader).Read("f", []byte(file)).Err; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// rawZip has entries whose headers say what they like.
func rawZip(entries int, header zip.FileHeader) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := range entries {
		header.Name = fmt.Sprint(i)
		testkit.Must(testkit.Must(w.CreateRaw(new(header))).Write([]byte("{}")))
	}
	testkit.Must(0, w.Close())
	return b.Bytes()
}

func TestAZipIsRefusedWithItsCause(t *testing.T) {
	whole := zipOf("a.json", sample("work-v1.json"))
	for want, data := range map[string][]byte{
		"z: the zip has 5,001 entries, and may have 5,000": rawZip(maxZipEntries+1, zip.FileHeader{}),
		"z: the zip unpacks to more than 200 MB":           rawZip(3, zip.FileHeader{UncompressedSize64: maxZipBytes/3 + 1}),
		"z: the zip is damaged or was cut short":           whole[:len(whole)-30],
		"z: the zip has no files in it":                    zipOf("folder/", "", ".DS_Store", "x"),
		"z: it is an office document":                      zipOf("[Content_Types].xml", ""),
		"z/0: it is damaged inside the zip":                rawZip(1, zip.FileHeader{CompressedSize64: 2, UncompressedSize64: 1}),
		"z/0: it has a password":                           rawZip(1, zip.FileHeader{Flags: 1}),
		"z/own.zip: it is a zip archive":                   zipOf("own.zip", string(whole)),
	} {
		files := new(Reader).ReadZip("z", data, nil)
		testkit.Equal(t, want, len(files), 1)
		wantStart(t, fmt.Sprint(files[0].Path, ": ", files[0].Err), want)
	}
}

func FuzzReadWork(f *testing.F) {
	f.Add([]byte(sample("work-v1.json")))
	f.Add([]byte(sample("answers-v1.json")))
	a := assignment(Item{Task: defend}, Item{Task: nameAlone}, Item{Lesson: quiz()})
	f.Fuzz(func(t *testing.T, data []byte) {
		m := a.Mark(new(Reader).Read("f", data))
		sheet := a.Sheet([]*Mark{m})
		for _, s := range sheet.Students {
			if points := sheet.Points(s); points < 0 || points > sheet.Worth() {
				t.Errorf("it earns %d of %d", points, sheet.Worth())
			}
		}
		if written := m.Work.File(); m.Err == nil && m.Kind == filekind.Work && len(written) <= maxWorkBytes {
			testkit.Equal(t, "written and read again", string(new(Reader).Read("f", written).File()), string(written))
		}
	})
}

func FuzzReadZip(f *testing.F) {
	f.Add(zipOf("doejane_1_101_w.json", sample("work-v1.json")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if files := new(Reader).ReadZip("z", data, nil); len(files) == 0 || len(files) > maxZipEntries {
			t.Errorf("it gives %d files", len(files))
		}
	})
}
