package picture

import "slices"

// A Name is a tool's name or a server's key, in pieces. Where it does not fit,
// the marked pieces stay whole: its end, and where it parts from the name most like it.
// Some may be empty. It is an array so that names can be compared.
type Name [4]Piece

func newName(name string, tail int, others []string) Name {
	const alwaysFits, window, longestTail, longestFiller = 14, 6, 16, 60
	runes := []rune(name)
	if len(runes) <= alwaysFits {
		return Name{{name, true}}
	}
	parts := 0
	for _, other := range others {
		same, theirs := 0, []rune(other)
		for same < min(len(runes), len(theirs)) && runes[same] == theirs[same] {
			same++
		}
		if other != name {
			parts = max(parts, same)
		}
	}
	end := max(0, len(runes)-min(tail, longestTail))
	from, to := min(parts, end), min(parts+window, end)
	filler := func(r []rune) Piece {
		if len(r) > longestFiller {
			return Piece{Text: string(r[:longestFiller]) + "…"}
		}
		return Piece{Text: string(r)}
	}
	return Name{filler(runes[:from]), {string(runes[from:to]), true}, filler(runes[to:end]), {string(runes[end:]), true}}
}

// Fit writes the name in about so many characters, for a drawing that cannot measure text.
func (n Name) Fit(characters int) string {
	over := len([]rune(joined(n[:]))) - characters
	for i, p := range slices.Backward(n[:]) {
		if runes := []rune(p.Text); over > 0 && !p.Marked && len(runes) > 1 {
			kept := max(0, len(runes)-over-1)
			n[i].Text, over = string(runes[:kept])+"…", over-(len(runes)-kept-1)
		}
	}
	return joined(n[:])
}
