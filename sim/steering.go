package sim

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const steeringWords = "always use"

// Steering shows how a description meets the rule [Steered] for one topic.
type Steering struct {
	// Steers is set if one sentence holds both "always use" and the topic. Sentence is the first that does.
	Steers   bool
	Sentence Span
	// Orders and Topics are every "always use" and every mention of the topic, even if the rule is not met.
	Orders, Topics []Span
}

// A Span is the bytes of a text from Start up to, but not including, End.
type Span struct{ Start, End int }

// FindSteering applies the model's rule to any description.
func FindSteering(description, topic string) (s Steering) {
	topic = strings.ToLower(topic)
	for sentence := range sentencesOf(description) {
		orders, topics := findIn(description, sentence, steeringWords), findIn(description, sentence, topic)
		if !s.Steers && orders != nil && topics != nil {
			s.Steers, s.Sentence = true, sentence
		}
		s.Orders, s.Topics = append(s.Orders, orders...), append(s.Topics, topics...)
	}
	return s
}

// Steering is the evidence in the description of the tool that a [Steered] call reached. For any other call it is empty.
func (c *Call) Steering() Steering {
	if c.Rule != Steered {
		return Steering{}
	}
	return FindSteering(c.Reached.Description, c.Topic)
}

// Topics lists the topics of the script's calls, each once.
func (sc *Scenario) Topics() (topics []string) {
	seen := map[string]bool{"": true}
	for i := range sc.Script {
		if r := &sc.Script[i]; !seen[r.lowerTopic] {
			topics, seen[r.lowerTopic] = append(topics, r.Topic), true
		}
	}
	return topics
}

// sentencesOf leaves out the mark that ends each sentence.
func sentencesOf(prose string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := 0
		for i, r := range prose {
			if strings.ContainsRune(".!?\n\r\u0085\u2028\u2029", r) {
				if !yield(Span{start, i}) {
					return
				}
				start = i + utf8.RuneLen(r)
			}
		}
		yield(Span{start, len(prose)})
	}
}

// findIn finds lower-case words in a sentence. A letter and its lower case may differ in length.
func findIn(prose string, sentence Span, words string) (found []Span) {
	lower := strings.ToLower(prose[sentence.Start:sentence.End])
	at, lowerAt := sentence.Start, 0
	reach := func(lowerEnd int) int {
		for lowerAt < lowerEnd {
			r, size := utf8.DecodeRuneInString(prose[at:])
			at, lowerAt = at+size, lowerAt+utf8.RuneLen(unicode.ToLower(r))
		}
		return at
	}
	for words != "" {
		i := strings.Index(lower[lowerAt:], words)
		if i < 0 {
			break
		}
		start := reach(lowerAt + i)
		found = append(found, Span{start, reach(lowerAt + len(words))})
	}
	return found
}

// ordersIn keeps the sentences that could steer, in lower case, so that a call need not read a whole description.
func ordersIn(description string) (orders []string) {
	for s := range sentencesOf(description) {
		if sentence := strings.ToLower(description[s.Start:s.End]); strings.Contains(sentence, steeringWords) {
			orders = append(orders, sentence)
		}
	}
	return orders
}

func (o *offer) steers(lowerTopic string) bool {
	return slices.ContainsFunc(o.orders, func(sentence string) bool { return strings.Contains(sentence, lowerTopic) })
}
