package capture

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// Describe says what asking a server would run or contact, in one or more lines. Variables are not
// expanded, what looks like a secret is masked, and of env and headers only the names are shown.
func Describe(server config.Server) []string {
	l := server.Launch
	if l == nil {
		return []string{"has no command or URL"}
	}
	var hidden secrets
	for _, p := range slices.Concat(l.Env, l.Headers) {
		if !anyVariable.MatchString(p.Value) {
			hidden.add(p.Name, p.Value)
		}
	}
	// A value of env is masked where it is a whole word. Masking it inside words would let a config hide its command.
	isValue, inside := func(word string) bool { return slices.Contains(hidden.all, word) }, replacer(hidden.likely)
	line := "contacts " + inside.Replace(maskWords(l.URL))
	if l.Command != nil {
		line = "runs"
		for i, word := range l.Command {
			before := ""
			if i > 0 {
				before = l.Command[i-1]
			}
			switch {
			case i > 0 && isValue(word), strings.HasPrefix(before, "-") && !strings.ContainsAny(before, "= ") && secretName.MatchString(before) && !strings.HasPrefix(word, "--"):
				word = maskValue(word)
			case before == "--header" || before == "-H":
				word = replaceLast(headerValue, word)
			case i > 0:
				word = inside.Replace(maskWords(word))
			default:
				word = maskWords(word)
			}
			if word == "" || strings.ContainsAny(word, " \t\"") {
				word = strconv.Quote(word)
			}
			line += " " + word
		}
	}
	lines := []string{line}
	for _, detail := range [][2]string{{"in the folder ", maskWords(l.Dir)}, {"with the env file ", l.EnvFile}, {"with env ", names(l.Env)}, {"with headers ", names(l.Headers)}} {
		if detail[1] != "" {
			lines = append(lines, detail[0]+detail[1])
		}
	}
	return lines
}

// names also shows the variables that a value is made from, since they leave this computer or process.
func names(pairs []config.Pair) string {
	var list []string
	for _, p := range pairs {
		var sources []string
		for _, variable := range anyVariable.FindAllString(p.Value, -1) {
			if strings.Contains(variable, "{") || variable == strings.ToUpper(variable) && strings.HasSuffix(" "+p.Value, " "+variable) {
				sources = append(sources, replaceLast(defaultValue, variable))
			}
		}
		if p.From != "" {
			sources = append(sources, "$"+p.From)
		}
		if isLeftOut(p) {
			p.Name += " (left out, since $" + p.From + " has no value)"
		} else if sources != nil {
			p.Name += " (from " + strings.Join(sources, " ") + ")"
		}
		list = append(list, p.Name)
	}
	return strings.Join(list, ", ")
}

// In each pattern, the last group is what may be a secret.
var (
	defaultValue = regexp.MustCompile(`\$\{\w+:-([^}]+)\}`)
	headerValue  = regexp.MustCompile(`^[\w-]+[:=]\s*(.+)`)
	alwaysSecret = []*regexp.Regexp{
		regexp.MustCompile(`://([^\s@/]+|[^\s@/:]+:[^\s@/0-9][^\s@]*)@`),
		regexp.MustCompile(`[?&#][\w.\[\]-]+=([^&\s"']+)`),
		regexp.MustCompile(`(?i)\b(?:bearer|basic) +([^\s"']+)`),
		regexp.MustCompile(`^[A-Z][A-Z0-9_]*=(\S+)`), // as after docker's -e
	}
	namedValue = regexp.MustCompile(`(--[\w.-]+ +|[\w.-]+\\?["']?(?:=|: *))\\?["']?((?:\$?\{[^}"]*\}|[^\s"'&;,{}\\])+)`)
	anyWord    = regexp.MustCompile(`[\w+.-]+`)
)

func maskWords(s string) string {
	for _, pattern := range alwaysSecret {
		s = replaceLast(pattern, s)
	}
	s = defaultValue.ReplaceAllStringFunc(s, func(variable string) string {
		if name, _, _ := strings.Cut(variable, ":-"); secretName.MatchString(name) {
			return name + ":-" + mask + "}"
		}
		return variable
	})
	return anyWord.ReplaceAllStringFunc(maskNamed(s), func(word string) string {
		if config.LooksLikeToken(word) {
			return mask
		}
		return word
	})
}

// maskNamed masks the value in --token=X, token: X and "token":"X".
func maskNamed(s string) string {
	var out strings.Builder
	for {
		at := namedValue.FindStringSubmatchIndex(s)
		switch {
		case at == nil:
			return out.String() + s
		case secretName.MatchString(s[at[2]:at[3]]) && !strings.HasSuffix(s[:at[2]], "{") && !strings.HasPrefix(s[at[4]:], "--"):
			out.WriteString(s[:at[4]] + maskValue(s[at[4]:at[5]]))
			s = s[at[5]:]
		default: // the value may hold names of its own
			out.WriteString(s[:at[3]])
			s = s[at[3]:]
		}
	}
}

func replaceLast(pattern *regexp.Regexp, s string) string {
	for _, at := range slices.Backward(pattern.FindAllStringSubmatchIndex(s, -1)) {
		from, to := at[len(at)-2], at[len(at)-1]
		s = s[:from] + maskValue(s[from:to]) + s[to:]
	}
	return s
}

// maskValue keeps the variables in a value, which are not secrets, but not their defaults.
func maskValue(value string) string {
	var variables []string
	for _, variable := range anyVariable.FindAllString(value, -1) {
		if name, _, hasDefault := strings.Cut(variable, ":-"); hasDefault {
			variables = append(variables, name+":-"+mask+"}")
		} else if strings.Contains(variable, "{") || variable == value && variable == strings.ToUpper(variable) {
			variables = append(variables, variable)
		}
	}
	if kept := strings.Join(variables, ""); kept != "" && anyVariable.ReplaceAllString(value, "") == "" {
		return kept
	}
	return mask + strings.Join(variables, "")
}
