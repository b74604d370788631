package capture

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A censor shows those parts of a command or a URL that are known to be harmless, and hides all others.
// It notes what it hides, so the same is masked when a server repeats it.
type censor struct{ hidden *secrets }

var (
	// A runner's first operand is a script, a package or an image.
	runners = strings.Fields(`npx npm pnpm pnpx yarn bun bunx deno node tsx uv uvx pipx poetry python python3 py
		ruby php java dotnet go cargo docker podman sh bash zsh cmd env exec`)
	shells = strings.Fields("sh bash zsh")
	// switches take no value, and harmlessFlags take one that is no secret.
	switches      = strings.Fields("-- -y --yes -q --quiet -i -it -ti --interactive --rm --init -m -jar --from --stdio")
	harmlessFlags = strings.Fields("--port --host --transport --package --with --python --directory --project --network --log-level")
	commonWords   = strings.Fields("run exec dlx tool start serve server gateway mcp stdio http sse api messages stream /c true false")
)

var (
	longFlag     = regexp.MustCompile(`^--[a-zA-Z][a-zA-Z_.-]*$`)
	shortFlag    = regexp.MustCompile(`^-[a-zA-Z]$`)
	scriptFlag   = regexp.MustCompile(`^-[eilux]*c$`)
	shellWord    = regexp.MustCompile(`(?:[^\s;&|'"]|'[^']*'|"[^"]*")+|[;&|]+|\S+`)
	assignment   = regexp.MustCompile(`(?s)^([A-Z][A-Z0-9_]*=)([^=].*)$`)
	header       = regexp.MustCompile(`(?s)^([A-Za-z-]+: ?)(.+)$`)
	variableName = regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`)
	// An operand's name may end in a version or a tag.
	operandName = regexp.MustCompile(`^@?\w[\w./-]*(?:(?:@|==|:)(?:latest|main|next|[v^~]?\d+(?:\.[\w.-]+)?))?$`)
	scopedName  = regexp.MustCompile(`^(?:@[a-z][a-z0-9-]*|[a-z.]+\.(?:io|com))/[a-z]`)
	pathStart   = regexp.MustCompile(`^(?:\.{1,2}$|\.{0,2}[/\\]|~/|[A-Za-z]:[/\\]|\$\{[\w:]+\}[/\\])`)
	pathText    = regexp.MustCompile(`^(?:[A-Za-z]:)?(?:[\pL\pN _.~/\\()-]|:/|/@|\$\{[\w:]+\})+(?::r[ow])?$`)
	fileName    = regexp.MustCompile(`\.(?:[cm]?[jt]s|py|rb|php|sh|jar|dll|exe|json|ya?ml|toml|db|sqlite)$`)
	version     = regexp.MustCompile(`^v\d{1,2}$`)
	urlParts    = regexp.MustCompile(`(?s)^([a-z][a-z0-9+:-]*://)([^/?#]*@)?([^/?#]*)([^?#]*)(.*)$`)
	hostAndPort = regexp.MustCompile(`^(?:[\w.-]+|\[[0-9a-fA-F:]+\])?(?::\d{1,5})?$`)
	parameter   = regexp.MustCompile(`([?&#])(?:([a-zA-Z_.-]+)=)?([^&#]*)`)
)

// hide keeps only a value's variables, which are no secrets. name is what the value is given as.
func (c censor) hide(name, value string) string {
	c.hidden.add(name, value)
	variables := strings.Join(variablesIn(value), "")
	if value == "" || variables != "" && anyVariable.ReplaceAllString(value, "") == "" {
		return variables
	}
	return config.Mask + variables
}

// launch says what is run or contacted.
func (c censor) launch(l *config.Launch) string {
	if l.Command == nil {
		return "contacts " + c.address(l.URL)
	}
	return "runs " + c.command(l.Command)
}

// A commandLine is what the words so far say about the next one.
type commandLine struct {
	// flag is the word before, if it may take a value.
	flag string
	// program is the last runner, and awaitsName is set until it has been told what to run.
	program    string
	awaitsName bool
}

func (c censor) command(words []string) string {
	if strings.Contains(words[0], " ") && !isPath(words[0]) { // a whole command line, by mistake
		words = append(shellWord.FindAllString(words[0], -1), words[1:]...)
	}
	return c.words(words, false)
}

func (c censor) words(words []string, inScript bool) string {
	line, shown := commandLine{awaitsName: true}, make([]string, len(words))
	for i, word := range words {
		switch {
		case inScript && strings.Trim(word, ";&|") == "":
			line, shown[i] = commandLine{awaitsName: true}, word
			continue
		case inScript:
			shown[i] = c.word(&line, strings.Trim(word, `'"`))
		default:
			shown[i] = c.word(&line, word)
		}
		if shown[i] == "" || strings.ContainsAny(shown[i], " \t\"") {
			shown[i] = strconv.Quote(shown[i])
		}
	}
	return strings.Join(shown, " ")
}

func (c censor) word(line *commandLine, word string) string {
	flag := line.flag
	line.flag = ""
	name, value, hasValue := strings.Cut(word, "=")
	isShell := slices.Contains(shells, line.program)
	switch {
	case isShell && scriptFlag.MatchString(flag):
		line.awaitsName = false
		return c.words(shellWord.FindAllString(word, -1), true)
	case longFlag.MatchString(name) && hasValue:
		return name + "=" + c.value(name, value)
	case config.IsSecretName(flag) && !longFlag.MatchString(word):
		return c.hide(flag, word)
	case slices.Contains(switches, word):
		return word
	case longFlag.MatchString(word), shortFlag.MatchString(word), isShell && scriptFlag.MatchString(word):
		line.flag = word
		return word
	case flag != "":
		return c.value(flag, word)
	case len(word) > 2 && shortFlag.MatchString(word[:2]): // as in -pPASSWORD
		c.hidden.add(word[:2], word)
		return word[:2] + c.hide(word[:2], word[2:])
	case line.awaitsName:
		return c.operand(line, word)
	}
	return c.value("", word)
}

// operand shows what is run: the program, and what a runner is given.
func (c censor) operand(line *commandLine, word string) string {
	program := strings.TrimSuffix(config.BaseName(word), ".exe")
	switch {
	case assignment.MatchString(word), line.program != "" && slices.Contains(commonWords, word):
		return c.value("", word)
	case slices.Contains(runners, program):
		line.program = program
	default:
		line.awaitsName = false
	}
	if operandName.MatchString(word) && !config.LooksLikeToken(word) {
		return word
	}
	return c.value("", word)
}

// value shows what a flag is given, or with no flag, any other argument.
func (c censor) value(flag, word string) string {
	isName := operandName.MatchString(word)
	parts := assignment.FindStringSubmatch(word)
	if flag == "-H" || flag == "--header" {
		parts = header.FindStringSubmatch(word)
	}
	switch {
	case config.IsSecretName(flag):
	case parts != nil && !config.LooksLikeToken(parts[1]):
		return parts[1] + c.hide(parts[1], parts[2])
	case urlParts.MatchString(word):
		return c.address(word)
	case isPath(word):
		return c.path(word)
	case config.LooksLikeToken(word):
	case slices.Contains(commonWords, word),
		isName && (slices.Contains(harmlessFlags, flag) || scopedName.MatchString(word)),
		isEnvFlag(flag) && variableName.MatchString(word):
		return word
	}
	return c.hide(flag, word)
}

func isEnvFlag(flag string) bool { return flag == "-e" || flag == "--env" }

func isPath(word string) bool {
	return pathText.MatchString(word) && (pathStart.MatchString(word) || fileName.MatchString(word))
}

// path hides one that has a token in it. A key in base64 may start with a slash.
func (c censor) path(path string) string {
	if config.LooksLikeToken(path) || !pathText.MatchString(path) {
		return c.hide("", path)
	}
	return path
}

// address shows a URL's scheme and host, the common words of its path, and the names of its parameters.
func (c censor) address(url string) string {
	parts := urlParts.FindStringSubmatch(url)
	if parts == nil {
		return c.hide("", url)
	}
	scheme, user, host, path, query := parts[1], parts[2], parts[3], parts[4], parts[5]
	// A database's password may hold a slash, and then the host is not where it seems to be.
	isUnclear := !strings.HasPrefix(scheme, "http") && strings.Contains(path+query, "@")
	if isUnclear || !hostAndPort.MatchString(anyVariable.ReplaceAllString(host, "0")) {
		return scheme + c.hide("", strings.TrimPrefix(url, scheme))
	}
	if user != "" {
		c.hidden.addSignIn(strings.TrimSuffix(user, "@"))
		user = config.Mask + strings.Join(variablesIn(user), "") + "@"
	}
	labels, segments := strings.Split(host, "."), strings.Split(path, "/")
	for i, label := range labels {
		if config.LooksLikeToken(label) {
			labels[i] = c.hide("", label)
		}
	}
	for i, segment := range segments {
		if !slices.Contains(commonWords, segment) && !version.MatchString(segment) {
			segments[i] = c.hide("", segment)
		}
	}
	return scheme + user + strings.Join(labels, ".") + strings.Join(segments, "/") + parameter.ReplaceAllStringFunc(query, c.parameter)
}

func (c censor) parameter(text string) string {
	value := parameter.FindStringSubmatch(text)[3]
	return strings.TrimSuffix(text, value) + c.hide(urlParameter, value)
}
