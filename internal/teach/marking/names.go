package marking

import (
	"strings"
	"unicode"
)

// accented lists the forms of each plain letter: Latin, Greek, and the Cyrillic е. A table costs the page next to
// nothing, where x/text/collate would add 700 KB.
var accented = map[string]string{
	"a":  "àáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ",
	"ae": "æǣǽ",
	"b":  "ḃḅḇ",
	"c":  "çćĉċčḉ",
	"d":  "ďḋḍḏḑḓđð",
	"e":  "èéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệ",
	"f":  "ḟ",
	"g":  "ĝğġģǧǵḡ",
	"h":  "ĥȟḣḥḧḩḫẖ",
	"i":  "ìíîïĩīĭįǐȉȋḭḯỉịı",
	"j":  "ĵǰ",
	"k":  "ķǩḱḳḵ",
	"l":  "ĺļľḷḹḻḽł",
	"m":  "ḿṁṃ",
	"n":  "ñńņňǹṅṇṉṋ",
	"o":  "òóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợøǿ",
	"oe": "œ",
	"p":  "ṕṗ",
	"r":  "ŕŗřȑȓṙṛṝṟ",
	"s":  "śŝşšșṡṣṥṧṩ",
	"ss": "ß",
	"t":  "ţťțṫṭṯṱẗ",
	"th": "þ",
	"u":  "ùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự",
	"v":  "ṽṿ",
	"w":  "ŵẁẃẅẇẉẘ",
	"x":  "ẋẍ",
	"y":  "ýÿŷȳẏẙỳỵỷỹ",
	"z":  "źżžẑẓẕ",
	"α":  "ά",
	"ε":  "έ",
	"η":  "ή",
	"ι":  "ΐίϊ",
	"ο":  "ό",
	"υ":  "ΰϋύ",
	"ω":  "ώ",
	"е":  "ѐё",
}

var plainLetters = func() *strings.Replacer {
	var pairs []string
	for plain, forms := range accented {
		for _, form := range forms {
			pairs = append(pairs, string(form), plain)
		}
	}
	return strings.NewReplacer(pairs...)
}()

// sortKey is a name in lower case, without its accents and punctuation.
func sortKey(name string) string {
	letters := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) && r < 0x370, r == '\'', r == '’': // accents only: in other scripts, marks may be vowels
			return -1
		case unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit):
			return unicode.ToLower(r)
		}
		return ' '
	}, name)
	return strings.Join(strings.Fields(plainLetters.Replace(letters)), " ")
}
