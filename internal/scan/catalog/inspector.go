package catalog

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Capture is a command for a POSIX shell that saves a server's catalog. It is shown, and never run.
type Capture struct {
	Key, Command string
	// Note says what must be done first, if anything. It is the same for all of one config's servers.
	Note string
}

// inspectorCommand has the MCP Inspector read the config itself, so that nothing in it need be repeated.
func inspectorCommand(config *File, key, saveAs string) Capture {
	c := Capture{Key: key, Command: "npx @modelcontextprotocol/inspector --cli --config " + shellWord(config.name) +
		" --server " + shellWord(key) + " --method tools/list > " + shellWord(saveAs)}
	var changes []string
	if config.shape.otherKey {
		changes = append(changes, `has its servers under a top-level "mcpServers" and any ${...} variables filled in`)
	}
	if config.shape.notPlain {
		changes = append(changes, "is plain UTF-8 JSON, with no comments, trailing commas or byte-order mark")
	}
	if changes != nil {
		c.Note = "The Inspector cannot read " + text.SafeLine(config.name) + " as it is. Run the commands in another folder, beside a copy that " +
			strings.Join(changes, ", and ") + "."
	}
	return c
}

func shellWord(word string) string {
	needsQuotes := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	if word != "" && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// fileNames gives each key a file: KEY.json, unless that would be in another
// folder, be hidden, look like a flag or KEY=FILE, or overwrite the config or another key's file.
func fileNames(keys []string, configs []string) map[string]string {
	names, taken, ordinals := map[string]string{}, map[string]bool{}, map[string]int{}
	for _, config := range configs {
		taken[strings.ToLower(config)] = true
	}
	for _, asWritten := range []bool{true, false} {
		for _, key := range keys {
			stem := safeStem(key)
			if names[key] != "" || asWritten && (stem != key || taken[strings.ToLower(key)+".json"]) {
				continue
			}
			name := stem + ".json"
			for folded := strings.ToLower(stem); taken[strings.ToLower(name)]; {
				ordinals[folded]++
				name = stem + "-" + strconv.Itoa(ordinals[folded]+1) + ".json"
			}
			names[key], taken[strings.ToLower(name)] = name, true
		}
	}
	return names
}

func safeStem(key string) string {
	stem := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|=`, r) {
			return '_'
		}
		return r
	}, key)
	if strings.HasPrefix(stem, ".") || strings.HasPrefix(stem, "-") {
		return "_" + stem[1:]
	}
	return stem
}
