package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

var tokenPrefixes = []string{
	"sk-", "sk_", "rk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "ntn_", "secret_", "hf_", "AKIA", "AIza", "eyJ",
}

func hasTokenPrefix(word string) bool {
	return len(word) >= 12 && slices.ContainsFunc(tokenPrefixes, func(p string) bool { return strings.HasPrefix(word, p) })
}

// Mask stands for a secret, in a capture and in whatever is shown of a config or a baseline.
const Mask = "***"

var secretName = regexp.MustCompile(`(?i)token|secret|passw|passphrase|credential|auth(?:$|[^o]|oriz)|cookie|bearer|` +
	`key(?:$|[^a-z])|(?:^|[^a-z])(?:pat|pass|passcode|pwd?|pin|otp|dsn|sig)(?:$|[^a-z])|^-[akpuw]$|^--(?:user|login)$`)

// IsSecretName reports whether a variable, a flag or a key of this name is likely to hold a secret.
func IsSecretName(name string) bool { return secretName.MatchString(name) }

// LooksLikeToken reports whether a word starts as well-known tokens do, or is a long mix of letters and digits.
func LooksLikeToken(word string) bool {
	if hasTokenPrefix(word) {
		return true
	}
	if len(word) == 36 && strings.Count(word, "-") == 4 && strings.Trim(word, "0123456789abcdefABCDEF-") == "" {
		return true // a UUID
	}
	for run := range strings.FieldsFuncSeq(word, func(r rune) bool { return !text.IsAlphanumeric(r) }) {
		if len(run) >= 16 && strings.ContainsAny(strings.TrimRight(run, "0123456789"), "0123456789") {
			return true
		}
	}
	return false
}

// CleanKey cuts a key that is an address to its host, and one that is a command line to its
// program. The rest may hold a secret, and a key is in every report.
func CleanKey(key string) string {
	if _, rest, isURL := strings.Cut(key, "://"); isURL {
		return hostOf(rest)
	}
	if isCommandLine(key) {
		for word := range strings.FieldsSeq(key) {
			if !strings.Contains(word, "=") && !LooksLikeToken(word) {
				return BaseName(word)
			}
		}
		return "server"
	}
	before, after, hasAt := strings.Cut(key, "@")
	hasPassword := hasAt && strings.Contains(before, ":") && strings.Contains(after, ".")
	if hasPassword || strings.ContainsAny(key, "?#") && strings.Contains(key, "=") || isAddress(key) && LooksLikeToken(key) {
		return hostOf(key)
	}
	return key
}

// CleanClaim is [CleanKey] for the key that a catalog gives itself, which is dropped if it is a command
// line, a variable or a token. A field that is meant for the server's address has its path cut even if that looks harmless.
func CleanClaim(key string, isServerField bool) string {
	program, _, hasArguments := strings.Cut(key, " ")
	first, _, _ := strings.Cut(key, ".")
	setting, _, isSetting := strings.Cut(key, "=")
	switch {
	case strings.Contains(key, "://"):
	case isCommandLine(key), isServerField && hasArguments && slices.Contains(interpreters, program):
		return ""
	case isSetting && !strings.ContainsAny(setting, "?#@"), hasTokenPrefix(key) && strings.ToLower(key) != key:
		return ""
	case isServerField && isAddress(key) && !slices.Contains([]string{"io", "com", "org", "net"}, first): // io.github.owner/name is a name
		return hostOf(key)
	}
	return CleanKey(key)
}

// isAddress knows a URL with no scheme, such as crm.example/mcp or localhost:3000/mcp.
func isAddress(key string) bool {
	host, _, hasPath := strings.Cut(key, "/")
	return hasPath && !strings.Contains(key, " ") && (strings.ContainsAny(strings.Trim(host, "."), ".:") || host == "localhost")
}

func hostOf(address string) string {
	end := func(s, marks string) string { return s[:strings.IndexAny(s+" ", marks)] }
	host := end(address, "/?# ")
	// A password may hold any of the marks that end a host.
	if _, port, ok := strings.Cut(host, ":"); ok && strings.Trim(port, "0123456789") != "" && !strings.ContainsAny(host, "@[") {
		host = end(address, " ")
	}
	return end(host[strings.LastIndexByte(host, '@')+1:], "/?#; ")
}

// interpreters start servers, but a name may start with one too, as in "docker tools".
var interpreters = []string{
	"node", "bun", "deno", "npm", "pnpm", "uv", "python", "python3", "docker", "podman", "java", "dotnet", "go", "sh", "bash", "cmd", "env",
}

// isCommandLine tells "npx crm --key x" from a name with spaces, such as "Ledger - Live".
func isCommandLine(key string) bool {
	words := strings.Fields(key)
	if len(words) < 2 {
		return false
	}
	isArgument := func(word string) bool {
		return word[0] == '-' && strings.Trim(word, "-") != "" || len(word) > 1 && strings.Contains(word, "=") || LooksLikeToken(word)
	}
	isPath := strings.IndexByte("/.~", words[0][0]) >= 0 && strings.Contains(words[0], "/") || strings.Contains(words[0], `\`)
	return isPath || slices.Contains([]string{"npx", "uvx", "bunx"}, words[0]) || slices.ContainsFunc(words, isArgument)
}
