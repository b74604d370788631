package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A toolList is a server as one file has it. Its Claimed key is empty if the file gives none.
type toolList struct {
	Server
	// found are the tools as written, until they are defined.
	found []value
	// cursor is set while a further page is promised.
	cursor value
	// later counts the tools found after the first page.
	later int
	// cursors holds those that the pages gave. Once one comes twice, seen holds the tools.
	cursors, seen map[string]bool
	// hosted and pointers count the entries that are not tools of the user's own.
	hosted, pointers int
	// providerShaped means that the tools are written as for a model's API.
	providerShaped bool
	others         others
}

// Gemini's hosted tools have neither a name nor a type.
var geminiHosted = []string{
	"googlesearch", "googlesearchretrieval", "codeexecution", "urlcontext", "retrieval",
	"googlemaps", "filesearch", "computeruse", "enterprisewebsearch",
}

// addTools adds the items of an array, whichever provider's shape they have.
func (p *parser) addTools(list *toolList, items value) error {
	for item := range items.Items() {
		if item.Is('n') || list.seen[string(item)] {
			continue
		}
		if list.seen != nil {
			list.seen[string(item)] = true
		}
		if err := p.addTool(list, item); err != nil {
			return err
		}
	}
	return nil
}

// addBareList adds an array that nothing calls a list of tools. Many other files have lists of things with names.
func (p *parser) addBareList(list *toolList, items value) error {
	first := items.First()
	if first.Get("name") != nil && first.Get("description", "inputSchema", "input_schema", "parameters", "arguments") == nil {
		for key := range first.Members() {
			if !slices.Contains([]string{"name", "title", "type", "annotations", "description", "_meta"}, key.Text()) {
				p.warn(first, "was read as a tool, but it has no description or schema, so this may not be a catalog")
				break
			}
		}
	}
	return p.addTools(list, items)
}

// noteCursor records a page's cursor. Once a cursor repeats, pages may repeat too, so tools that were seen already are skipped.
func (list *toolList) noteCursor(cursor value) {
	list.cursor = cursor
	if cursor == nil {
		return
	}
	if list.cursors[string(cursor)] && list.seen == nil {
		list.seen = map[string]bool{}
		for _, found := range list.found {
			list.seen[string(found)] = true
		}
	}
	if list.cursors == nil {
		list.cursors = map[string]bool{}
	}
	list.cursors[string(cursor)] = true
}

func (p *parser) addTool(list *toolList, item value) error {
	o, err := p.object(item)
	if err != nil {
		return err
	}
	switch kind := o.kind.Text(); {
	case o.declarations.IsArray():
		list.providerShaped = true
		return p.addTools(list, o.declarations)
	case o.name == nil && o.function.IsObject():
		list.providerShaped = true
		return p.addTool(list, o.function)
	case kind == "namespace" && o.tools.IsArray(), kind == "mcp_list_tools":
		// The tools keep their own names, so the group stands for their server.
		list.providerShaped = true
		return p.addServer(strings.TrimSuffix(strings.TrimPrefix(o.ownKey(), "mcp__"), "__"), item)
	case o.name.Is('"'):
		p.tools++
		if p.tools > p.room {
			return errTooManyTools
		}
		isNamedByAHost := strings.HasPrefix(o.name.Text(), "mcp__") && item.Get("input_schema") != nil
		list.providerShaped = list.providerShaped || kind != "" || isNamedByAHost
		list.found = append(list.found, item)
	case kind == "mcp" || kind == "mcp_toolset":
		list.pointers++
	case o.name == nil && (kind != "" && kind != "function" && o.schema == nil || isGeminiHosted(item)):
		list.hosted++
	default:
		return p.ErrorIn(item, `this is not a tool: a tool is an object with a "name" in quotes`)
	}
	return nil
}

func isGeminiHosted(item value) bool {
	for key := range item.Members() {
		if slices.Contains(geminiHosted, strings.ToLower(strings.ReplaceAll(key.Text(), "_", ""))) {
			return true
		}
	}
	return false
}

// addPage adds one reply to tools/list, or anything else with a tools array.
func (p *parser) addPage(list *toolList, o *object) error {
	isLater, before := list.cursor != nil, len(list.found)
	list.noteCursor(o.nextCursor)
	list.others.add(o)
	if o.generated.Is('t') {
		list.State = Incomplete
		list.Why = "the file says that the server makes more tools as it runs (tools_generated); save its list with toolmerge capture"
	}
	list.Info = cmp.Or(o.info(), list.Info)
	if (o.request != nil || o.input != nil) && o.ownKey() == "" && o.tools.First().Get("inputSchema") == nil {
		list.Merged = true
	}
	if o.failure != nil && !o.failure.Is('f') && string(o.failure) != `""` {
		list.fail(o.failure, Incomplete)
		if o.tools.First() == nil {
			list.fail(o.failure, Failed)
		}
	}
	err := p.addTools(list, o.tools)
	if isLater {
		list.later += len(list.found) - before
	}
	return err
}

// fail records an error reply. Its message is left out, as it may quote a token.
func (list *toolList) fail(failure value, state State) {
	code := "an error"
	if n, err := strconv.Atoi(string(failure.Get("code"))); err == nil {
		code = fmt.Sprintf("error %d", n)
	}
	list.State = state
	list.Why = "the server answered with " + code + ", so " + map[State]string{
		Failed:     "its tools were not checked",
		Incomplete: "some of its tools may be missing",
		Stale:      "this is an earlier list",
	}[state] + "; fix that and save the catalog again"
}

// finish settles the state, and remarks on what was skipped.
func (list *toolList) finish() {
	list.others.tell(&list.Server)
	if list.hosted > 0 {
		list.remark("Skipped %s with no name.", text.Count(list.hosted, "hosted tool"))
	}
	if list.pointers > 0 {
		list.remark("Skipped %s to an MCP server, whose tools the request does not list.", text.Count(list.pointers, "pointer"))
	}
	switch {
	case list.State != "":
	case len(list.found) == 0 && list.hosted+list.pointers > 0:
		list.State = Missing
		list.Why = "the file has only hosted tools or pointers to servers, so nothing was checked; save each server's own catalog"
	default:
		list.State = Complete
	}
}

func (s *Server) remark(format string, args ...any) {
	s.Remarks = append(slices.Clip(s.Remarks), fmt.Sprintf(format, args...))
}
