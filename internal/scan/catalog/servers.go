package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// readServers takes a host config, or a map from keys to tools. It reports whether o is either.
func (p *parser) readServers(o *object) (bool, error) {
	if o.isManifest() {
		p.otherKind = errManifest
		return false, nil
	}
	if found, err := p.readConfig(o.raw); found {
		return true, err
	}
	if o.servers.IsArray() && o.servers.First().Get("tools").IsArray() {
		return true, p.readArray(o.servers)
	}
	for _, servers := range []value{o.raw, o.servers, o.mcp.Get("servers"), o.mcp} {
		if p.isMap(servers, 1) {
			return true, p.addServers(servers)
		}
	}
	return false, nil
}

func (p *parser) readConfig(root value) (found bool, err error) {
	source := config.Source{Name: p.source.Name, Path: p.source.Path, Syntax: p.syntax, Text: p.text, Line: p.Line, Offset: p.offsetInText}
	entries := &collector{parser: p}
	c := config.Read(root, source, entries)
	if c != nil {
		p.configs = append(p.configs, c)
	}
	return c != nil, entries.err
}

// offsetInText finds a value in the file's own text, which for YAML is not the JSON that was read.
func (p *parser) offsetInText(v value) int {
	if p.syntax == config.JSON {
		return p.Offset(v)
	}
	place, _ := errors.AsType[*jsondoc.Error](p.ErrorIn(v, ""))
	offset := 0
	for range place.Line - 1 {
		offset += bytes.IndexByte(p.text[offset:], '\n') + 1
	}
	for range place.Column - 1 {
		_, size := utf8.DecodeRune(p.text[offset:])
		offset += size
	}
	return offset
}

// A collector makes a list of each entry in a config.
type collector struct {
	*parser
	err error
}

func (c *collector) Claim(key string, entry value) bool {
	o, _ := c.object(entry)
	tools := entry
	if o.listsTools() {
		tools = o.tools
	}
	isList := tools.IsArray() && (tools.First() == nil || startsWithTool(tools) || tools.First().Get("type") != nil)
	if !isList && !o.result.Get("tools").IsArray() && (o.failure == nil || o.launch != nil) {
		return false
	}
	if c.err == nil {
		c.err = c.addServer(key, entry)
	}
	return true
}

func (c *collector) Found(e *config.Entry) {
	if len(c.lists) >= maxServers {
		c.err = cmp.Or(c.err, errTooManyServers)
		return
	}
	c.lists = append(c.lists, &toolList{Server: Server{Claimed: e.Key, Entry: e, State: Missing}})
}

// isMap reports whether v has at least so many servers with their tools, and no other arrays or objects.
func (p *parser) isMap(v value, least int) bool {
	servers, others, content := 0, false, false
	for key, member := range v.Members() {
		switch o, _ := p.object(member); {
		case member.IsArray() && isOtherListing(key.Text()) && member.First().Get("inputSchema", "input_schema") == nil:
			return false
		case member.IsArray() && member.First() == nil:
			servers++
		case startsWithTool(member),
			o.tools.IsArray(), o.result.Get("tools").IsArray(), o.failure.Get("code") != nil, o.launch.Is('"'), o.launch.IsArray():
			servers++
			content = true
		case member.IsArray() || member.IsObject():
			return false
		default:
			others = true
		}
	}
	return servers >= least && (content || !others)
}

func startsWithTool(list value) bool {
	return list.First().Get("name", "function", "functionDeclarations", "function_declarations") != nil
}

// isOtherListing reports whether a key is that of a reply to something other than tools/list.
func isOtherListing(key string) bool {
	return key == "prompts" || key == "resources" || key == "resourceTemplates" || key == "content"
}

func (p *parser) addServers(servers value) error {
	for key, member := range servers.Members() {
		if !member.IsObject() && !member.IsArray() {
			continue
		}
		if key.Text() == "" {
			return p.ErrorIn(key, "this server's key is empty; give it one")
		}
		if err := p.addServer(config.CleanKey(key.Text()), member); err != nil {
			return err
		}
	}
	return nil
}

// addServer adds a list of tools, or a reply.
func (p *parser) addServer(key string, v value) error {
	if len(p.lists) >= maxServers {
		return errTooManyServers
	}
	o, err := p.object(v)
	list := &toolList{Server: Server{Claimed: key}}
	if err == nil && o.result.IsObject() {
		if o.isRPC != nil && o.result.Get("tools").IsArray() {
			p.checkReply(list, o.result, "")
		}
		o, err = p.object(o.result)
	}
	switch {
	case err != nil:
	case v.IsArray():
		err = p.addBareList(list, v)
	case o.listsTools():
		err = p.addPage(list, &o)
	case o.failure != nil:
		list.fail(o.failure, Failed)
	default:
		list.State, list.Why = Missing, "the file names the server and has no list of its tools; save its catalog, and add that file"
	}
	list.providerShaped = false
	p.lists = append(p.lists, list)
	return err
}

var errTooManyServers = fmt.Errorf("there are more than %s servers in all; scan fewer at once", text.Number(maxServers))
