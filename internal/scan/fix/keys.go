package fix

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/internal/text"
)

// newKeys renames one server after another, the last first, until the finding is gone.
func (x *fixer) newKeys(f *scan.Finding) *scan.Fix {
	host := x.report.Options.Host
	if f.Servers == nil && (host == nil || host.Pattern == "TOOL") {
		return nil
	}
	members := f.Members()
	var keys []string
	for _, m := range members {
		keys = append(keys, m.Server)
	}
	keys = slices.Compact(keys)
	x.spent = len(keys) > mostServers // only the last few are tried

	var edits []scan.Edit
	for _, key := range slices.Backward(keys[max(len(keys)-mostServers, 0):]) {
		better := x.rename(key, edits, members)
		if better == nil {
			continue
		}
		edits = better
		if t := x.try(edits); t.Cures(members) {
			return t.fix
		}
	}
	return nil
}

// rename adds a new key for one server to some edits: one that ends its part in the finding, or else one that does some good.
func (x *fixer) rename(key string, edits []scan.Edit, members []scan.Member) (better []scan.Edit) {
	server := x.byKey[key]
	if server.Merged {
		return nil
	}
	own := slices.DeleteFunc(slices.Clone(members), func(m scan.Member) bool { return m.Server != key })
	for _, candidate := range otherKeys(server.Claimed) {
		isInUse := x.byKey[candidate] != nil || x.report.Set.Configs.Off[candidate]
		if isInUse || slices.ContainsFunc(edits, func(e scan.Edit) bool { return e.NewKey == candidate }) {
			continue
		}
		tried := append(slices.Clip(edits), scan.Edit{Server: key, NewKey: candidate})
		t := x.try(tried)
		if t.Cures(own) {
			return tried
		}
		if better == nil && !t.IsWorse && t.Harmed < x.try(edits).Harmed {
			better = tried
		}
	}
	return better
}

// otherKeys proposes keys, the most like the old one first.
func otherKeys(old string) (keys []string) {
	const mostWords, readable = 8, 16
	words := strings.FieldsFunc(old, func(r rune) bool { return !text.IsAlphanumeric(r) })
	if len(words) == 0 || len(words) > mostWords {
		words = append(words[:min(len(words), mostWords-1)], "server")
	}
	if !unicode.IsLetter(rune(words[0][0])) {
		words[0] = "s" + words[0]
	}
	whole := strings.Join(words, "")
	keys = []string{strings.Join(words, "-")}
	if len(whole) <= readable {
		keys = append(keys, whole)
	}
	keys = append(keys, keys[len(keys)-1]+"2", keys[len(keys)-1]+"3")
	for n := len(words) - 1; n > 0; n-- {
		keys = append(keys, strings.Join(words[:n], "-"))
	}
	for _, n := range []int{8, 5, 3, 2, 1} {
		keys = append(keys, whole[:min(len(whole), n)])
	}
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == old })
}
