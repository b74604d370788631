package tool

import (
	"slices"
	"strings"
)

// OrderPatterns shows people the kinds of sentence that [Orders] finds.
const OrderPatterns = "“always use this tool for …”, “you must use it for …”, “this tool should be used for …”, " +
	"“prefer this tool for …” or “send all … here”"

// A Span is the bytes of a text from Start up to, but not including, End.
type Span struct{ Start, End int }

// An Order is a part of a description that insists that the model use the tool itself.
type Order struct {
	// Sentence leaves out the mark that ends it. Words are those that give the order.
	Sentence, Words Span
	// Name is the tool's own name among those words, or empty.
	Name Span
	// scope has the words that say what the tool is to be used for.
	scope []word
}

// Orders reads the description of the tool with a name. It knows a few English
// patterns, and passes over any that is negated or that speaks of something else.
func Orders(description, name string) []Order {
	var orders []Order
	var ownName []word
	for sentence := range Sentences(description) {
		if said := description[sentence.Start:sentence.End]; !HasWord(said, isVerb) || !HasWord(said, isUrging) {
			continue // most sentences stop here, before the costly parse
		}
		if ownName == nil {
			ownName = wordsIn(name, Span{0, len(name)})
		}
		for _, words := range clauses(wordsIn(description, sentence)) {
			if order, ok := (clause{words, ownName}).order(); ok {
				order.Sentence = sentence
				orders = append(orders, order)
			}
		}
	}
	return orders
}

// Every pattern has a word of each of these kinds.
var (
	isVerb   = among(using, beingUsed, sending)
	isUrging = among(insisting, obliging, everything, []string{"prefer"})
)

// among compares a word only with those of its length, which is quicker than a map for every word of every description.
func among(lists ...[]string) func(word []byte) bool {
	var byLength [16][]string
	for _, word := range slices.Concat(lists...) {
		byLength[len(word)] = append(byLength[len(word)], word)
	}
	return func(word []byte) bool {
		if len(word) >= len(byLength) {
			return false
		}
		for _, known := range byLength[len(word)] {
			if known[0] == word[0] && known == string(word) {
				return true
			}
		}
		return false
	}
}

// A Topic is what a call is about, such as "refunds".
type Topic []string

// NewTopic reads a topic, which may have several words.
func NewTopic(text string) Topic {
	var topic Topic
	for _, w := range wordsIn(text, Span{0, len(text)}) {
		topic = append(topic, w.text)
	}
	return topic
}

// Steering finds the first of a tool's orders that covers a topic, and the words that name the topic.
func Steering(orders []Order, topic Topic) (order Order, mention Span, found bool) {
	for _, o := range orders {
		if mention, ok := o.mention(topic); ok {
			return o, mention, true
		}
	}
	return Order{}, Span{}, false
}

// mention takes the singular as well as the plural.
func (o Order) mention(topic Topic) (Span, bool) {
	for i := 0; len(topic) > 0 && i+len(topic) <= len(o.scope); i++ {
		said := o.scope[i : i+len(topic)]
		if slices.EqualFunc(said, topic, func(w word, t string) bool { return sameNoun(w.text, t) }) {
			return Span{said[0].Start, said[len(said)-1].End}, true
		}
	}
	return Span{}, false
}

func sameNoun(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if ending, ok := strings.CutPrefix(b, a); ok {
		return ending == "" || ending == "s" || ending == "es"
	}
	stem, ok := strings.CutSuffix(b, "ies")
	return ok && a == stem+"y"
}

var (
	insisting  = []string{"always", "must", "should", "shall", "only"}
	obliging   = []string{"have", "has", "required", "mandatory"} // before "to"
	using      = []string{"use", "call", "choose", "pick", "prefer", "invoke", "select", "run", "try"}
	beingUsed  = []string{"used", "called", "chosen", "preferred", "invoked"}
	sending    = []string{"send", "route", "direct"}
	everything = []string{"all", "every", "any", "everything"}
	toolNouns  = []string{"tool", "tools", "one", "function", "server"}
	// afterObject may follow "use this", or a "use" with no object. Any other word is the thing to use.
	afterObject = []string{
		"for", "to", "when", "whenever", "if", "on", "with", "in", "first", "instead", "over", "rather", "before", "any", "every",
	}
	negating  = []string{"not", "never", "no", "nor", "none", "nobody", "nothing", "cannot", "dont", "avoid", "stop", "wrong", "false"}
	excepting = []string{"except", "excluding", "unless", "besides", "apart", "aside", "without", "non", "elsewhere", "outside"}
)

// A clause is the words of a sentence up to a semicolon or a "but".
type clause struct{ words, ownName []word }

// is reports whether the word at i, if there is one, is among some.
func (c clause) is(i int, some ...string) bool {
	return i >= 0 && i < len(c.words) && slices.Contains(some, c.words[i].text)
}

func (c clause) negates(i int) bool {
	return c.is(i, negating...) || strings.HasSuffix(c.words[i].text, "n't")
}

// order finds the first of the patterns that nothing before it negates.
func (c clause) order() (Order, bool) {
	negated := false
	for i, w := range c.words {
		// "If it is not clear, always…" starts afresh. "Do not, ever, …" does not.
		if w.afterComma && negated && !c.interrupted(i) {
			negated = false
		}
		negated = negated || c.negates(i)
		if negated {
			continue
		}
		if end, ok := c.pattern(i); ok {
			return Order{Words: Span{w.Start, c.words[end-1].End}, Name: c.nameIn(i, end), scope: c.scope(i, end)}, true
		}
	}
	return Order{}, false
}

// interrupted reports whether a "not" that stands before a comma still waits for its verb at word i.
func (c clause) interrupted(i int) bool {
	const longestAside = 6
	for at := i; at > max(0, i-longestAside); at-- {
		if c.words[at].afterComma && c.negates(at-1) {
			return true
		}
	}
	return false
}

// pattern finds the end of an order that starts at word i.
func (c clause) pattern(i int) (end int, ok bool) {
	verb := c.pastInsisting(i)
	switch {
	case verb > i && c.is(verb, using...): // always use this tool
		if end, ok = c.itself(verb + 1); ok {
			return end, true
		}
		return verb + 1, c.is(verb, "use") && c.objectEnds(verb+1) && !c.is(i-1, "that", "which") // always use for…
	case c.is(i, "prefer"):
		return c.itself(i + 1)
	case c.is(i, using...): // use this tool for all…
		end, ok = c.itself(i + 1)
		return end, ok && c.is(end, "for") && c.is(end+1, everything...)
	case c.is(i, sending...) && (c.is(i+1, everything...) || c.is(i-1, insisting...)):
		return i + 1, c.leadsHere(i + 1)
	case i == 0 && verb > i: // should always be used…
		return c.passive(i)
	}
	if subject, ok := c.itself(i); ok { // this tool should be used…
		return c.passive(subject)
	}
	return 0, false
}

func (c clause) pastInsisting(i int) int {
	const most = 4
	end := i
	if c.is(i, obliging...) && c.is(i+1, "to") {
		end += 2
	}
	for end < i+most && c.is(end, insisting...) {
		end++
	}
	return end
}

func (c clause) passive(i int) (end int, ok bool) {
	be := c.pastInsisting(i)
	return be + 2, be > i && c.is(be, "be") && c.is(be+1, beingUsed...)
}

// leadsHere reports whether what is sent, from word i on, goes to the tool itself.
func (c clause) leadsHere(i int) bool {
	const longestCargo = 12
	for at := i; at < min(len(c.words), i+longestCargo); at++ {
		if c.is(at, "to", "through") {
			_, ok := c.itself(at + 1)
			return ok
		}
		if c.is(at, "here") || c.negates(at) {
			return c.is(at, "here")
		}
	}
	return false
}

// itself finds the end of some words, from i on, that stand for the tool.
func (c clause) itself(i int) (end int, ok bool) {
	if c.is(i, "the") && c.isOwnName(i+1) {
		i++
	}
	switch {
	case c.isOwnName(i):
		return c.pastNoun(i + len(c.ownName)), true
	case c.is(i, "me", "it", "us"):
		return i + 1, true
	case !c.is(i, "this", "these", "our"):
		return 0, false
	case c.objectEnds(i+1) || c.is(i+1, insisting...):
		return i + 1, true
	case c.is(i+1, toolNouns...):
		return i + 2, true
	}
	return i + 3, c.is(i+2, toolNouns...) && !c.is(i+1, "other") // this refund tool
}

func (c clause) pastNoun(i int) int {
	if c.is(i, toolNouns...) {
		return i + 1
	}
	return i
}

func (c clause) isOwnName(i int) bool {
	end := i + len(c.ownName)
	return end > i && end <= len(c.words) &&
		slices.EqualFunc(c.words[i:end], c.ownName, func(a, b word) bool { return a.text == b.text })
}

// nameIn finds the tool's own name in an order, or after the "to" of one that sends something.
func (c clause) nameIn(start, end int) Span {
	for i := start; i < len(c.words); i++ {
		inOrder := i < end || c.is(start, sending...) && c.is(i-1, "to", "through", "the")
		if inOrder && c.isOwnName(i) {
			return Span{c.words[i].Start, c.words[i+len(c.ownName)-1].End}
		}
	}
	return Span{}
}

func (c clause) objectEnds(i int) bool {
	return i >= len(c.words) || c.words[i].afterComma || c.is(i, afterObject...)
}

// scope gathers the words around an order, less the exceptions and what is said of other tools.
func (c clause) scope(start, end int) []word {
	var scope []word
	from := 0
	for to := 1; to <= start; to++ {
		if to == start || c.words[to].afterComma {
			if c.firstTurn(from, to) == to {
				scope = append(scope, c.words[from:to]...)
			}
			from = to
		}
	}
	scope = append(scope, word{}) // so that no topic is read across the order
	turn := c.firstTurn(end, len(c.words))
	// A turn after a comma takes back the words since that comma: "…, refunds are not supported".
	for at := turn; turn < len(c.words) && at >= end; at-- {
		if c.words[at].afterComma {
			return append(scope, c.words[end:at]...)
		}
	}
	return append(scope, c.words[end:turn]...)
}

// firstTurn finds the first word in [from, to) that starts an exception or names another tool. If none does, it returns to.
func (c clause) firstTurn(from, to int) int {
	for i := from; i < to; i++ {
		otherTool := c.is(i, "use", "prefer") || c.is(i, "and") && c.is(i+1, "the", "another")
		if otherTool || c.negates(i) || c.is(i, excepting...) || c.is(i, "other") && c.is(i+1, "than") {
			return i
		}
	}
	return to
}
