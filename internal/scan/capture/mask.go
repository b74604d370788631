package capture

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/scan/catalog"
)

// nameKeys are the members whose values are names, or words of a protocol. A scan's findings rest on them.
var nameKeys = strings.Fields(`name required $ref $schema type format jsonrpc method protocolVersion supportedVersions
	resultType cacheScope taskSupport theme visibility`)

const errSecretInName = failure("a name or a key in its reply holds a secret from the config, and names are never altered, " +
	"so nothing was saved; try it with a dummy value")

// maskReplies rewrites the texts that hold a secret, however they are escaped, and then adds a line that says so.
// All other bytes stay as they are.
func (s *secrets) maskReplies(messages []byte) (masked []byte, changed bool, err error) {
	hidden, refused := s.maskedIn(messages), s.atLeast(certain)
	if len(hidden) == 0 {
		return messages, false, nil
	}
	asWord := map[string]bool{}
	for _, value := range hidden {
		asWord[value] = len(value) < 6 || plainWords.MatchString(value)
	}
	copied := 0
	for at := range stringsOf(messages) {
		written := jsondoc.Value(messages[at.start:at.end]).Text()
		if at.isName {
			if slices.ContainsFunc(refused, func(value string) bool { return strings.Contains(written, value) }) {
				return nil, false, errSecretInName
			}
			continue
		}
		text := written
		for _, value := range hidden {
			text = maskValue(text, value, asWord[value])
		}
		if text != written {
			masked = jsondoc.AppendQuote(append(masked, messages[copied:at.start]...), text)
			copied = at.end
		}
	}
	if copied == 0 {
		return messages, false, nil
	}
	return slices.Concat(masked, messages[copied:], []byte(`{"jsonrpc":"2.0","method":"`+catalog.MaskedMethod+`"}`+"\n")), true, nil
}

// maskedIn lists the values to mask in these messages. It leaves out a possible secret that is part of a name,
// such as the value of --toolsets, since names are saved unmasked anyway.
func (s *secrets) maskedIn(messages []byte) []string {
	hidden := s.atLeast(possible)
	if !slices.ContainsFunc(hidden, func(value string) bool { return s.values[value] == possible }) {
		return hidden
	}
	var names []byte
	for at := range stringsOf(messages) {
		if at.isName {
			names = append(names, messages[at.start:at.end]...)
		}
	}
	return slices.DeleteFunc(hidden, func(value string) bool { return s.values[value] == possible && bytes.Contains(names, []byte(value)) })
}

// A stringAt is the place of one JSON string, with its quotes.
type stringAt struct {
	start, end int
	// isName is set for a key, and for a value that names something.
	isName bool
}

// stringsOf walks valid JSON, of which there may be several values.
func stringsOf(messages []byte) iter.Seq[stringAt] {
	return func(yield func(stringAt) bool) {
		// keys has the latest key of each open object. An array has the key that it stands under.
		keys := []string{"", ""}
		for i := 0; i < len(messages); i++ {
			last := len(keys) - 1
			switch messages[i] {
			case '{', '[':
				keys = append(keys, keys[last])
			case '}', ']':
				keys = keys[:last]
			case '"':
				end := jsondoc.StringEnd(messages, i)
				isKey := bytes.HasPrefix(bytes.TrimLeft(messages[end:], " \t"), []byte(":"))
				if isKey {
					keys[last] = jsondoc.Value(messages[i:end]).Text()
				}
				// Some hosts make a prefix of a server's title.
				isTitle := keys[last] == "title" && strings.HasSuffix(keys[last-1], "serverInfo")
				if !yield(stringAt{i, end, isKey || isTitle || slices.Contains(nameKeys, keys[last])}) {
					return
				}
				i = end - 1
			}
		}
	}
}
