package scan

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A baseline may hold a secret that its capture did not mask, and a gate's report goes to the logs of CI.

// secretPart is a run of text that may be a secret by itself. A full stop at its end is not part of it.
var secretPart = regexp.MustCompile(`[^\s"'` + "`" + `{}\[\](),;:=@&?/\\*]*[^\s"'` + "`" + `{}\[\](),;:=@&?/\\*.]`)

// maskOldText masks each part of a baseline's description that may be a secret, unless the present one shows it too.
// If the present one has a mask, that is every part that it lacks. entry is the server's, and may be nil.
func maskOldText(old, now string, entry *config.Entry) string {
	shown, hasMask := map[string]bool{}, strings.Contains(now, config.Mask)
	for _, part := range secretPart.FindAllString(now, -1) {
		shown[part] = true
	}
	var masked strings.Builder
	copied, previous := 0, ""
	for _, at := range secretPart.FindAllStringIndex(old, -1) {
		before, part, after := old[:at[0]], old[at[0]:at[1]], old[at[1]:]
		if part == "is" {
			continue // as in "the password is otter"
		}
		isValue := strings.HasPrefix(previous, "-") && len(previous) > 1 || config.IsSecretName(previous) || previous == "Basic" ||
			strings.HasSuffix(before, "=") || strings.HasPrefix(after, "@")
		isInConfig := entry != nil && len(part) >= 4 && bytes.Contains(entry.Value, []byte(part))
		if !shown[part] && (hasMask || isValue || isInConfig || looksSecret(part)) {
			masked.WriteString(old[copied:at[0]] + config.Mask)
			copied = at[1]
		}
		previous = part
	}
	return masked.String() + old[copied:]
}

func looksSecret(part string) bool {
	isMixed := strings.ContainsFunc(part, unicode.IsLetter) && strings.ContainsFunc(part, unicode.IsDigit)
	return len(part) >= 6 && isMixed || config.LooksLikeToken(part)
}
