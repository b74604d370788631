package openapi

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
	"github.com/toolmerge/toolmerge/internal/text"
)

var stateFormat = jsondoc.Format{Kind: "deployment", Version: 1}

// Settings stay as they are from one deploy to the next, until someone changes them.
type Settings struct {
	Naming Naming
	// FollowSource exposes the operations that are new since the last deploy.
	FollowSource bool
	// BaseURL, if it is not empty, replaces the document's servers.
	BaseURL string
}

// A State remembers a deployment.
type State struct {
	Settings
	// LacksNaming is set if the file has no "naming" key, because an earlier release wrote it. The naming is then method-path.
	LacksNaming bool
	Records     []Record
}

// A Record is an operation that a deploy saw. One that was not selected has a
// name too, so that selecting it later changes no other.
type Record struct {
	Key, ID, Name string
	Selected      bool
}

// SettingsAfter are the settings of a deploy that follows s, which may be nil.
func SettingsAfter(s *State) Settings {
	if s == nil {
		return Settings{Naming: ByID}
	}
	return s.Settings
}

// CheckBaseURL accepts an API's address, or nothing.
func CheckBaseURL(address string) error {
	u, err := url.Parse(address)
	switch {
	case address == "":
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.ContainsAny(address, "?# "):
		return errors.New("give an http or https address with no ? or #, such as https://staging.example.com/v1")
	case u.User != nil:
		return errors.New("take the user and password out of the address, which is written into the catalog and the state")
	}
	return nil
}

// ParseState reads a state file.
func ParseState(data []byte) (*State, error) {
	// A record has four commas. Counting first bounds the memory that listing them takes.
	if bytes.Count(data, []byte(",")) > 10*catalog.MaxTools {
		return nil, fmt.Errorf("it holds more than the state of %s operations would; is it the right file?", text.Number(catalog.MaxTools))
	}
	root, err := jsondoc.Parse(data, 8)
	if err != nil {
		return nil, err
	}
	if !stateFormat.Check(root) {
		return nil, root.Err()
	}
	o := root.Object("naming", "followSource", "baseUrl", "operations")
	s := &State{Settings: Settings{ByPath, o.Get("followSource").Bool(), o.Get("baseUrl").Text()}}
	o.Get("baseUrl").Check(CheckBaseURL(s.BaseURL))
	if naming := o.Get("naming"); naming.Given() {
		s.Naming = Naming(naming.Text())
		naming.Check(text.OneOf("naming", s.Naming, Namings))
	} else {
		s.LacksNaming = true
	}
	s.Records = readRecords(o.Need("operations"))
	if root.Err() != nil {
		return nil, root.Err()
	}
	return s, nil
}

func readRecords(list jsondoc.Node) []Record {
	var records []Record
	keys, names := map[string]bool{}, map[string]bool{}
	items := list.List()
	if len(items) > catalog.MaxTools {
		list.Fail("there are more than %s, the limit of a catalog", text.Number(catalog.MaxTools))
	}
	for i := 0; i < len(items) && list.Err() == nil; i++ {
		o := items[i].Object("operation", "operationId", "name", "selected")
		r := Record{o.Need("operation").Text(), o.Get("operationId").Text(), o.Need("name").Name(), o.Need("selected").Bool()}
		method, _, spaced := strings.Cut(r.Key, " ")
		switch {
		case !methodName.MatchString(method) || !spaced:
			o.Get("operation").Fail(`expected a method and a path, such as "GET /pets"`)
		case keys[r.Key]:
			o.Get("operation").Fail("an earlier entry is for the same operation; keep one")
		case names[r.Name]:
			o.Get("name").Fail("an earlier entry has the same name; each tool needs its own")
		}
		keys[r.Key], names[r.Name] = true, true
		records = append(records, r)
	}
	return records
}

// File writes one operation a line, in the order of their paths, so that it changes only when the deployment does.
func (s *State) File() []byte {
	out := jsondoc.AppendQuote([]byte("{\n  \"format\": "), stateFormat.String())
	out = jsondoc.AppendQuote(append(out, ",\n  \"naming\": "...), string(s.Naming))
	out = strconv.AppendBool(append(out, ",\n  \"followSource\": "...), s.FollowSource)
	out = jsondoc.AppendQuote(append(out, ",\n  \"baseUrl\": "...), s.BaseURL)
	out = append(out, ",\n  \"operations\": ["...)
	for _, r := range slices.SortedFunc(slices.Values(s.Records), byPath) {
		out = jsondoc.AppendQuote(append(jsondoc.AppendComma(out), "\n    {\"operation\": "...), r.Key)
		if r.ID != "" {
			out = jsondoc.AppendQuote(append(out, `, "operationId": `...), r.ID)
		}
		out = jsondoc.AppendQuote(append(out, `, "name": `...), r.Name)
		out = append(strconv.AppendBool(append(out, `, "selected": `...), r.Selected), '}')
	}
	return text.SafeJSON(append(out, "\n  ]\n}\n"...))
}

func byPath(a, b Record) int {
	return cmp.Or(strings.Compare(pathOf(a.Key), pathOf(b.Key)), strings.Compare(a.Key, b.Key))
}

func pathOf(key string) string {
	_, path, _ := strings.Cut(key, " ")
	return path
}
