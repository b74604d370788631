package scan

import (
	"slices"
	"strings"
)

// newKeys renames one server after another, the last first, until the finding is gone.
func (x *fixer) newKeys(f *Finding) (edits []Edit) {
	if host := x.report.options.Host; f.Servers == nil && (host == nil || host.Pattern == "TOOL") {
		return nil
	}
	members := f.members()
	keys := slices.Compact(convert(members, func(m member) string { return m.Server }))
	for _, server := range slices.Backward(keys[max(len(keys)-mostEdits, 0):]) {
		own := filter(members, func(m member) bool { return m.Server == server })
		for _, candidate := range otherKeys(x.byKey[server].Claimed) {
			isTaken := x.byKey[candidate] != nil || slices.ContainsFunc(edits, func(e Edit) bool { return e.NewKey == candidate })
			if isTaken || x.byKey[server].Merged {
				continue
			}
			tried := append(slices.Clip(edits), Edit{Server: server, NewKey: candidate})
			if t := x.try(tried); t.cures(members) {
				return tried
			} else if t.cures(own) || !t.isWorse && t.harmed < x.try(edits).harmed {
				edits = tried
				break
			}
		}
	}
	return nil
}

// otherKeys proposes keys, the most like the old one first.
func otherKeys(old string) (keys []string) {
	words := strings.FieldsFunc(old, func(r rune) bool { return !isAlphanumeric(r) })
	if len(words) == 0 || len(words) > mostListed {
		words = append(words[:min(len(words), mostListed-1)], "server")
	}
	if !isLetter(rune(words[0][0])) {
		words[0] = "s" + words[0]
	}
	whole := strings.Join(words, "")
	keys = []string{strings.Join(words, "-"), whole, whole + "2", whole + "3"}
	for n := len(words) - 1; n > 0; n-- {
		keys = append(keys, strings.Join(words[:n], "-"))
	}
	for _, n := range []int{8, 5, 3, 2, 1} {
		keys = append(keys, whole[:min(len(whole), n)])
	}
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == old })
}
