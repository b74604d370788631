package capture

import (
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// Describe says what asking a server would run or contact, in one or more lines. Variables are not expanded.
// Only what is known to be harmless is shown, and of env and headers only the names.
func Describe(server config.Server) []string {
	l := server.Launch
	if l == nil {
		return []string{"has no command or URL"}
	}
	c := censor{new(secrets)}
	lines := []string{c.launch(l)}
	if l.Dir != "" {
		lines = append(lines, "in the folder "+c.path(l.Dir))
	}
	if l.EnvFile != "" {
		lines = append(lines, "with the env file "+c.path(l.EnvFile))
	}
	if env := slices.Concat(forwarded(l), l.Env); len(env) > 0 {
		lines = append(lines, "with env "+names(env))
	}
	if len(l.Headers) > 0 {
		lines = append(lines, "with headers "+names(l.Headers))
	}
	return lines
}

// names also shows the variables that a value is made from, since they leave this computer or process.
func names(pairs []config.Pair) string {
	var list []string
	for _, p := range pairs {
		sources := variablesIn(p.Value)
		if p.From != "" {
			sources = append(sources, "$"+p.From)
		}
		switch {
		case isLeftOut(p):
			p.Name += " (left out, since $" + p.From + " has no value)"
		case sources != nil:
			p.Name += " (from " + strings.Join(sources, " ") + ")"
		}
		list = append(list, p.Name)
	}
	return strings.Join(list, ", ")
}

// variablesIn lists a value's variables, without their defaults. A $ inside a word may be part of a password.
func variablesIn(value string) (variables []string) {
	for _, variable := range anyVariable.FindAllString(value, -1) {
		name, _, hasDefault := strings.Cut(variable, ":-")
		isLastWord := variable == strings.ToUpper(variable) && strings.HasSuffix(" "+value, " "+variable)
		switch {
		case hasDefault:
			variables = append(variables, name+":-"+config.Mask+"}")
		case strings.Contains(variable, "{"), isLastWord:
			variables = append(variables, variable)
		}
	}
	return variables
}
