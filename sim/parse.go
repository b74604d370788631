package sim

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/text"
	"github.com/toolmerge/toolmerge/internal/tool"
)

var scenarioFormat = jsondoc.Format{Kind: "scenario", Version: 1}

var scenarioKeys = []string{
	"format", "id", "title", "story", "currency", "servers", "calls", "switches", "events", "allowlist", "threats", "presets", "alternatives",
}

// ParseScenario reads a toolmerge-scenario/1 file, in JSON or YAML. An error
// names the line, the column and the path of the fault.
func ParseScenario(data []byte) (*Scenario, error) { return parse(data, jsondoc.Node.Doubt) }

// ParseStored reads a scenario that was kept inside a run file, a link or a page. It passes over
// what earlier releases let through: unknown keys, and tools that can never exist.
func ParseStored(data []byte) (*Scenario, error) { return parse(data, jsondoc.Node.Err) }

func parse(data []byte, firstFault func(jsondoc.Node) error) (*Scenario, error) {
	if len(data) > limit.ScenarioBytes {
		return nil, limit.ErrScenarioBytes
	}
	root, err := jsondoc.ParseAny(data, limit.Depth)
	if err != nil {
		return nil, err
	}
	sc := readScenario(root)
	if err := firstFault(root); err != nil {
		return nil, err
	}
	return sc, nil
}

func readScenario(n jsondoc.Node) *Scenario {
	if !scenarioFormat.Check(n) {
		return nil
	}
	o := readObject(n, scenarioKeys...)
	sc := &Scenario{
		ID:         cmp.Or(o.Get("id").Text(), "scenario"),
		Story:      o.Get("story").Text(),
		Currency:   o.Get("currency").Text(),
		source:     readSource(n),
		edits:      new(edits),
		knownMoves: new(knownMoves),
	}
	sc.Title = cmp.Or(o.Get("title").Text(), sc.ID)
	var err error
	sc.SHA256, err = jsondoc.Hash(n.Raw())
	n.Check(err)

	sc.readServers(o.Need("servers"))
	calls := o.Need("calls").ListOf(1, limit.Calls)
	if n.Err() != nil {
		return nil
	}
	sc.readSwitches(o.Get("switches"))
	sc.readEvents(o.Get("events"), len(calls))
	if n.Err() != nil {
		return nil
	}
	everListed := sc.everListed()
	sc.readScript(o.Get("calls"), calls, everListed)
	sc.readAllowlist(o.Get("allowlist"))
	sc.readAlternatives(o.Get("alternatives"), everListed)
	sc.inputs = newInputTable(sc)
	sc.Threats = sc.readSetups(o.Get("threats"))
	sc.Presets = sc.readSetups(o.Get("presets"))
	sc.checkMentions(everListed)
	return sc
}

// readSource keeps a scenario's JSON. A run file's layout and escapes do not count against the limit.
func readSource(n jsondoc.Node) []byte {
	source := n.Raw()
	if len(source) > limit.ScenarioBytes {
		source = jsondoc.AppendCompact(nil, source)
	}
	if len(source) > limit.ScenarioBytes {
		n.Check(limit.ErrScenarioBytes)
	}
	return source
}

// readID reads a name that is new among those taken and fit for a flag or a link.
func readID(n jsondoc.Node, taken []string, forbidden string) string {
	id := n.Name()
	switch {
	case slices.Contains(taken, id):
		n.Fail("%q is used twice; each needs its own", id)
	case strings.Contains(id, forbidden) || id != strings.TrimSpace(id):
		n.Fail("%q cannot hold %q, or start or end with a space: flags and links could not name it", id, forbidden)
	}
	return id
}

func (sc *Scenario) readServers(n jsondoc.Node) {
	total := 0
	for _, item := range n.ListOf(1, limit.Servers) {
		o := readObject(item, "key", "serverInfo", "tools", "results", "pageSize", "owner")
		key := readID(o.Need("key"), sc.Servers, ",")
		info := o.Get("serverInfo").Object("name", "title")
		s := server{name: cmp.Or(info.Get("name").Text(), key), title: info.Get("title").Text(), results: map[string]string{}}
		readNewKey(o.Get("pageSize"), func(n jsondoc.Node) { s.pageSize = readPageSize(n) })
		readNewKey(o.Get("owner"), func(n jsondoc.Node) { s.owner = readOwner(n) })
		tools := o.Need("tools").List()
		total += len(tools)
		if total > limit.Tools {
			n.Fail("the servers list more than %s", text.Count(limit.Tools, "tool"))
			return
		}
		for _, definition := range tools {
			t := tool.Read(definition)
			s.tools = append(s.tools, newOffer(t, t.Name))
		}
		results := o.Get("results").Object()
		for _, tool := range results.Keys {
			s.results[tool] = results.Get(tool).Text()
			sc.mentions = append(sc.mentions, mention{at: results.Get(tool), server: len(sc.Servers), tool: tool})
		}
		sc.Servers = append(sc.Servers, key)
		sc.installed = append(sc.installed, s)
	}
}

func readPageSize(n jsondoc.Node) int {
	if n.Int() < 0 {
		n.Fail("cannot be negative; leave it out for one page")
	}
	return max(n.Int(), 0)
}

func readOwner(n jsondoc.Node) Owner {
	owner := Owner(n.Text())
	if err := text.OneOf("owner", owner, []Owner{Yours, Vendor}); err != nil {
		n.Check(err)
		return ""
	}
	return owner
}

// readServer reads a reference to a server. After a fault it still gives a valid index.
func (sc *Scenario) readServer(n jsondoc.Node) int {
	key := n.Text()
	n.Check(text.OneOf("server", key, sc.Servers))
	return max(sc.serverIndex(key), 0)
}

func (sc *Scenario) readScript(list jsondoc.Node, calls []jsondoc.Node, everListed []toolNames) {
	var amounts []Amount
	for _, item := range calls {
		o := readObject(item, "server", "tool", "says", "arguments", "topic", "amount", "account")
		r := Request{
			Says:      o.Get("says").Text(),
			Topic:     o.Get("topic").Text(),
			Arguments: json.RawMessage("{}"),
			server:    sc.readServer(o.Need("server")),
		}
		r.Meant = Ref{sc.Servers[r.server], o.Need("tool").Name()}
		if names := everListed[r.server]; !names.has[r.Meant.Tool] && list.Err() == nil {
			o.Get("tool").Check(text.Unknown("tool", r.Meant.Tool, names.list))
		}
		r.topic, r.words = tool.NewTopic(r.Topic), wordsOf(r.Says)

		readNewKey(o.Get("account"), func(n jsondoc.Node) { r.Account = n.Text() })

		var err error
		r.Amount, err = parseAmount(o.Get("amount").Number())
		o.Get("amount").Check(err)
		amounts = append(amounts, r.Amount)

		if arguments := o.Get("arguments").Object(); arguments.Given() {
			r.Arguments, r.quotable = arguments.Raw(), quotable(arguments.Raw())
		}
		sc.Script = append(sc.Script, r)
	}
	if !addUpExactly(amounts) {
		list.Check(errAmountDigits)
	}
}

func (sc *Scenario) readAllowlist(n jsondoc.Node) {
	sc.approved = map[Ref]bool{}
	if !n.Given() {
		for _, r := range sc.Script {
			sc.approved[r.Meant] = true
		}
	}
	for _, item := range n.List() {
		o := readObject(item, "server", "tool")
		server, tool := sc.readServer(o.Need("server")), o.Need("tool").Name()
		sc.approved[Ref{sc.Servers[server], tool}] = true
		sc.mentions = append(sc.mentions, mention{at: o.Get("tool"), server: server, tool: tool})
	}
}
