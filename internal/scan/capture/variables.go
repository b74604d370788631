package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// The ways in which hosts write a variable.
const (
	braced   = `\$\{[A-Za-z_]\w*(?::-[^}]*)?\}`                                     // ${NAME} or ${NAME:-default}
	bare     = `\$[A-Za-z_]\w*`                                                     // $NAME
	percent  = `%[A-Za-z_]\w*%`                                                     // %NAME%
	prefixed = `\$\{(?:env|file|input|command|config|workspaceFolder):[^-}][^}]*\}` // ${env:NAME}
	editor   = `\$\{(?:workspace(?:Folder|FolderBasename|Root)|userHome|pathSeparator|/)\}`
	plain    = `\{(?:env|file):[^}]+\}`                  // {env:NAME}
	doubled  = `\$\{\{\s*(?:secrets|inputs)\.\w+\s*\}\}` // ${{ secrets.NAME }}
)

// bareInCapitals matches $NAME only in capitals and at the end of a value, so that a $ in a password is left alone.
const bareInCapitals = `(?:^|\B)\$[A-Z_][A-Z0-9_]*$`

var variablePatterns = map[merge.Variable]string{
	merge.BracedVariable: braced, merge.BareVariable: bare, merge.PercentVariable: percent, merge.PrefixedVariable: prefixed,
	merge.EditorVariable: editor, merge.PlainVariable: plain, merge.DoubledVariable: doubled,
}

var anyVariable = regexp.MustCompile(strings.Join([]string{doubled, prefixed, editor, braced, plain, bare}, "|"))

// variablesOf gives the forms that a host expands, or nil if it passes all text on as it is.
func variablesOf(host *merge.Config, inEnv bool) *regexp.Regexp {
	var forms []string
	switch {
	case host != nil:
		for _, form := range host.Variables {
			if form != merge.PercentVariable || inEnv && runtime.GOOS == "windows" {
				forms = append(forms, variablePatterns[form])
			}
		}
	case inEnv:
		forms = []string{doubled, prefixed, editor, braced, plain, bareInCapitals}
	default:
		forms = []string{doubled, prefixed, editor, braced, plain}
	}
	if forms == nil {
		return nil
	}
	return regexp.MustCompile(strings.Join(forms, "|"))
}

// An expander fills in one server's variables.
type expander struct {
	// ctx bounds the reading of files.
	ctx     context.Context
	server  config.Server
	project string
	hidden  secrets
	// problems name what has no value.
	problems []string
}

// expand gives the launch with its variables filled in, and what must never be shown of it.
func expand(ctx context.Context, server config.Server, o Options) (*config.Launch, *secrets, error) {
	if server.Launch == nil {
		return nil, nil, failure("the config has no command or URL for it, as when an extension provides it")
	}
	x, l := expander{ctx: ctx, server: server, project: workspace(server.Config, o.Project)}, *server.Launch
	l.Command = slices.Clone(l.Command)
	for i := range l.Command {
		l.Command[i] = x.text(l.Command[i], false)
	}
	l.URL = x.text(l.URL, false)
	if l.URL == "" && l.Command != nil {
		l.Command[0], l.Dir = fromHome(l.Command[0]), within(x.project, x.text(l.Dir, false))
	}
	passed := forwarded(&l)
	for _, name := range o.PassEnv {
		passed = append(passed, config.Pair{Name: name, From: name})
	}
	l.Env, l.Headers = slices.Concat(x.pairs(passed), x.envFile(), x.pairs(l.Env)), x.pairs(l.Headers)
	for _, p := range slices.Concat(l.Env, l.Headers) {
		x.hidden.add(p.Name, p.Value)
	}
	if x.problems != nil {
		return nil, nil, errors.New(strings.Join(x.problems, "; "))
	}
	if l.Command == nil && l.URL == "" {
		return nil, nil, failure("its URL is empty")
	}
	// The variables' values are noted already, but a secret may be made of several.
	// A censor notes what it would hide.
	censor{&x.hidden}.launch(server.Launch)
	censor{&x.hidden}.launch(&l)
	return &l, &x.hidden, nil
}

// workspace is the folder that a host would have open.
func workspace(c *config.Config, project string) string {
	for _, dir := range []string{project, fromHome(c.ProjectDir)} {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			dir, _ = filepath.Abs(dir)
			return dir
		}
	}
	dir, _ := os.Getwd()
	return dir
}

func fromHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path+"/", "~/") {
		return home + path[1:]
	}
	return path
}

func within(dir, path string) string {
	path = fromHome(path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func (x *expander) problem(format, name string, more ...any) {
	problem := fmt.Sprintf(format, append([]any{text.Clip(name, 80)}, more...)...)
	if !slices.Contains(x.problems, problem) {
		x.problems = append(x.problems, problem)
	}
}

const unset = "the variable %s is not set"

func isLeftOut(p config.Pair) bool { return p.Optional && strings.TrimSpace(os.Getenv(p.From)) == "" }

func (x *expander) pairs(written []config.Pair) (pairs []config.Pair) {
	for _, p := range slices.DeleteFunc(slices.Clone(written), isLeftOut) {
		value := x.text(p.Value, true)
		if p.From != "" {
			from, ok := os.LookupEnv(p.From)
			x.hidden.add(p.From, from)
			if !ok {
				x.problem(unset, p.From)
			}
			value += from
		}
		pairs = append(pairs, config.Pair{Name: p.Name, Value: value})
	}
	return pairs
}

func (x *expander) envFile() []config.Pair {
	written := x.server.Launch.EnvFile
	if written == "" {
		return nil
	}
	pairs, err := readEnvFile(x.ctx, within(x.project, x.text(written, false)))
	if err != nil {
		x.problem("its envFile %s %v", written, err)
	}
	return pairs
}

func (x *expander) text(written string, inEnv bool) string {
	if !strings.ContainsAny(written, "${%") {
		return written
	}
	if forms := variablesOf(x.server.Host, inEnv); forms != nil {
		return forms.ReplaceAllStringFunc(written, x.valueOf)
	}
	return written
}

func (x *expander) valueOf(variable string) string {
	inside := strings.TrimLeft(strings.TrimSuffix(variable, "}"), "${%")
	name, fallback, hasFallback := strings.Cut(inside, ":-")
	kind, rest, hasKind := strings.Cut(strings.Trim(name, "%} "), ":")
	name = kind
	if hasKind {
		name = rest
	}
	switch kind {
	case "workspaceFolder", "workspaceRoot":
		return x.project
	case "workspaceFolderBasename":
		return filepath.Base(x.project)
	case "userHome":
		return fromHome("~")
	case "pathSeparator", "/":
		return string(filepath.Separator)
	}
	value, ok := "", false
	switch {
	case !hasKind || kind == "env":
		name = name[strings.LastIndexByte(name, '.')+1:] // Continue's secrets.NAME
		value, ok = os.LookupEnv(name)
		if hasFallback {
			value, ok = cmp.Or(value, fallback), true
		}
		// mcp-remote and shells expand what the entry's own env sets.
		setsIt := func(p config.Pair) bool { return p.Name == name && !strings.Contains(p.Value, variable) }
		if !ok && x.server.Host == nil && slices.ContainsFunc(x.server.Launch.Env, setsIt) {
			return variable
		}
		if !ok {
			x.problem(unset, name)
		}
	case kind == "input":
		from := "TOOLMERGE_INPUT_" + strings.ToUpper(notInName.ReplaceAllString(name, "_"))
		value, ok = os.LookupEnv(from)
		if !ok {
			value, ok = x.server.Config.Inputs[name]
		}
		if !ok {
			x.problem("the host would ask for the input %s; give it in the variable "+from, name)
		}
	case kind == "file":
		content, err := readFile(x.ctx, within(filepath.Dir(fromHome(x.server.Config.Path)), name))
		value = strings.TrimSpace(content)
		if err != nil {
			x.problem("the file %s %v", name, err)
		}
	default:
		x.problem("only the host knows the value of %s; write the value in a copy of the config", variable)
	}
	x.hidden.add(name, value)
	return value
}

var notInName = regexp.MustCompile(`\W`)
