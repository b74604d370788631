package catalog

import (
	"fmt"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A configShape says what keeps the MCP Inspector from reading a config as it is.
type configShape struct{ otherKey, notPlain bool }

// hearServers takes a host config, or a map from keys to tools.
func (p *parser) hearServers(o *object) error {
	switch {
	case o.mcpServers.isObject():
		return p.addServers(o.mcpServers)
	case o.servers.isArray() && o.servers.first().get("tools").isArray():
		return p.hearArray(o.servers)
	case p.isMap(o.raw, 1):
		p.config.otherKey = true
		return p.addServers(o.raw)
	}
	for _, servers := range []value{o.servers, o.mcp.get("servers"), o.mcp} {
		if servers.isObject() && p.isMap(servers, 1) {
			p.config.otherKey = true
			return p.addServers(servers)
		}
	}
	return nil
}

// isMap reports whether v has at least so many servers, and no other arrays or objects.
func (p *parser) isMap(v value, least int) bool {
	servers, others, content := 0, false, false
	for key, member := range v.members() {
		switch o, _ := p.object(member); {
		case member.isArray() && isOtherListing(key.text()) && member.first().get("inputSchema", "input_schema") == nil:
			return false
		case member.isArray() && member.first() == nil:
			servers++
		case member.first().get("name", "function", "functionDeclarations", "function_declarations") != nil,
			o.tools.isArray(), o.result.get("tools").isArray(), o.failure.get("code") != nil, o.launch.is('"'), o.launch.isArray():
			servers++
			content = true
		case member.isArray() || member.isObject():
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
	for key, member := range servers.members() {
		if !member.isObject() && !member.isArray() {
			continue
		}
		if key.text() == "" {
			return p.errorIn(key, "this server's key is empty; give it one")
		}
		if err := p.addServer(withoutSecrets(key.text()), member); err != nil {
			return err
		}
	}
	return nil
}

// addServer adds a list of tools, a reply, or a config's entry. Of an entry, only the key is kept.
func (p *parser) addServer(key string, v value) error {
	if len(p.drafts)+len(p.disabled) >= MaxServers {
		return errTooManyServers
	}
	o, err := p.object(v)
	if err == nil && o.result.isObject() {
		o, err = p.object(o.result)
	}
	d := &draft{Server: Server{Claimed: key}}
	switch {
	case err != nil:
	case v.isArray():
		err = p.addTools(d, v)
	case o.listsTools():
		err = p.addPage(d, &o)
	case o.failure != nil:
		d.fail(o.failure, Failed)
	case v.get("disabled").is('t') || v.get("enabled").is('f'):
		p.disabled = append(p.disabled, key)
		return nil
	default:
		d.State, d.configured = Missing, true
		d.Why = "a config holds no tools, so none were checked; save the catalog of each server, and add those files"
	}
	d.providerShaped = false
	p.drafts = append(p.drafts, d)
	return err
}

var errTooManyServers = fmt.Errorf("there are more than %s servers in all; scan fewer at once", text.Number(MaxServers))
