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
	*document
	drafts  []*draft
	capture capture
	// loose are tools that stand one to a line.
	loose draft
	// tools counts those found, which may not pass room.
	tools, room      int
	values, messages int
	config           configShape
	disabled         []string
}

func parseFile(data []byte, room int) (*parser, error) {
	t, err := newText(data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(t.data)) == 0 {
		return nil, errEmpty
	}
	p := &parser{document: t, room: room}
	if err := t.eachValue(p.hear); err != nil {
		return nil, err
	}
	if p.endCapture(); len(p.loose.found) > 0 && len(p.drafts) == 0 {
		p.drafts = append(p.drafts, &p.loose)
	}
	if len(p.drafts) > 1 {
		// A request whose tools all stand in groups is no server itself.
		p.drafts = slices.DeleteFunc(p.drafts, func(d *draft) bool {
			return d.Claimed == "" && d.State == "" && len(d.found) == 0 && d.hosted == 0 && d.pointers < len(p.drafts)
		})
	}
	if len(p.drafts) == 0 {
		return nil, p.notUnderstood()
	}
	for _, d := range p.drafts {
		d.finish()
	}
	if p.logLines > 0 {
		p.drafts[0].remark("Skipped %s.", text.Count(p.logLines, "log line"))
	}
	if len(p.disabled) > 0 {
		p.drafts[0].remark("The config turns off %s, so no catalog is asked for.", text.Clip(text.List(p.disabled), 200))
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

// hear takes one of the file's values.
func (p *parser) hear(v value) error {
	p.values++
	if v.IsArray() {
		return p.hearArray(v)
	}
	o, err := p.object(v)
	if err == nil {
		err = refuseOthers(&o)
	}
	if err != nil {
		return err
	}
	if heard, err := p.hearMessage(&o); heard || err != nil {
		p.messages++
		return err
	}
	before := len(p.drafts) + len(p.disabled)
	switch {
	case o.kind.Text() == "mcp_list_tools", o.name.Is('"') && o.schema != nil:
		return p.addTool(&p.loose, v)
	case o.level != nil && !o.level.IsObject() && !o.level.IsArray():
	default:
		err = p.hearServers(&o)
	}
	if len(p.drafts)+len(p.disabled) == before {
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

// hearMessage reports whether o is a list of tools or a JSON-RPC message.
func (p *parser) hearMessage(o *object) (bool, error) {
	if err := p.addListedItems(o); err != nil {
		return true, err
	}
	result, err := p.object(o.result)
	switch {
	case err != nil:
		return true, err
	case o.listsTools() && o.kind.Text() != "mcp_list_tools":
		return true, p.hearListing(o, o)
	case result.listsTools() && (o.id != nil || o.isRPC != nil || !p.isMap(o.raw, 2)):
		return true, p.hearListing(o, &result)
	case o.level != nil || o.kind.Text() == "mcp_list_tools":
		return false, nil
	case o.method.Is('"'):
		p.hearRequest(o)
	case o.failure != nil && (o.id != nil || o.isRPC != nil || !p.isMap(o.raw, 1) && o.mcpServers == nil):
		p.hearError(o)
	case o.result != nil && (o.id != nil || o.isRPC != nil || result.serverInfo != nil):
		p.capture.question(o.id)
		p.capture.info = cmp.Or(result.info(), p.capture.info)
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

// hearArray takes an array of messages, of named servers, or of tools.
func (p *parser) hearArray(v value) error {
	first, _ := p.object(v.First())
	if first.raw == nil && p.capture.listing != nil || first.level != nil && first.schema == nil {
		p.logLines++
		return nil
	}
	if first.isRPC != nil || first.name == nil && (first.method != nil || first.result != nil) || first.kind == nil && first.listsTools() {
		for item := range v.Items() {
			if err := p.hear(item); err != nil {
				return err
			}
		}
		return nil
	}
	p.startListing("")
	err := p.addTools(p.capture.listing, v)
	p.capture.listing.providerShaped = false // a bare array is no request
	return err
}
