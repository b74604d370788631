package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

var (
	errTooManyTools = fmt.Errorf("there are more than %s tools in all; scan fewer servers at once", text.Number(MaxTools))
	errEmpty        = errors.New("the file is empty; if a command wrote it, that command failed, so read its error and run it again")

	// ErrScanReport is the error for a file that a scan wrote.
	ErrScanReport = errors.New("this is a scan's report, not a catalog; give it as the baseline")
)

// A parser finds the servers in one file, and where each one's tools stand.
type parser struct {
	*stream
	lists      []*toolList
	transcript transcript
	// loose are tools that stand one to a line.
	loose toolList
	// tools counts those found, which may not pass room.
	tools, room      int
	values, messages int
	config           configShape
	disabled         []string
}

func parseFile(data []byte, room int) (*parser, error) {
	t, err := newStream(data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(t.data)) == 0 {
		return nil, errEmpty
	}
	p := &parser{stream: t, room: room}
	if err := t.eachValue(p.readValue); err != nil {
		return nil, err
	}
	if p.endTranscript(); len(p.loose.found) > 0 && len(p.lists) == 0 {
		p.lists = append(p.lists, &p.loose)
	}
	if len(p.lists) > 1 {
		// A request whose tools all stand in groups is no server itself.
		p.lists = slices.DeleteFunc(p.lists, func(d *toolList) bool {
			return d.Claimed == "" && d.State == "" && len(d.found) == 0 && d.hosted == 0 && d.pointers < len(p.lists)
		})
	}
	if len(p.lists) == 0 {
		return nil, p.notUnderstood()
	}
	for _, d := range p.lists {
		d.finish()
	}
	if p.logLines > 0 {
		p.lists[0].remark("Skipped %s.", text.Count(p.logLines, "log line"))
	}
	if len(p.disabled) > 0 {
		p.lists[0].remark("The config turns off %s, so no catalog is asked for.", text.Clip(text.List(p.disabled), 200))
	}
	return p, nil
}

func (p *parser) notUnderstood() error {
	switch {
	case p.values == 0:
		return errors.New(`no line starts a JSON object or array; a catalog looks like {"tools": [...]}, with double quotes`)
	case len(p.disabled) > 0:
		return errors.New("the config turns off every server, so there is nothing to check")
	case p.messages > 0:
		return errors.New("no message is a reply to tools/list; save that reply too")
	}
	return errors.New(`no tools or servers were found; give a reply to tools/list, any object with a "tools" array of objects, or a host config that names a server`)
}

// readValue takes one of the file's values.
func (p *parser) readValue(v value) error {
	p.values++
	if v.IsArray() {
		return p.readArray(v)
	}
	o, err := p.object(v)
	if err == nil {
		err = refuseOthers(&o)
	}
	if err != nil {
		return err
	}
	if isMessage, err := p.readMessage(&o); isMessage || err != nil {
		p.messages++
		return err
	}
	before := len(p.lists) + len(p.disabled)
	switch {
	case o.kind.Text() == "mcp_list_tools", o.name.Is('"') && o.schema != nil:
		return p.addTool(&p.loose, v)
	case o.level != nil && !o.level.IsObject() && !o.level.IsArray():
	default:
		err = p.readServers(&o)
	}
	if len(p.lists)+len(p.disabled) == before {
		p.logLines++
	}
	return err
}

func refuseOthers(o *object) error {
	switch kind, _, _ := strings.Cut(o.format.Text(), "/"); {
	case kind == "toolmerge-scan":
		return ErrScanReport
	case kind == "toolmerge-run" || kind == "toolmerge-scenario" || kind == "toolmerge-aliases":
		return fmt.Errorf("this is toolmerge's own %s file, not a catalog", strings.TrimPrefix(kind, "toolmerge-"))
	case o.openAPI.Is('"') && o.tools == nil:
		return errors.New("this is an OpenAPI document, not a catalog; toolmerge openapi, or the OpenAPI page, makes a catalog of it")
	}
	return nil
}

// readMessage reports whether o is a list of tools or a JSON-RPC message.
func (p *parser) readMessage(o *object) (bool, error) {
	if err := p.addListedItems(o); err != nil {
		return true, err
	}
	result, err := p.object(o.result)
	switch {
	case err != nil:
		return true, err
	case o.listsTools() && o.kind.Text() != "mcp_list_tools":
		return true, p.readPage(o, o)
	case result.listsTools() && (o.id != nil || o.isRPC != nil || !p.isMap(o.raw, 2)):
		return true, p.readPage(o, &result)
	case o.level != nil || o.kind.Text() == "mcp_list_tools":
		return false, nil
	case o.method.Is('"'):
		p.readRequest(o)
	case o.failure != nil && (o.id != nil || o.isRPC != nil || !p.isMap(o.raw, 1) && o.mcpServers == nil):
		p.readError(o)
	case o.result != nil && (o.id != nil || o.isRPC != nil || result.serverInfo != nil):
		p.transcript.answer(o.id)
		p.transcript.info = cmp.Or(result.info(), p.transcript.info)
	default:
		return false, nil
	}
	return true, nil
}

// addListedItems finds the servers that OpenAI's Responses API lists among a conversation's items.
func (p *parser) addListedItems(o *object) error {
	for _, items := range []value{o.input, o.output} {
		for item := range items.Items() {
			if item.Get("type").Text() == "mcp_list_tools" {
				if err := p.addTool(&p.loose, item); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// readArray takes an array of messages, of named servers, or of tools.
func (p *parser) readArray(v value) error {
	first, _ := p.object(v.First())
	if first.raw == nil && p.transcript.listing != nil || first.level != nil && first.schema == nil {
		p.logLines++
		return nil
	}
	if first.isRPC != nil || first.name == nil && (first.method != nil || first.result != nil) || first.kind == nil && first.listsTools() {
		for item := range v.Items() {
			if err := p.readValue(item); err != nil {
				return err
			}
		}
		return nil
	}
	p.startListing("")
	err := p.addTools(p.transcript.listing, v)
	p.transcript.listing.providerShaped = false // a bare array is no request
	return err
}
