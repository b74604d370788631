package hosts

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/merge"
)

// An advice is one thing to do. Its text has code between back quotes, and its listing is for pasting.
type advice struct {
	title, text, listing string
	// toOwnCard adds a link to the card for people who write their own merge.
	toOwnCard bool
}

// The examples turn off the help desk's issue_refund, and leave it its other tools.
const (
	exampleKey  = "helpdesk"
	exampleTool = "issue_refund"
	exampleKept = `["open_case", "case_status"]`
)

func adviceFor(r row) []advice {
	all := []advice{turnOff(r.Profile)}
	if names, needed := keepNamesApart(r); needed {
		all = append(all, names)
	}
	return append(all, readAndScan(r.Profile))
}

func keepNamesApart(r row) (a advice, needed bool) {
	fails := func(ids ...string) bool {
		faults := r.having(checks.Wrong, checks.Refused, checks.Lost)
		return slices.ContainsFunc(faults, func(c cell) bool { return slices.Contains(ids, c.ID) })
	}
	switch {
	case fails("same-name") && r.Config == nil:
		return advice{
			title: "Give each server a prefix", toOwnCard: true,
			text: "As it comes, it uses the servers’ own names for their tools. Put your key for the server before each one.",
		}, true
	case fails("same-name"):
		return advice{
			title: "Never connect two servers that list one name",
			text:  "It adds no prefix, so nothing tells their tools apart. Changing the order only changes which one loses.",
		}, true
	case fails("separator", "characters") && strings.HasSuffix(r.Pattern, "KEY"+r.Separator+"TOOL"):
		return advice{
			title: "Choose short, plain keys",
			text: "A key is your name for a server. This host builds each name as `" + r.Pattern + "`. " +
				"Keep your keys to lower-case letters and digits: " +
				"`shopeu`, not `shop" + r.Separator + "eu`, which runs into a server `shop` with a tool `eu" + r.Separator + "refund`.",
		}, true
	}
	return advice{}, false
}

func turnOff(host *merge.Profile) advice {
	a, config := advice{title: "Turn off the tools that you do not need"}, host.Config
	switch {
	case config == nil:
		a.text = "Give the model only the tools that you have approved, each by its server and its name. Start with an outsider’s."
	case len(config.Filters) == 0:
		a.title = "Remove the servers that you do not need"
		a.text = "We know of no setting in `" + config.Usual + "` that turns off a single tool. " +
			"So keep an outsider’s server out of any session that can move money or read secrets."
	default:
		rule := config.Filters[0]
		a.text = "To take `" + exampleTool + "` from a server `" + exampleKey + "`, add this to " + placeOf(rule, config) + ":"
		a.listing = setting(rule, host)
	}
	return a
}

func placeOf(rule merge.Rule, config *merge.Config) string {
	file := config.Usual
	if rule.Files != nil && !strings.HasSuffix(file, "/"+rule.Files[0]) {
		file = rule.Files[0]
	}
	if rule.InEntry {
		return "its entry in `" + file + "`"
	}
	return "`" + file + "`"
}

// setting writes a filter with the example in it, as the host's config has it.
func setting(rule merge.Rule, host *merge.Profile) string {
	tool := exampleTool
	if rule.Names == merge.ModelPatterns || rule.Names == merge.ModelPatternsOrPrefix {
		tool = strings.NewReplacer("KEY", exampleKey, "TOOL", exampleTool).Replace(host.Pattern)
	}
	value := "[" + strconv.Quote(tool) + "]"
	switch rule.Form {
	case merge.AllowList, merge.OptionalAllowList:
		value = exampleKept
	case merge.Booleans:
		value = nested("false", tool)
	case merge.Actions:
		value = nested(`"deny"`, tool)
	case merge.AgentProfiles:
		value = nested(`{"name": "Write", "context_servers": `+nested("false", exampleKey, "tools", tool)+"}", "write")
	}
	switch {
	case path.Ext(host.Config.Usual) == ".toml":
		return rule.Setting + " = " + value
	case rule.InEntry:
		return strconv.Quote(rule.Setting) + ": " + value
	}
	return nested(value, rule.Keys()...)
}

// nested is JSON with a value under some keys.
func nested(value string, keys ...string) string {
	for _, key := range slices.Backward(keys) {
		value = "{" + strconv.Quote(key) + ": " + value + "}"
	}
	return value
}

func readAndScan(host *merge.Profile) advice {
	config, hostFlag := "mcp.json", " --host "+host.ID
	if host.Config != nil {
		config = host.Config.Usual
	}
	return advice{
		title: "Read the descriptions, and again after each update",
		text:  "These commands save your servers’ tools, and point out shared names and descriptions that give orders.",
		listing: "toolmerge capture " + config + " --out catalogs\n" +
			"toolmerge scan " + config + " catalogs/*" + hostFlag,
	}
}
