package scan

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A description may hold a secret that no capture has masked, and a gate's report goes to the logs of CI.

// secretPart is a run of text that may be a secret by itself. A full stop at its end is not part of it.
var secretPart = regexp.MustCompile(`[^\s"'` + "`" + `{}\[\](),;:=@&?/\\*]*[^\s"'` + "`" + `{}\[\](),;:=@&?/\\*.]`)

// urlPassword finds the one in postgres://user:PASSWORD@host.
var urlPassword = regexp.MustCompile(`(://[^\s:/@]*:)[^\s/]+@`)

// maskEvident masks what is plainly a secret, and no more: a reviewer must be able to read a server's new words.
func maskEvident(description string) string {
	return secretPart.ReplaceAllStringFunc(urlPassword.ReplaceAllString(description, "${1}"+config.Mask+"@"), func(part string) string {
		if config.LooksLikeToken(part) {
			return config.Mask
		}
		return part
	})
}

// maskOldText masks each part of a baseline's description that may be a secret, unless the present one shows it too.
// If the present one has a mask, that is every part that it lacks. entry is the server's, and may be nil.
func maskOldText(old, now string, entry *config.Entry) string {
	shown, hasMask := map[string]bool{}, strings.Contains(now, config.Mask)
	for _, part := range secretPart.FindAllString(now, -1) {
		shown[part] = true
	}
	var masked strings.Builder
	copied, previous, previousEnd := 0, "", 0
	for _, at := range secretPart.FindAllStringIndex(old, -1) {
		before, part, after := old[:at[0]], old[at[0]:at[1]], old[at[1]:]
		if part == "is" {
			continue // as in "the password is otter"
		}
		isNamed := config.IsSecretName(previous) && len(part) >= 4 && !strings.Contains(before[previousEnd:], ".")
		isValue := isNamed || strings.HasPrefix(previous, "-") && len(previous) > 1 || previous == "Basic" ||
			strings.HasSuffix(before, "=") || strings.HasPrefix(after, "@")
		isInConfig := entry != nil && len(part) >= 4 && bytes.Contains(entry.Value, []byte(part))
		if !shown[part] && (hasMask || isValue || isInConfig || looksSecret(part)) {
			masked.WriteString(old[copied:at[0]] + config.Mask)
			copied = at[1]
		}
		previous, previousEnd = part, at[1]
	}
	return maskEvident(masked.String() + old[copied:])
}

func looksSecret(part string) bool {
	isMixed := strings.ContainsFunc(part, unicode.IsLetter) && strings.ContainsFunc(part, unicode.IsDigit)
	return len(part) >= 6 && isMixed
}
