package jsondoc

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Rewrite gives a file another value. JSON is indented afresh. Of YAML, only the members and items that changed are
// written again, so the rest keeps its layout and every comment stays, but those of a list's item that has gone.
// The library's own writer would drop blank lines and refill paragraphs.
func Rewrite(file string, value *Tree, maxDepth int) string {
	source := strings.ReplaceAll(file, "\r\n", "\n")
	old, err := ParseAny([]byte(source), maxDepth)
	if err == nil && Same(old.Raw(), value.JSON()) {
		return file
	}
	if err != nil || Valid([]byte(source)) {
		return string(Indent(value.JSON())) + "\n"
	}
	written := rewriteYAML(source, old.Tree(), value, maxDepth)
	if source != file {
		return strings.ReplaceAll(written, "\n", "\r\n")
	}
	return written
}

// rewriteYAML keeps as much of the source as it can, and checks that the result reads back as value.
// If it does not, as when an alias's anchor has changed, it tries again with the aliases written out.
func rewriteYAML(source string, old, value *Tree, maxDepth int) string {
	var document yaml.Node
	mended, _, _ := mendedDocuments([]byte(source)) // it has just been parsed
	_ = yaml.NewDecoder(bytes.NewReader(mended)).Decode(&document)
	root := document.Content[0]
	r := rewriter{lines: strings.Split(strings.TrimSuffix(source, "\n"), "\n"), comments: map[string]bool{}}
	r.findComments(&document)
	whole := span{0, len(r.lines)}
	hasOddBreaks := strings.ContainsAny(source, "\r\u0085\u2028\u2029") // the library counts these as lines
	for _, expand := range []bool{false, true} {
		if hasOddBreaks || !isBlock(root, value) {
			break
		}
		r.expand = expand
		lines := slices.Clone(r.lines)
		written := strings.Join(r.block(root, whole, old, value), "\n") + "\n"
		if got, err := ParseAny([]byte(written), maxDepth); err == nil && Same(got.Raw(), value.JSON()) {
			return written
		}
		r.lines = lines
	}
	return strings.Join(append(r.commentsIn(whole, ""), yamlBlock(value, "")...), "\n") + "\n"
}

type rewriter struct {
	// lines are the source's. An item that is being changed has its dash blanked, so that its first member is like the others.
	lines []string
	// comments has the text of each, from its # on.
	comments map[string]bool
	// expand is set to write each alias out in full.
	expand bool
}

// A span is the range of lines [from, to), counted from 0.
type span struct{ from, to int }

// An entry is a member or an item of a block.
type entry struct {
	// key is nil for an item.
	key, value *yaml.Node
	// above has the comments and blank lines before it.
	above, own span
}

func (r *rewriter) findComments(n *yaml.Node) {
	for line := range strings.Lines(n.HeadComment + "\n" + n.LineComment + "\n" + n.FootComment) {
		r.comments[strings.TrimSpace(line)] = true
	}
	for _, child := range n.Content {
		r.findComments(child)
	}
}

// commentOn finds a line's comment. A # may also stand inside a text.
func (r *rewriter) commentOn(line int) string {
	for at, c := range r.lines[line] {
		if c != '#' {
			continue
		}
		if rest := strings.TrimSpace(r.lines[line][at:]); r.comments[rest] {
			return rest
		}
	}
	return ""
}

func (r *rewriter) commentsIn(s span, indent string) (lines []string) {
	for line := s.from; line < s.to; line++ {
		if comment := r.commentOn(line); comment != "" {
			lines = append(lines, indent+comment)
		}
	}
	return lines
}

// endOfValues is where a span has only comments and blank lines left.
func (r *rewriter) endOfValues(s span) int {
	for s.to > s.from && strings.TrimSpace(r.lines[s.to-1]) == r.commentOn(s.to-1) {
		s.to--
	}
	return s.to
}

// isBlock reports whether a node has its parts on lines of their own, and can keep that form with the value.
func isBlock(n *yaml.Node, value *Tree) bool {
	fits := n.Kind == yaml.MappingNode && value.IsObject() || n.Kind == yaml.SequenceNode && value.Kind() == ArrayKind
	return fits && n.Style&yaml.FlowStyle == 0 && len(value.Parts()) > 0
}

func hasAlias(n *yaml.Node) bool {
	return n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, hasAlias)
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// entries divides a block's lines.
func (r *rewriter) entries(n *yaml.Node, s span) (all []entry) {
	for i, child := range n.Content {
		e := entry{value: child, own: span{child.Line - 1, 0}}
		if n.Kind == yaml.MappingNode {
			if i%2 == 1 {
				continue
			}
			e.key, e.value = child, n.Content[i+1]
		}
		for e.key == nil && e.own.from > s.from && !strings.HasPrefix(strings.TrimSpace(r.lines[e.own.from]), "-") {
			e.own.from--
		}
		e.above = span{r.endOfValues(span{s.from, e.own.from}), e.own.from}
		if last := len(all) - 1; last >= 0 {
			all[last].own.to = max(e.above.from, all[last].own.from)
		}
		all = append(all, e)
	}
	last := &all[len(all)-1].own
	last.to = r.endOfValues(span{last.from, s.to})
	return all
}

// block writes the lines of a block's span again.
func (r *rewriter) block(n *yaml.Node, s span, old, value *Tree) []string {
	entries := r.entries(n, s)
	first, last := entries[0], entries[len(entries)-1]
	indent := indentOf(r.lines[first.own.from])
	parts := r.items
	if value.IsObject() {
		parts = r.members
	}
	return slices.Concat(r.lines[s.from:first.above.from], parts(entries, indent, old, value), r.lines[last.own.to:s.to])
}

// members keep their order, and new ones come last. A new key in the place of one that has gone is a rename.
func (r *rewriter) members(entries []entry, indent string, old, value *Tree) (lines []string) {
	written := map[*Tree]bool{}
	for i, e := range entries {
		lines = append(lines, r.lines[e.above.from:e.above.to]...)
		was, now := old.Member(e.key.Value), value.Member(e.key.Value)
		if all := value.Members(); now == nil && len(all) == len(entries) && old.Member(all[i].Key()) == nil {
			now = all[i]
		}
		if was == nil || now == nil { // a merge has no member of its own
			lines = append(lines, r.commentsIn(e.own, indent)...)
			continue
		}
		written[now], lines = true, append(lines, r.entry(e, indent, was, now)...)
	}
	for _, member := range value.Members() {
		if !written[member] {
			lines = append(lines, yamlEntry(indent, yamlKey(member), member, nil)...)
		}
	}
	return lines
}

func (r *rewriter) items(entries []entry, indent string, old, value *Tree) (lines []string) {
	for i, at := range matchItems(old.Items(), value.Items()) {
		if at < 0 {
			lines = append(lines, yamlEntry(indent, "-", value.Items()[i], nil)...)
			continue
		}
		e := entries[at]
		lines = append(lines, r.lines[e.above.from:e.above.to]...)
		lines = append(lines, r.entry(e, indent, old.Items()[at], value.Items()[i])...)
	}
	return lines
}

// entry writes a member or an item again, if it has changed.
func (r *rewriter) entry(e entry, indent string, was, now *Tree) []string {
	sameKey := e.key == nil || was.Key() == now.Key()
	mustExpand := r.expand && hasAlias(e.value)
	if sameKey && !mustExpand && Same(was.JSON(), now.JSON()) {
		return r.lines[e.own.from:e.own.to]
	}
	lead, below := "-", span{e.own.from + 1, e.own.to}
	if e.key != nil {
		lead = yamlKey(now)
	}
	comment := strings.TrimRight(" "+r.commentOn(e.own.from), " ")
	switch {
	case !isBlock(e.value, now):
		lines := yamlEntry(indent, lead, now, styleOf(e))
		lines[0] += comment
		return append(r.commentsIn(below, indent), lines...)
	case e.key == nil:
		return r.changedItem(e, indent, was, now)
	case sameKey:
		return append([]string{r.lines[e.own.from]}, r.block(e.value, below, was, now)...)
	}
	return append([]string{indent + lead + comment}, r.block(e.value, below, was, now)...)
}

// styleOf is the node whose style a new value should have. Brackets that took several lines give way to a block.
func styleOf(e entry) *yaml.Node {
	if e.value.Kind != yaml.ScalarNode && e.own.to-e.own.from > 1 {
		return nil
	}
	return e.value
}

// changedItem takes the dash off an item that is a block, and puts it back on whichever line then comes first.
func (r *rewriter) changedItem(e entry, indent string, was, now *Tree) []string {
	first := e.own.from
	if e.value.Content[0].Line-1 > first { // the dash has a line to itself
		return append([]string{r.lines[first]}, r.block(e.value, span{first + 1, e.own.to}, was, now)...)
	}
	r.lines[first] = strings.Replace(r.lines[first], "-", " ", 1)
	lines := r.block(e.value, e.own, was, now)
	for i, line := range lines {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' && len(line) > len(indent) {
			lines[i] = indent + "-" + line[len(indent)+1:]
			break
		}
	}
	return lines
}

// matchItems gives, for each item of now, the index of the one that it was, or -1.
func matchItems(was, now []*Tree) []int {
	matches, free := slices.Repeat([]int{-1}, len(now)), map[string][]int{}
	compact := func(t *Tree) string { return string(AppendCompact(nil, t.JSON())) }
	taken := make([]bool, len(was))
	for i, item := range was {
		if text := compact(item); len(was) == len(now) && text == compact(now[i]) {
			matches[i], taken[i] = i, true
		} else {
			free[text] = append(free[text], i)
		}
	}
	for i, item := range now {
		if text := compact(item); matches[i] < 0 && len(free[text]) > 0 {
			matches[i], taken[free[text][0]], free[text] = free[text][0], true, free[text][1:]
		}
	}
	for i, item := range now {
		if matches[i] >= 0 {
			continue
		}
		if len(was) == len(now) && !taken[i] {
			matches[i] = i
		} else {
			matches[i] = likest(item, was, taken)
		}
		if matches[i] >= 0 {
			taken[matches[i]] = true
		}
	}
	return matches
}

// likest finds the object, of those not taken, that has the most members in common with the item. It is -1 if none has any.
func likest(item *Tree, others []*Tree, taken []bool) int {
	best, most := -1, 0
	for i, other := range others {
		if taken[i] {
			continue
		}
		common := 0
		for _, member := range item.Members() {
			if bytes.Equal(member.JSON(), other.Member(member.Key()).JSON()) {
				common++
			}
		}
		if common > most {
			best, most = i, common
		}
	}
	return best
}
