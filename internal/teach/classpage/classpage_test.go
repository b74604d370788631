package classpage

import (
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/document"
	"github.com/toolmerge/toolmerge/internal/teach/lesson"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

var parts = document.Parts{
	Style: "a>b{}", Script: `"<&>"`, Guide: "<h1>&quot;</h1>", Module: "AAAA", ServersModule: "BBBB",
	BaseURL: "https://example.edu/?a&b='", Version: "v1",
}

func page(h Handout) string {
	return string(testkit.Must(parts.OneFile(h.Edition(), templ.NopComponent)))
}

// released is the head of a page that the first release exported, without its style and script.
var released = testkit.Released("class-page.html")

func TestTheReleasesClassPageOpens(t *testing.T) {
	c := testkit.Must(testkit.Must(HandoutOf(released)).Open(testkit.Must(lesson.Load())))
	testkit.Equal(t, "titles", []string{c.Scenario.Title, c.Lessons[0].Title}, []string{"Rooms on campus", "A room of one's own"})
}

func TestAPageComesApartAsItWasMade(t *testing.T) {
	const markup = `<script id="guide" type="text/html">x</script></head>`
	h := Handout{Scenario: "\"'<a>&amp;\u00a0\r\n", Lessons: []string{markup}, Tasks: []string{"&#39;"}}
	testkit.Equal(t, "handout", testkit.Must(HandoutOf(page(h))), h)
	testkit.Equal(t, "parts", testkit.Must(document.PartsOf(page(h))), parts)
	if _, err := document.PartsOf(strings.Split(page(h), "BBBB")[0]); err == nil {
		t.Error("a page that was cut short came apart")
	}
}

func TestTheStudentsEditionHasNoGuideAndNoServersModule(t *testing.T) {
	want := parts
	want.Guide, want.ServersModule = "", ""
	students := page(Handout{Students: true})
	testkit.Equal(t, "parts", testkit.Must(document.PartsOf(students)), want)
	testkit.Equal(t, "left in", strings.Contains(students, parts.Guide) || strings.Contains(students, parts.ServersModule), false)
}

// Whatever a page holds, it is refused or goes into a new page unchanged.
func FuzzHandoutOf(f *testing.F) {
	f.Add(released)
	f.Add(page(Handout{Tasks: []string{"format: toolmerge-task/1"}, Students: true}))
	f.Fuzz(func(t *testing.T, file string) {
		if h, err := HandoutOf(file); err == nil {
			_, _ = h.Open(testkit.Must(lesson.Load()))
			testkit.Equal(t, "handout", testkit.Must(HandoutOf(page(h))).String(), h.String())
		}
	})
}

func TestTheStudentsEditionHasNoComments(t *testing.T) {
	for file, want := range map[string]string{
		"# Use prefix.\nid: a # or reject\nhint: Look.\n": "id: a\nhint: Look.\n",
		"text: 'Call #3' # Use prefix.\n":                 "{\n  \"text\": \"Call #3\"\n}\n",
		`{"id": "a", "x-solution": "Use prefix."}`:        "{\n  \"id\": \"a\"\n}\n",
		"screens:\n  - task: {_solution: Use prefix.}":    "{\n  \"screens\": [\n    {\n      \"task\": {}\n    }\n  ]\n}\n",
	} {
		h := Handout{Tasks: []string{file}, Lessons: []string{file}}
		testkit.Equal(t, "the instructor's", testkit.Must(HandoutOf(page(h))), h)
		h.Students = true
		got := testkit.Must(HandoutOf(page(h)))
		testkit.Equal(t, "the students'", append(got.Tasks, got.Lessons...), []string{want, want})
	}
}

func TestTheStudentsEditionHasNoNoteAtAnyDepth(t *testing.T) {
	const file = `{"$schema": "s", "$answer": "secret", "runs": {"_first": "policy=prefix"}, "goal": {"atMost": {"x-why": "secret"}},
		"screens": [{"choices": [{"value": "a", "_right": "secret"}]}],
		"start": {"x-hint": "secret", "switches": {"_on": true}, "moves": [{"_why": "secret", "definition": {"_meta": {}}}]}}`
	const want = `{"$schema":"s","runs":{"_first":"policy=prefix"},"goal":{"atMost":{}},"screens":[{"choices":[{"value":"a"}]}],` +
		`"start":{"switches":{"_on":true},"moves":[{"definition":{"_meta":{}}}]}}`
	testkit.Equal(t, "the file", string(jsondoc.Compact([]byte(uncommented(file)))), want)
}
