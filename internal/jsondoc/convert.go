package jsondoc

import (
	"fmt"

	"go.yaml.in/yaml/v4"
)

// A converter writes a YAML tree as JSON.
type converter struct {
	document
	rules
	// source is the YAML, and lines are its lines once they are needed.
	source []byte
	lines  [][]rune
	// alias is the outermost alias being expanded. Its copy has no places of its own.
	alias *yaml.Node
	open  map[*yaml.Node]bool
	// copied counts what aliases have added, in bytes, against maxCopied.
	copied, maxCopied int
}

func convert(root *yaml.Node, source []byte, r rules) (Node, error) {
	size := len(source)
	c := converter{rules: r, source: source, open: map[*yaml.Node]bool{}, maxCopied: 1<<20 + 50*min(size, 512<<10)}
	c.text = make([]byte, 0, size)
	c.value(root, 1)
	if c.err != nil {
		return Node{}, c.err
	}
	doc := c.document // a copy, which lets go of the library's tree
	return Node{doc: &doc, raw: c.text}, nil
}

// FromTree makes a document of a tree that the parser of another syntax has built.
func FromTree(root *yaml.Node, maxDepth int) (Node, error) {
	return convert(root, nil, rules{maxDepth: maxDepth})
}

func faultAt(n *yaml.Node, message string) error { return &Error{n.Line, n.Column, message} }

func (c *converter) fail(n *yaml.Node, message string) {
	if c.err == nil {
		c.err = faultAt(n, message)
	}
}

func (c *converter) charge(alias *yaml.Node, size int) {
	c.copied += size
	if c.copied > c.maxCopied {
		c.fail(alias, fmt.Sprintf("aliases expand this file by more than %d MB; use fewer aliases inside aliases", c.maxCopied>>20))
	}
}

func (c *converter) value(n *yaml.Node, depth int) {
	if c.alias != nil {
		c.charge(c.alias, len(n.Value)+3)
	}
	c.mark(n)
	switch {
	case c.err != nil:
	case n.Kind == yaml.ScalarNode:
		c.text = appendScalar(c.text, n)
	case n.Kind == yaml.AliasNode:
		c.through(n, func() { c.value(n.Alias, depth) })
	case depth > c.maxDepth:
		c.fail(n, tooDeep(c.maxDepth))
	case n.Kind == yaml.SequenceNode:
		c.text = append(c.text, '[')
		for i := 0; i < len(n.Content) && c.err == nil; i++ {
			c.text = AppendComma(c.text)
			c.value(n.Content[i], depth+1)
		}
		c.text = append(c.text, ']')
	default:
		c.text = append(c.text, '{')
		c.members(n, depth, make(map[string]bool, len(n.Content)/2), 0)
		c.text = append(c.text, '}')
	}
}

func (c *converter) mark(n *yaml.Node) {
	if c.alias == nil {
		c.places = append(c.places, place{int32(len(c.text)), int32(n.Line), int32(n.Column)})
	}
}

// through runs work while an alias is being expanded, and refuses an alias that contains itself.
func (c *converter) through(alias *yaml.Node, work func()) {
	if c.open[alias.Alias] {
		c.fail(alias, "this anchor contains itself, which JSON cannot")
		return
	}
	outer := c.alias
	if outer == nil {
		c.mark(alias)
		c.alias = alias
	}
	c.open[alias.Alias] = true
	work()
	delete(c.open, alias.Alias)
	c.alias = outer
}

// members writes those of a mapping's members whose keys are not taken. A
// mapping's own keys outrank the ones that it merges, wherever they stand.
func (c *converter) members(n *yaml.Node, depth int, taken map[string]bool, merges int) {
	earlier := len(c.warnings)
	c.warnOfCutValues(n)
	// writes says, for each of the mapping's own keys, whether it was free.
	writes := make(map[string]bool, len(n.Content)/2)
	for i := 0; i < len(n.Content) && c.err == nil; i += 2 {
		if isMerge(n.Content[i]) {
			continue
		}
		key := c.key(n.Content[i])
		_, twice := writes[key]
		switch {
		case !twice:
			writes[key], taken[key] = !taken[key], true
		case c.allowRepeats:
			c.repeats = true
		case len(c.warnings) > earlier && c.hasNoColon(n.Content[i], n.Content[i+1]): // as in 1,000,000
			c.err = c.warnings[earlier]
		default:
			c.fail(n.Content[i], repeated(key))
		}
	}
	for i := 0; i < len(n.Content) && c.err == nil; i += 2 {
		if isMerge(n.Content[i]) {
			c.merge(n.Content[i+1], depth, taken, merges+1)
		} else if key := c.key(n.Content[i]); writes[key] {
			c.text = AppendComma(c.text)
			c.mark(n.Content[i])
			c.text = append(AppendQuote(c.text, key), ':')
			c.value(n.Content[i+1], depth+1)
		}
	}
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

func (c *converter) key(n *yaml.Node) string {
	key, alias := n, c.alias
	if n.Kind == yaml.AliasNode {
		key, alias = n.Alias, n
	}
	if key.Kind != yaml.ScalarNode {
		c.fail(n, "a key must be text, not a list or an object; put text that starts with { or [ in quotes")
	}
	if alias != nil {
		c.charge(alias, len(key.Value)+3)
	}
	return key.Value
}

func (c *converter) merge(n *yaml.Node, depth int, taken map[string]bool, merges int) {
	if c.alias != nil {
		c.charge(c.alias, 3)
	}
	switch {
	case c.err != nil:
	case merges > c.maxDepth:
		c.fail(n, tooDeep(c.maxDepth))
	case n.Kind == yaml.AliasNode:
		c.through(n, func() { c.merge(n.Alias, depth, taken, merges) })
	case n.Kind == yaml.MappingNode:
		c.members(n, depth, taken, merges)
	case n.Kind == yaml.SequenceNode:
		for i := 0; i < len(n.Content) && c.err == nil; i++ {
			c.merge(n.Content[i], depth, taken, merges+1)
		}
	default:
		c.fail(n, "<< merges an object, or a list of objects")
	}
}
