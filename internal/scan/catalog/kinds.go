package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/filekind"
	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

var (
	errEmpty    = errors.New("the file is empty; if a command wrote it, that command failed, so read its error and run it again")
	errManifest = errors.New("this describes a package, as package.json does; it is not a catalog or a host's config")
	errNoTools  = errors.New(`no tools or servers were found; ` +
		`give a reply to tools/list, any object with a "tools" array of objects, or a host's config`)

	// ErrScanReport is the error for a file that a scan wrote.
	ErrScanReport = errors.New("this is a scan's report, not a catalog; give it as the baseline")
)

// parseFile reads a file in whichever syntax it has.
func parseFile(s Source, room int) (*parser, error) {
	if kind := filekind.Of(s.Data[:min(len(s.Data), 512)]); !kind.IsText() {
		return nil, fmt.Errorf("this is %s, not a catalog or a host's config", kind.Noun())
	}
	data := text.Decode(s.Data)
	if len(bytes.TrimSpace(data)) == 0 {
		if !config.IsKnownPath(cmp.Or(s.Path, s.Name)) {
			return nil, errEmpty
		}
		data = []byte("{}") // a host takes it for no settings
	}
	parse := func(syntax config.Syntax) (*parser, error) {
		stream, err := streamOf(data, syntax)
		if err != nil {
			return nil, err
		}
		p := &parser{Stream: stream, source: s, text: data, syntax: syntax, room: room}
		return p, p.readAll()
	}
	syntax := syntaxOf(s.Name, data)
	p, err := parse(syntax)
	if err != nil && syntax != config.JSON {
		// Log lines before JSON can look like YAML or TOML.
		if p, err := parse(config.JSON); err == nil {
			return p, nil
		}
	}
	if err != nil && filekind.Of(data) == filekind.Run {
		err = cmp.Or(filekind.Damage(data), err)
	}
	return p, err
}

func streamOf(data []byte, syntax config.Syntax) (*jsondoc.Stream, error) {
	if syntax == config.JSON {
		return jsondoc.NewStream(data, MaxDepth), nil
	}
	parse := config.ParseYAML
	if syntax == config.TOML {
		parse = config.ParseTOML
	}
	root, err := parse(data, MaxDepth)
	if err != nil {
		return nil, err
	}
	return root.Stream(MaxDepth), nil
}

// yamlKeys start a line of a YAML file that is read, or refused by name.
var yamlKeys = []string{"mcpServers", "mcp_servers", "extensions", "tools", "openapi", "swagger", "format"}

// syntaxOf goes by the first line that shows a syntax, and then by the file's name.
func syntaxOf(name string, data []byte) config.Syntax {
	named := map[string]config.Syntax{".toml": config.TOML, ".yaml": config.YAML, ".yml": config.YAML}[strings.ToLower(path.Ext(name))]
	for line := range bytes.Lines(data) {
		trimmed := bytes.TrimSpace(line)
		key, _, hasColon := bytes.Cut(line[:min(len(line), 20)], []byte(":"))
		switch {
		case bytes.HasPrefix(bytes.TrimLeft(trimmed, `[ "`), []byte("mcp_servers")) && !hasColon:
			return config.TOML
		case hasColon && slices.Contains(yamlKeys, string(key)):
			return config.YAML
		case startsAsJSON(line):
			return config.JSON
		}
	}
	return cmp.Or(named, config.JSON)
}

func startsAsJSON(line []byte) bool {
	startsWith := func(start string) bool { return bytes.HasPrefix(line, []byte(start)) }
	return startsWith("{") || startsWith("[{") || startsWith("data:") || string(bytes.TrimRight(line, "\r\n")) == "["
}

// refuseOthers knows the files that hold names and are no catalogs.
func refuseOthers(o *object) error {
	switch kind := filekind.Stated(o.format.Text()); {
	case kind == filekind.Scan:
		return ErrScanReport
	case kind == filekind.Settings:
		return errors.New("this is toolmerge's own settings file, not a catalog; give it to scan with --settings")
	case kind.Own():
		return fmt.Errorf("this is %s, not a catalog", kind.Noun())
	case o.openAPI != nil && !o.openAPI.IsObject() && !o.openAPI.IsArray() && o.tools == nil:
		return errors.New("this is an OpenAPI document, not a catalog; toolmerge openapi, or the OpenAPI page, makes a catalog of it")
	}
	return nil
}

// isManifest knows package.json and its like, whose repository has a URL and whose authors have names.
func (o *object) isManifest() bool {
	if o.mcpServers != nil || o.mcp != nil || o.servers != nil {
		return false
	}
	part := o.raw.Get("repository", "bugs", "funding", "homepage", "author", "authors", "contributors",
		"dependencies", "devDependencies", "scripts")
	return part != nil && (o.name.Is('"') || o.raw.Get("version", "private") != nil || part.Get("type").Text() == "git")
}

func (p *parser) notUnderstood() error {
	start := bytes.TrimSpace(p.text[:min(len(p.text), 512)])
	switch {
	case p.otherKind != nil:
		return p.otherKind
	case p.messages > 0:
		return errors.New("no message is a reply to tools/list; save that reply too")
	case p.values > 0 || p.syntax != config.JSON:
		return errNoTools
	case bytes.HasPrefix(start, []byte("<")):
		return errors.New("this is a web page, an SVG image or other XML, not a catalog or a host's config")
	case bytes.Count(start, []byte(string(utf8.RuneError))) > 20:
		return errors.New("this is not a text file, so it is not a catalog or a host's config")
	}
	return errors.New(`no line starts a JSON object or array; a catalog looks like {"tools": [...]}, with double quotes`)
}
