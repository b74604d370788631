package catalog

import (
	"fmt"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A configShape says what keeps the MCP Inspector from reading a config as it is.
type configShape struct{ otherKey, notPlain bool }

// readServers takes a host config, or a map from keys to tools.
func (p *parser) readServers(o *object) error {
	switch {
	case o.mcpServers.IsObject():
		return p.addServers(o.mcpServers)
	case o.servers.IsArray() && o.servers.First().Get("tools").IsArray():
		return p.readArray(o.servers)
	case p.isMap(o.raw, 1):
		p.config.otherKey = true
		return p.addServers(o.raw)
	}
	for _, servers := range []value{o.servers, o.mcp.Get("servers"), o.mcp} {
		if servers.IsObject() && p.isMap(servers, 1) {
			p.config.otherKey = true
			return p.addServers(servers)
		}
	}
	return nil
}

// isMap reports whether v has at least so many servers, and no other arrays or objects.
func (p *parser) isMap(v value, least int) bool {
	servers, others, content := 0, false, false
	for key, member := range v.Members() {
		switch o, _ := p.object(member); {
		case member.IsArray() && isOtherListing(key.Text()) && member.First().Get("inputSchema", "input_schema") == nil:
			return false
		case member.IsArray() && member.First() == nil:
			servers++
		case member.First().Get("name", "function", "functionDeclarations", "function_declarations") != nil,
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
			return p.errorIn(key, "this server's key is empty; give it one")
		}
		if err := p.addServer(withoutSecrets(key.Text()), member); err != nil {
			return err
		}
	}
	return nil
}

// addServer adds a list of tools, a reply, or a config's entry. Of an entry, only the key is kept.
func (p *parser) addServer(key string, v value) error {
	if len(p.lists)+len(p.disabled) >= MaxServers {
		return errTooManyServers
	}
	o, err := p.object(v)
	if err == nil && o.result.IsObject() {
		o, err = p.object(o.result)
	}
	d := &toolList{Server: Server{Claimed: key}}
	switch {
	case err != nil:
	case v.IsArray():
		err = p.addTools(d, v)
	case o.listsTools():
		err = p.addPage(d, &o)
	case o.failure != nil:
		d.fail(o.failure, Failed)
	case v.Get("disabled").Is('t') || v.Get("enabled").Is('f'):
		p.disabled = append(p.disabled, key)
		return nil
	default:
		d.State, d.configured = Missing, true
		d.Why = "a config holds no tools, so none were checked; save the catalog of each server, and add those files"
	}
	d.providerShaped = false
	p.lists = append(p.lists, d)
	return err
}

var errTooManyServers = fmt.Errorf("there are more than %s servers in all; scan fewer at once", text.Number(MaxServers))
