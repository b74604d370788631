package author

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/show/link"
	"github.com/toolmerge/toolmerge/internal/teach/task"
	"github.com/toolmerge/toolmerge/sim"
)

// A renaming has the names that differ between two versions of a scenario, and puts them into lessons and tasks.
// It drops nothing: what needs something that has gone gets a fault, and its author decides.
type renaming struct {
	old, next *sim.Scenario
	// settings has the names of inputs, such as at.rug-pull.
	servers, settings names
	// tools goes by the server's old key.
	tools map[string]names
	// words has what may stand by itself in a lesson: a server, a tool that no server has any longer, or both in one name.
	words names
}

// names takes an old name to its new one.
type names map[string]string

func (n names) of(name string) string { return cmp.Or(n[name], name) }

// renamed pairs each name that has left a list with the one now in its place. If the list's length has changed, it pairs none.
func renamed(from, to []string) names {
	n := names{}
	for i, name := range from {
		if len(from) == len(to) && name != to[i] && !slices.Contains(to, name) {
			n[name] = to[i]
		}
	}
	return n
}

func renamingOf(old, next *sim.Scenario) renaming {
	return renaming{
		old: old, next: next, tools: map[string]names{}, words: names{},
		servers: renamed(old.Servers, next.Servers), settings: renamed(inputNames(old), inputNames(next)),
	}
}

// findTools fills in tools and words. It reads both scenarios through, so it is left out where only inputs matter.
func (r renaming) findTools() {
	before, after := outlineOf(r.old), outlineOf(r.next)
	remaining := after.toolNames()
	for _, server := range r.old.Servers {
		key, tools := r.servers.of(server), before.toolsOf(server)
		r.tools[server] = renamed(tools, after.toolsOf(key))
		for _, tool := range tools {
			name := r.tools[server].of(tool)
			if !remaining[tool] {
				r.words[tool] = name
			}
			for _, joint := range []string{"/", "__", "_", "."} {
				r.words[server+joint+tool] = key + joint + name
			}
		}
	}
	maps.Copy(r.words, r.servers)
}

func inputNames(sc *sim.Scenario) (names []string) {
	for _, row := range sc.Settings(sim.Inputs{}) {
		names = append(names, row.Name)
	}
	return names
}

// inputs carries a set-up over. It is not whole if the next version has no place for some of it.
func (r renaming) inputs(old sim.Inputs) (in sim.Inputs, whole bool) {
	in, whole = r.next.Defaults(), true
	take := func(next sim.Inputs, settings ...sim.Setting) {
		if applied, err := r.next.Apply(next, settings...); err == nil {
			in = applied
		} else {
			whole = false
		}
	}
	for _, s := range link.Changed(r.old, sim.Inputs{}, old) {
		switch s.Name {
		case "order":
			take(in, sim.Setting{Name: s.Name, Value: strings.Join(r.order(old.Order), ",")})
		case "moves":
			next := in.Clone()
			for _, m := range old.Moves {
				m.Server, m.Tool = r.servers.of(m.Server), r.tools[m.Server].of(m.Tool)
				next.Moves = append(next.Moves, m)
			}
			take(next)
		default:
			take(in, sim.Setting{Name: r.settings.of(s.Name), Value: s.Value})
		}
	}
	return in, whole
}

// order leaves out the servers that have gone, and puts new ones last.
func (r renaming) order(old []string) (order []string) {
	for _, key := range slices.Concat(old, r.next.Servers) {
		key = r.servers.of(key)
		if slices.Contains(r.next.Servers, key) && !slices.Contains(order, key) {
			order = append(order, key)
		}
	}
	return order
}

// link mends a link to a set-up, unless it leads to the right one as it is.
func (r renaming) link(address string) string {
	state, err := task.ReadSetup(address, r.old.ID, r.old)
	if err != nil || state.Scenario.SHA256 != r.old.SHA256 {
		return address
	}
	in, whole := r.inputs(state.Inputs)
	now, err := task.ReadSetup(address, r.next.ID, r.next)
	if !whole || err == nil && setupOf(now.Scenario, now.Inputs) == setupOf(r.next, in) {
		return address
	}
	return settingsOf(r.next, in)
}

// settingsOf is a link's fragment without the scenario's key, which changes with every edit.
func settingsOf(sc *sim.Scenario, in sim.Inputs) string {
	params := strings.Split(strings.TrimPrefix(setupOf(sc, in), "#"), "&")
	return strings.Join(slices.DeleteFunc(params, func(param string) bool { return strings.HasPrefix(param, "scenario=") }), "&")
}

// option renames an event or a switch. family is how the names of their settings start.
func (r renaming) option(family string) func(id string) string {
	return func(id string) string { return strings.TrimPrefix(r.settings.of(family+id), family) }
}

// retext changes a text, or each text of a list.
func retext(n *jsondoc.Tree, change func(string) string) {
	for _, item := range oneOrList(n) {
		if to := change(item.Text()); item.Text() != "" && to != item.Text() {
			item.Become(jsondoc.NewText(to))
		}
	}
}

// rekey changes the keys of an object.
func rekey(object *jsondoc.Tree, change func(string) string) {
	for _, member := range object.Members() {
		if to := change(member.Key()); object.Member(to) == nil {
			member.Rename(to)
		}
	}
}

func oneOrList(n *jsondoc.Tree) []*jsondoc.Tree {
	if n.Kind() == jsondoc.ArrayKind {
		return n.Items()
	}
	return []*jsondoc.Tree{n}
}

// task renames in a task, which may be a lesson's screen's.
func (r renaming) task(t *jsondoc.Tree) {
	retext(t.Get("scenario"), names{r.old.ID: r.next.ID}.of)
	retext(t.Get("may").Get("inputs"), r.settings.of)
	retext(t.Get("may").Get("moves").Get("server"), r.servers.of)
	start := t.Get("start")
	retext(start, r.link)
	rekey(start.Get("switches"), r.option("set."))
	rekey(start.Get("events"), r.option("at."))
	for _, move := range start.PartsOf("moves") {
		retext(move.Get("tool"), r.tools[move.TextOf("server")].of)
		retext(move.Get("server"), r.servers.of)
	}
	if order := start.Get("order"); len(order.Items()) > 0 {
		var keys []string
		for _, key := range order.Items() {
			keys = append(keys, key.Text())
		}
		order.Become(jsondoc.NewTree(jsondoc.Encode(r.order(keys))))
	} else {
		retext(order, func(keys string) string { return strings.Join(r.order(strings.Split(keys, ",")), ",") })
	}
}

func (r renaming) lesson(l *jsondoc.Tree) {
	for _, run := range l.Get("runs").Members() {
		retext(run, r.link)
	}
	for _, screen := range oneOrList(l.Get("screens")) {
		retext(screen.Get("server"), r.servers.of)
		retext(screen.Get("event"), r.option("at."))
		for _, key := range []string{"text", "question", "fact"} {
			retext(screen.Get(key), r.markup)
		}
		for _, choice := range screen.PartsOf("choices") {
			if screen.Get("fact") != nil { // else the values are the author's own words
				retext(choice.Get("value"), r.words.of)
			}
			retext(choice.Get("label"), func(label string) string { return cmp.Or(markupEscaper.Replace(r.words[label]), r.markup(label)) })
			retext(choice.Get("reply"), r.markup)
		}
		for _, tools := range screen.Get("tools").Members() {
			retext(tools, r.tools[tools.Key()].of)
		}
		rekey(screen.Get("tools"), r.servers.of)
		r.task(screen.Get("task"))
	}
}

// markupEscaper keeps a name from being read as a lesson's markup.
var markupEscaper = strings.NewReplacer("{", `\{`, "[", `\[`, "`", "\\`")

// markup renames `a name`, and what a fact such as status(server/tool) is about.
// It leaves plain words alone: a server named orders is not every mention of orders.
func (r renaming) markup(text string) string {
	var b strings.Builder
	for {
		open := strings.IndexAny(text, "`(")
		if open < 0 {
			return b.String() + text
		}
		b.WriteString(text[:open+1])
		isCode, afterWord := text[open] == '`', open > 0 && text[open-1] != ' '
		closer := ")"
		if isCode {
			closer = "`"
		}
		text = text[open+1:]
		if name, rest, closed := strings.Cut(text, closer); closed && (isCode || afterWord) {
			b.WriteString(r.words.of(name) + closer)
			text = rest
		}
	}
}
