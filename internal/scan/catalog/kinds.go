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

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
)

var (
	errEmpty    = errors.New("the file is empty; if a command wrote it, that command failed, so read its error and run it again")
	errManifest = errors.New("this describes a package, as package.json does; it is not a catalog or a host's config")
	errNoTools  = errors.New(`no tools or servers were found; give a reply to tools/list, any object with a "tools" array of objects, or a host's config`)

	// ErrScanReport is the error for a file that a scan wrote.
	ErrScanReport = errors.New("this is a scan's report, not a catalog; give it as the baseline")
)

// parseFile reads a file in whichever syntax it has.
func parseFile(s Source, room int) (*parser, error) {
	if kind := binaryKind(s.Data); kind != "" {
		return nil, fmt.Errorf("this is %s, not a catalog or a host's config", kind)
	}
	data, err := jsondoc.UTF8(s.Data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errEmpty
	}
	parse := func(syntax config.Syntax) (*parser, error) {
		t, err := newStream(data, syntax)
		if err != nil {
			return nil, err
		}
		p := &parser{stream: t, source: s, syntax: syntax, room: room}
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
	return p, err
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
		case hasPrefix(bytes.TrimLeft(trimmed, `[ "`), "mcp_servers") && !hasColon:
			return config.TOML
		case hasColon && slices.Contains(yamlKeys, string(key)):
			return config.YAML
		case hasPrefix(line, "{"), hasPrefix(line, "[{"), hasPrefix(line, "data:"), string(bytes.TrimRight(line, "\r\n")) == "[":
			return config.JSON
		}
	}
	return cmp.Or(named, config.JSON)
}

func binaryKind(data []byte) string {
	for _, kind := range [][2]string{
		{"\x89PNG", "an image"}, {"\xff\xd8\xff", "an image"}, {"GIF8", "an image"}, {"RIFF", "an image or a recording"},
		{"%PDF-", "a PDF document"}, {"PK\x03\x04", "a zip archive or an office document"}, {"\x1f\x8b", "a gzip archive"},
	} {
		if hasPrefix(data, kind[0]) {
			return kind[1]
		}
	}
	return ""
}

// refuseOthers knows the files that hold names and are no catalogs.
func refuseOthers(o *object) error {
	switch kind, _, _ := strings.Cut(o.format.Text(), "/"); {
	case kind == "toolmerge-scan":
		return ErrScanReport
	case kind == "toolmerge-settings":
		return errors.New("this is toolmerge's own settings file, not a catalog; give it to scan with --settings")
	case strings.HasPrefix(kind, "toolmerge-") && len(kind) < 30:
		return fmt.Errorf("this is toolmerge's own %s file, not a catalog", strings.TrimPrefix(kind, "toolmerge-"))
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
	part := o.raw.Get("repository", "bugs", "funding", "homepage", "author", "authors", "contributors", "dependencies", "devDependencies", "scripts")
	return part != nil && (o.name.Is('"') || o.raw.Get("version", "private") != nil || part.Get("type").Text() == "git")
}

func (p *parser) notUnderstood() error {
	start := bytes.TrimSpace(p.data[:min(len(p.data), 512)])
	switch {
	case p.otherKind != nil:
		return p.otherKind
	case p.messages > 0:
		return errors.New("no message is a reply to tools/list; save that reply too")
	case p.values > 0 || p.syntax != config.JSON:
		return errNoTools
	case hasPrefix(start, "<"):
		return errors.New("this is a web page, an SVG image or other XML, not a catalog or a host's config")
	case bytes.IndexByte(start, 0) >= 0 || bytes.Count(start, []byte(string(utf8.RuneError))) > 20:
		return errors.New("this is not a text file, so it is not a catalog or a host's config")
	}
	return errors.New(`no line starts a JSON object or array; a catalog looks like {"tools": [...]}, with double quotes`)
}
