package catalog

import (
	"fmt"
	"slices"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

var errTooManyTools = fmt.Errorf("there are more than %s tools in all; scan fewer servers at once", text.Number(MaxTools))

type value = jsondoc.Value

// A parser finds the servers in one file, and where each one's tools stand.
type parser struct {
	*jsondoc.Stream
	source     Source
	text       []byte
	syntax     config.Syntax
	lists      []*toolList
	transcript transcript
	// loose are tools that stand one to a line.
	loose toolList
	// tools counts those found, which may not pass room.
	tools, room      int
	values, messages int
	configs          []*config.Config
	warnings         []string
	// otherKind is the error for a file in which nothing else is found.
	otherKind error
}

func (p *parser) readAll() error {
	if err := p.Each(p.readValue); err != nil {
		return err
	}
	p.endTranscript()
	if n := len(p.loose.found); n > 0 && len(p.lists) == 0 {
		p.lists = append(p.lists, &p.loose)
	} else if n > 0 {
		p.warn(p.loose.found[0], "is outside any list of tools, so it was not checked")
	}
	if len(p.lists) > 1 {
		// A request whose tools all stand in groups is no server itself.
		p.lists = slices.DeleteFunc(p.lists, func(list *toolList) bool {
			return list.Claimed == "" && list.State == "" && len(list.found) == 0 && list.hosted == 0 && list.pointers < len(p.lists)
		})
	}
	if len(p.lists)+len(p.configs) == 0 {
		return p.notUnderstood()
	}
	for _, list := range p.lists {
		list.finish()
	}
	if p.LogLines > 0 && len(p.lists) > 0 {
		p.lists[0].remark("Skipped %s.", text.Count(p.LogLines, "log line"))
	}
	return nil
}

// warn records a doubt about a part of the file. Only the first few are kept.
func (p *parser) warn(v value, doubt string) {
	if len(p.warnings) < 5 {
		p.warnings = append(p.warnings, fmt.Sprintf("What is on line %d of %s %s.", p.Line(v), config.BaseName(p.source.Name), doubt))
	}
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
	found := false
	switch {
	case o.kind.Text() == "mcp_list_tools", o.name.Is('"') && o.schema != nil:
		return p.addTool(&p.loose, v)
	case o.level == nil || o.level.IsObject() || o.level.IsArray():
		found, err = p.readServers(&o)
	}
	if !found && !p.transcript.others.add(&o) {
		p.LogLines++
	}
	return err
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
		p.transcript.readOtherResult(o.id, &result)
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
		p.LogLines++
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
	if first.launch != nil {
		if found, err := p.readConfig(v); found {
			return err
		}
	}
	p.startListing("")
	err := p.addBareList(p.transcript.listing, v)
	p.transcript.listing.providerShaped = false // a bare array is no request
	return err
}
