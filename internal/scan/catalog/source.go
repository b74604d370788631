package catalog

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// Limits on what is read together.
const (
	MaxTools     = 200_000
	maxServers   = 200_000
	MaxDepth     = 100
	MaxBytesCLI  = 500_000_000
	MaxBytesPage = 100_000_000
	MaxKey       = config.MaxKey
)

// A Source is a file that a user brought.
type Source struct {
	// Name is the file's path as the user gave it. Path, which may be empty, is as in [config.Config].
	Name, Path string
	// Key, if it is not empty, is the key that the user gave the file's server.
	Key  string
	Data []byte
}

// Read reads sources of at most maxBytes in all. An error starts with the base
// name of the file at fault, and never quotes a value from it.
func Read(sources []Source, maxBytes int) (*Set, error) {
	return ReadFor(sources, maxBytes, config.Choice{})
}

// ReadFor is [Read] for one project or host.
func ReadFor(sources []Source, maxBytes int, choice config.Choice) (*Set, error) {
	size := 0
	for _, s := range sources {
		size += len(s.Data)
		if err := CheckSize(s.Name, size, maxBytes); err != nil {
			return nil, err
		}
	}
	// Every tool is counted before any is hashed, so that a refusal comes quickly.
	parsers, tools := make([]*parser, len(sources)), 0
	for i, s := range sources {
		p, err := parseFile(s, MaxTools-tools)
		if err != nil {
			return nil, inFile(s.Name, err)
		}
		parsers[i], tools = p, tools+p.tools
	}
	files := make([]*File, len(sources))
	for i, s := range sources {
		var err error
		if files[i], err = newFile(s, parsers[i]); err != nil {
			return nil, inFile(s.Name, err)
		}
		parsers[i] = nil
	}
	set, err := Join(files, choice)
	if err == nil && set.none != nil {
		return nil, inFile(sources[0].Name, set.none)
	}
	return set, err
}

// CheckSize refuses the named file if it brings the total past maxBytes.
func CheckSize(name string, total, maxBytes int) error {
	if total <= maxBytes {
		return nil
	}
	advice := "scan fewer at once"
	if maxBytes < MaxBytesCLI {
		advice += ", or use the toolmerge command"
	}
	return inFile(name, fmt.Errorf("the files come to more than %s MB; %s", text.Number(maxBytes/1e6), advice))
}

// A File is a source that has been read, for a caller that adds and removes them one by one.
// It keeps the source's bytes only if they are a config.
type File struct {
	name, path string
	lists      []*toolList
	configs    []*config.Config
	warnings   []string
	// origin is a capture's [OriginLine], if it has one.
	origin string
	// given has the keys that the user chose, by the server's place in the file.
	given map[int]string
}

// Open reads one source, beside files that have so many tools already.
func Open(s Source, toolsBeside int) (*File, error) {
	p, err := parseFile(s, MaxTools-toolsBeside)
	if err != nil {
		return nil, inFile(s.Name, err)
	}
	f, err := newFile(s, p)
	return f, inFile(s.Name, err)
}

func newFile(s Source, p *parser) (*File, error) {
	f := &File{name: config.BaseName(s.Name), path: s.Name, lists: p.lists, configs: p.configs, warnings: p.warnings, given: map[int]string{}}
	if IsCapture(p.text) {
		f.origin = originOf(p.text)
	}
	for _, list := range f.lists {
		if utf8.RuneCountInString(list.Claimed) > MaxKey {
			return nil, errLongKey
		}
		list.Tools, list.cursor = make([]tool.Tool, len(list.found)), bytes.Clone(list.cursor)
		list.Places = make([]Place, len(list.found))
		for i, found := range list.found {
			list.Places[i] = Place{Line: p.Line(found), LaterPage: i >= len(list.found)-list.later}
			var err error
			if list.Tools[i], err = tool.NewNormalized(found); err != nil {
				return nil, p.ErrorIn(found, err.Error())
			}
			if list.Tools[i].InputSchema == nil {
				list.Tools[i].InputSchema = schemaOfArguments(&list.Tools[i])
			}
		}
		list.found = nil
	}
	if s.Key == "" {
		return f, nil
	}
	for i, list := range f.lists {
		if list.Entry == nil && (len(f.lists) == 1 || list.Claimed == "") {
			return f, f.SetKey(i, s.Key)
		}
	}
	return nil, fmt.Errorf("the file names its own servers, so it cannot take the key %q; give it without one", text.Clip(s.Key, 80))
}

var errLongKey = fmt.Errorf("a server's key has more than %d characters; shorten it", MaxKey)

// SetKey gives a key to the server whose Place this is. An empty key brings back the file's own.
func (f *File) SetKey(place int, key string) error {
	if utf8.RuneCountInString(key) > MaxKey {
		return errLongKey
	}
	f.given[place] = strings.ToValidUTF8(key, "\uFFFD")
	return nil
}

// Configs gives what the file holds of a host's config.
func (f *File) Configs() []*config.Config { return f.configs }

// Tools counts the file's tools.
func (f *File) Tools() int {
	n := 0
	for _, list := range f.lists {
		n += len(list.Tools)
	}
	return n
}

func (f *File) stem() string {
	return text.Clip(cmp.Or(strings.TrimSuffix(f.name, path.Ext(f.name)), f.name, "server"), MaxKey-1)
}

func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", config.BaseName(name), err)
}
