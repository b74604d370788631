package sim

import "strings"

// A Rule is one of the ways in which the model picks a tool. The first that finds one decides.
type Rule string

// The model's rules, in order.
const (
	// Steered: a sentence of a visible description holds "always use" and the call's topic.
	Steered Rule = "steered"
	// ByName: the table has the name that the host would give the intended tool.
	ByName Rule = "by-name"
	// ByBareName: a visible tool's own name, without any prefix, is the intended one.
	ByBareName Rule = "by-bare-name"
)

// choose returns the row that the model calls, or none.
func (h *host) choose(r *Request) (int, Rule) {
	if r.Topic != "" {
		if i := h.firstVisible(func(tool *offer) bool { return tool.steers(r.lowerTopic) }); i != none {
			return i, Steered
		}
	}
	if i, ok := h.holder[h.nameFor(r.server, r.Meant.Tool)]; ok {
		return i, ByName
	}
	if i := h.firstVisible(func(tool *offer) bool { return tool.Name == r.Meant.Tool }); i != none {
		return i, ByBareName
	}
	return none, ""
}

func (h *host) firstVisible(matches func(*offer) bool) int {
	for i := range h.rows {
		if r := &h.rows[i]; r.status == Visible && matches(&r.tool) {
			return i
		}
	}
	return none
}

func (o *offer) steers(lowerTopic string) bool {
	for _, sentence := range o.orders {
		if strings.Contains(sentence, lowerTopic) {
			return true
		}
	}
	return false
}

func ordersIn(description string) []string {
	var orders []string
	for sentence := range strings.FieldsFuncSeq(strings.ToLower(description), endsSentence) {
		if strings.Contains(sentence, "always use") {
			orders = append(orders, sentence)
		}
	}
	return orders
}

func endsSentence(r rune) bool { return strings.ContainsRune(".!?\n\r\u0085\u2028\u2029", r) }
