package scan

import (
	"errors"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/merge"
)

var settingsFormat = jsondoc.Format{Kind: "settings", Version: 1}

// Settings are a team's scan, as a toolmerge-settings/1 file keeps it. Its paths are relative to that file.
type Settings struct {
	// Files are FILE or KEY=FILE, and may hold * and ?.
	Files             []string
	Baseline, Project string
	Strict            bool
	// Options has no Baseline.
	Options Options
}

var (
	settingsKeys = []string{
		"format", "files", "host", "hostSettings", "project", "baseline", "strict", "verbose",
		"similarity", "budget", "ignore", "failOn", "suppressions",
	}
	suppressionKeys = []string{"code", "server", "tool", "reason"}
)

// maxSettingsBytes is room for thousands of suppressions.
const maxSettingsBytes = 5_000_000

// ReadSettings reads JSON or YAML. An error names the line, the column and the cause.
func ReadSettings(data []byte) (*Settings, error) {
	const maxDepth = 8
	if len(data) > maxSettingsBytes {
		return nil, errors.New("a settings file may have 5 MB at most; is it the right file?")
	}
	root, err := jsondoc.ParseAny(data, maxDepth)
	if err != nil {
		return nil, err
	}
	if !settingsFormat.Check(root) {
		return nil, root.Err()
	}
	o := root.ObjectOf(settingsKeys...)
	s := &Settings{
		Files: convert(o.Get("files").List(), readPattern), Baseline: o.Get("baseline").Text(), Project: o.Get("project").Text(),
		Strict: o.Get("strict").Bool(), Options: DefaultOptions(),
	}
	s.readOptions(o)
	if err := root.Doubt(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Settings) readOptions(o jsondoc.Object) {
	options := &s.Options
	options.NoHost = o.Get("host").Text() == NoHostID
	options.Host, options.Verbose = readHost(o), o.Get("verbose").Bool()
	if n := o.Get("similarity"); n.Given() {
		options.Similarity, _ = strconv.ParseFloat(n.Number(), 64)
		n.Check(options.Validate())
	}
	if n := o.Get("budget"); n.Given() {
		options.Budget = n.Int()
		n.Check(options.Validate())
	}
	options.Ignore, options.FailOn = convert(o.Get("ignore").List(), readCode), convert(o.Get("failOn").List(), readCode)
	o.Get("failOn").Check(options.Validate())
	options.Suppressions = convert(o.Get("suppressions").List(), readSuppression)
}

func readPattern(n jsondoc.Node) string {
	if strings.Contains(n.Name(), "**") {
		n.Fail("** would not look in every folder; give a pattern for each depth, as in catalogs/*.json and catalogs/*/*.json")
	}
	return n.Name()
}

func readCode(n jsondoc.Node) string {
	code, err := ParseCode(n.Text())
	n.Check(err)
	return code
}

func readHost(o jsondoc.Object) (host *merge.Profile) {
	id := o.Get("host").Text()
	if n := o.Get("host"); n.Given() && id != NoHostID {
		var err error
		host, err = merge.Find(n.Text())
		n.Check(err)
	}
	given := o.Get("hostSettings").ObjectOf(convert(merge.SettingList, func(s merge.Setting) string { return s.Name })...)
	if given.Keys == nil {
		return host
	}
	if id != "" && id != merge.GenericID {
		given.Fail("these describe the generic host, and the rules of %s are fixed; remove them, or the host", id)
	}
	settings := merge.DefaultSettings()
	for _, name := range given.Keys {
		switch n := given.Get(name); {
		case n.IsList():
			n.Check(settings.Set(name, strings.Join(convert(n.List(), jsondoc.Node.Text), ",")))
		case jsondoc.Value(n.Raw()).Is('"'):
			n.Check(settings.Set(name, n.Text()))
		case n.Given():
			n.Check(settings.Set(name, n.Number()))
		}
	}
	return merge.Generic(settings)
}

func readSuppression(n jsondoc.Node) Suppression {
	o := n.ObjectOf(suppressionKeys...)
	s := Suppression{Server: o.Get("server").Text(), Tool: o.Get("tool").Text(), Reason: strings.TrimSpace(o.Need("reason").Text())}
	if o.Get("code").Given() {
		s.Code = readCode(o.Get("code"))
	}
	switch {
	case s.Reason == "":
		o.Get("reason").Fail("say why the finding is accepted")
	case s.pattern() == Member{}:
		n.Fail("give a code, a server or a tool, or this would hide every finding")
	}
	return s
}

// JSON writes the settings as [ReadSettings] reads them.
func (s *Settings) JSON() []byte {
	o := s.Options
	file := struct {
		Format       string            `json:"format"`
		Files        []string          `json:"files,omitempty"`
		Host         string            `json:"host,omitempty"`
		HostSettings map[string]string `json:"hostSettings,omitempty"`
		Project      string            `json:"project,omitempty"`
		Baseline     string            `json:"baseline,omitempty"`
		Strict       bool              `json:"strict,omitzero"`
		Verbose      bool              `json:"verbose,omitzero"`
		Similarity   float64           `json:"similarity"`
		Budget       int               `json:"budget"`
		Ignore       []string          `json:"ignore,omitempty"`
		FailOn       []string          `json:"failOn,omitempty"`
		Suppressions []Suppression     `json:"suppressions,omitempty"`
	}{
		Format: settingsFormat.String(), Files: s.Files, Project: s.Project, Baseline: s.Baseline, Strict: s.Strict, Verbose: o.Verbose,
		Similarity: o.Similarity, Budget: o.Budget, Ignore: o.Ignore, FailOn: o.FailOn, Suppressions: o.Suppressions,
	}
	if o.NoHost {
		file.Host = NoHostID
	}
	if o.Host != nil {
		file.Host, file.HostSettings = o.Host.ID, o.Host.Settings
	}
	return jsondoc.EncodeFile(file)
}
