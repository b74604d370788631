package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Verdict is what came of replaying a run file.
type Verdict struct {
	// Scenario and Inputs are the file's, and Metrics are those of their replay. [Run] gives the rest of it.
	Scenario *Scenario
	Inputs   Inputs
	Metrics  Metrics
	// Signature has the file's name, note and task.
	Signature Signature
	// Difference is the first fact in the file that the replay contradicts, or "" if they match.
	Difference string
	// Cause is a sentence that explains the difference. Edited is false if the cause is another release's rules.
	Cause  string
	Edited bool
}

// runDepth is how deep a run file may nest, since it wraps its scenario.
const runDepth = limit.Depth + 1

// Verify replays a run file and compares its metrics, calls, tools and hashes.
// Layout, key order, encoding, unknown keys and the trace play no part. The
// error is for a file that cannot be replayed: a truncated, foreign or newer one.
func Verify(data []byte) (Verdict, error) {
	root, err := jsondoc.Parse(data, runDepth)
	if err != nil {
		return Verdict{}, err
	}
	if !runFormat.Check(root) {
		return Verdict{}, root.Err()
	}
	file := root.Object()
	for _, section := range []string{"scenario", "inputs", "inputsSha256", "metrics", "calls", "tools"} {
		file.Need(section)
	}
	sc := readScenario(file.Get("scenario"))
	if root.Err() != nil {
		return Verdict{}, root.Err()
	}
	if sc, err = sc.Variant(jsondoc.Value(file.Get("student").Raw()).Text()); err != nil {
		return Verdict{}, err
	}
	in := sc.readInputs(file.Get("inputs"))
	sig := Signature{Name: file.Get("name").Text(), Note: file.Get("note").Text(), Task: jsondoc.Value(file.Get("task").Raw()).Text()}
	inputsEdited := file.Get("inputsSha256").Text() != hashInputs(file.Get("inputs").Raw())
	revision := max(file.Get("rules").Int(), 1)
	if root.Err() != nil {
		return Verdict{}, root.Err()
	}
	replay, err := runUntraced(sc, in)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Scenario: sc, Inputs: replay.Inputs, Metrics: replay.Metrics, Signature: sig}
	if v.Difference, err = firstDifference(file, replay); err != nil {
		return Verdict{}, err
	}
	// Many inputs give the same facts, so only their hash shows for certain that one was edited.
	if inputsEdited {
		v.Difference = "inputs: they were edited after the export, and no longer match inputsSha256"
	}
	switch {
	case v.Difference == "":
	case inputsEdited || revision == rulesRevision:
		v.Edited, v.Cause = true, "The file was edited after it was saved."
	case revision < rulesRevision:
		v.Cause = "The file is from an earlier release, and a rule may have been corrected since."
	default:
		v.Cause = "The file is from a later release, which may have corrected a rule."
	}
	return v, nil
}

func firstDifference(file jsondoc.Object, replay *Result) (string, error) {
	facts, err := jsondoc.Parse(jsondoc.Encode(replay.facts()), runDepth)
	if err != nil {
		return "", err
	}
	want := facts.Object()
	for _, section := range []string{"metrics", "calls", "tools", "loadFails", "contextCost"} {
		if d := memberDifference(file, want, section, false); d != "" {
			return d, nil
		}
	}
	return "", nil
}

func memberDifference(got, want jsondoc.Object, key string, inDefinition bool) string {
	if !inDefinition && !got.Get(key).Given() {
		path := want.Get(key).Path() + "."
		if section := path[:strings.IndexAny(path, ".[")]; slices.Contains(laterFacts[section], key) {
			return ""
		}
	}
	return difference(got.Get(key), want.Get(key), inDefinition)
}

// difference finds the first place where the file departs from the replay. Keys
// that the replay lacks count only inside a definition, where they are content.
func difference(got, want jsondoc.Node, inDefinition bool) string {
	switch {
	case got.IsObject() && want.IsObject():
		gotObject, wantObject := got.Object(), want.Object()
		keys := wantObject.Keys
		inDefinition = inDefinition || strings.HasSuffix(want.Path(), ".definition")
		if inDefinition {
			keys = append(keys, gotObject.Keys...)
		}
		for i, key := range keys {
			if i >= len(wantObject.Keys) && wantObject.Get(key).Raw() != nil {
				continue
			}
			if d := memberDifference(gotObject, wantObject, key, inDefinition); d != "" {
				return d
			}
		}
		return ""
	case got.IsList() && want.IsList():
		gotItems, wantItems := got.List(), want.List()
		if len(gotItems) != len(wantItems) {
			return fmt.Sprintf("%s: the file has %s, the replay gives %d", got.Path(), text.Count(len(gotItems), "item"), len(wantItems))
		}
		for i := range wantItems {
			if d := difference(gotItems[i], wantItems[i], inDefinition); d != "" {
				return d
			}
		}
		return ""
	case jsondoc.Same(got.Raw(), want.Raw()), !inDefinition && !got.Given() && !want.Given():
		return ""
	}
	return fmt.Sprintf("%s: the file has %s, the replay gives %s", got.Path(), got.Brief(), want.Brief())
}
