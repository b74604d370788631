package render

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/sim"
)

// An object is a part of a SARIF log. Its keys are written in order of the alphabet.
type object = map[string]any

func message(text string) object { return object{"text": text} }

// GitHub refuses a whole log that passes one of these.
const (
	mostResults   = 25_000
	mostLocations = 1000
)

// sarif writes SARIF 2.1.0, for code scanning and editors. GitHub opens an alert for
// every result, even one that is marked as suppressed, so those are only counted.
func sarif(r *scan.Report) []byte {
	w := sarifWriter{locator: newLocator(r), checks: scan.Checks(), seen: map[string]int{}}
	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f scan.Finding) bool { return f.Suppressed })
	results := []object{}
	for _, f := range findings[:min(len(findings), mostResults)] {
		results = append(results, w.result(f))
	}
	notifications := []object{}
	notify := func(level scan.Severity, words string) {
		notifications = append(notifications, object{"level": level, "message": message(sarifEscape.Replace(words))})
	}
	for _, gap := range r.Gaps[:min(len(r.Gaps), mostLocations)] {
		notify(scan.Error, "Incomplete: "+gap)
	}
	for _, notice := range r.Notices {
		notify(scan.Note, scan.Text(notice))
	}
	if n := r.Summary.Suppressed; n > 0 {
		notify(scan.Note, "Left out: "+text.Count(n, "suppressed finding")+".")
	}
	if n := len(findings) - len(results); n > 0 {
		notify(scan.Warning, "Left out: the least urgent "+text.Count(n, "finding")+", for which a log has no room.")
	}
	return jsondoc.EncodeFile(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "toolmerge", "rules": sarifRules(w.checks)}},
			"results":     results,
			"invocations": []object{{"executionSuccessful": r.Gaps == nil, "toolExecutionNotifications": notifications}},
		}},
	})
}

func sarifRules(checks []scan.Check) (rules []object) {
	for _, c := range checks {
		rules = append(rules, object{
			"id": c.Code, "shortDescription": message(c.Title), "help": message(c.Advice),
			"defaultConfiguration": object{"level": c.Severity},
		})
	}
	return rules
}

type sarifWriter struct {
	locator
	checks []scan.Check
	// seen counts the results that have each fingerprint.
	seen map[string]int
}

func (w sarifWriter) result(f scan.Finding) object {
	// GitHub reads only primaryLocationLineHash. Left to itself, it takes all the findings on one line for one.
	fingerprint := f.Fingerprint()
	w.seen[fingerprint]++
	fingerprint += ":" + strconv.Itoa(w.seen[fingerprint])
	result := object{
		"ruleId": f.Code, "ruleIndex": slices.IndexFunc(w.checks, func(c scan.Check) bool { return c.Code == f.Code }),
		"level": f.Severity, "message": message(sarifText(&f)), "properties": object{"fails": f.Fails},
		"partialFingerprints": object{"primaryLocationLineHash": fingerprint, "toolmerge/v1": fingerprint},
	}
	// Several locations mean that each needs a change. One change ends a conflict.
	tools, needed := f.Involved()
	if f.IsConflict() {
		needed = 1
	}
	locations := w.all(tools[:min(len(tools), mostLocations)], f.Servers[:min(len(f.Servers), mostLocations)])
	if f.Rule != nil {
		locations = []object{location(f.Rule.Config.Name, f.Rule.Line(), tools[0].Tool)}
	}
	locations = locations[:min(len(locations), mostLocations)]
	result["locations"] = locations[:min(needed, len(locations))]
	if needed < len(locations) {
		result["relatedLocations"] = locations[needed:]
	}
	if w.Options.Baseline != nil {
		result["baselineState"] = "new"
		if f.Known {
			result["baselineState"] = "unchanged"
		}
	}
	return result
}

// sarifEscape keeps a server's words from being read as a link or a placeholder.
var sarifEscape = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifText(f *scan.Finding) string {
	lines := []string{scan.Text(f.Message)}
	for _, detail := range f.Details {
		lines = append(lines, scan.Text(detail))
	}
	if f.Fix != nil {
		lines = append(append(lines, scan.Text(f.Fix.Sentence)), f.Fix.Lines()...)
	}
	return sarifEscape.Replace(strings.Join(lines, "\n"))
}

// A locator finds the lines of tools and servers.
type locator struct {
	*scan.Report
	servers map[string]*catalog.Server
	// places has more than one for a name that a server lists twice.
	places map[sim.Ref][]catalog.Place
}

func newLocator(r *scan.Report) locator {
	l := locator{r, map[string]*catalog.Server{}, map[sim.Ref][]catalog.Place{}}
	for _, s := range r.Servers {
		l.servers[s.Key] = s
		for i, t := range s.Tools {
			at := sim.Ref{Server: s.Key, Tool: t.Name}
			l.places[at] = append(l.places[at], s.Places[i])
		}
	}
	return l
}

func (l locator) all(tools []sim.Ref, servers []string) (locations []object) {
	for _, r := range tools {
		if l.places[r] == nil { // it is gone
			locations = append(locations, l.ofServer(r.Server, scan.Text(scan.Phrase(r))))
		}
		for _, place := range l.places[r] {
			locations = append(locations, location(l.Set.Paths[place.File], place.Line, scan.Text(scan.Phrase(r))))
		}
	}
	for _, server := range servers {
		locations = append(locations, l.ofServer(server, server))
	}
	if locations == nil {
		locations = append(locations, location(cmp.Or(l.Options.SettingsPath, "settings"), 1, "the settings"))
	}
	for i, at := range locations {
		at["id"] = i // which also keeps two on one line from being equal
	}
	return locations
}

func (l locator) ofServer(key, what string) object {
	switch s := l.servers[key]; {
	case s == nil:
		return location(cmp.Or(l.Options.BaselinePath, "baseline"), 1, what)
	case s.Entry != nil:
		return location(s.Entry.Config.Name, s.Entry.Line, what)
	default:
		return location(l.Set.Paths[s.File], 1, what)
	}
}

func location(path string, line int, what string) object {
	uri := url.URL{Path: strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "./")}
	if hasDrive := strings.Index(uri.Path, ":/") == 1; hasDrive || strings.HasPrefix(uri.Path, "/") {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{
		"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": object{"startLine": max(line, 1)}},
		"message":          message(sarifEscape.Replace(what)),
	}
}
