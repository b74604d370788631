package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

func (r reader) readEntry(e *Entry, f fields) {
	e.off = f["disabled"].Is('t') || f["enabled"].Is('f')
	e.launch, e.builtIn = readLaunch(f), isBuiltIn(f)
	if f["httpUrl"] != nil {
		r.Host = cmp.Or(r.Host, GeminiCLI)
	}
	for _, filter := range filterKeys {
		value := f[filter.key]
		list := List{filter.key, words(value)}
		switch {
		case !value.IsArray() && !value.Is('"'), value.First().IsObject():
			continue
		case r.certain && filter.host != r.Host:
			r.notes.add("The "+filter.key+" of %s was not applied, because "+r.Host+" is not known to read it.", e.Key)
			continue
		case len(list.Names) == 0 && (filter.key == "available_tools" || filter.key == "tools" && r.Host != CopilotCLI):
			continue // an empty list allows all
		case value.Is('"'):
			list.Names = strings.FieldsFunc(value.Text(), func(r rune) bool { return r == ',' || r == ' ' })
		}
		if filter.showsHost(r.Config.Path) {
			r.Host = cmp.Or(r.Host, filter.host)
		}
		if filter.allow {
			e.Allow = list
		} else {
			e.Deny = list
		}
	}
}

func isBuiltIn(f fields) bool {
	return slices.Contains([]string{"builtin", "platform", "frontend"}, f["type"].Text())
}

var transports = []string{"", "stdio", "local", "remote", "http", "sse", "url", "ws", "websocket", "streamablehttp"}

// readLaunch gives nil for an entry with no command or URL, or with a type that is not MCP's.
func readLaunch(f fields) *Launch {
	// Cline and goose may nest it, and Zed once made an object of the command.
	for _, key := range []string{"transport", "config", "command"} {
		if inner := fieldsOf(f[key]); inner.first("command", "cmd", "url", "uri") != nil || key == "command" && inner["path"] != nil {
			f = maps.Clone(f)
			f["command"] = inner["path"]
			maps.Copy(f, inner)
		}
	}
	command, url := words(f.first("command", "cmd")), f.first("httpUrl", "url", "serverUrl", "uri").Text()
	if len(command) == 0 && url == "" {
		return nil
	}
	l := &Launch{Transport: strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(f.first("type", "transportType", "transport").Text()))}
	switch {
	case len(command) > 0 && command[0] != "" && (url == "" || l.Transport == "" || l.Transport == "stdio"):
		l.Command, l.Dir, l.EnvFile = slices.Concat(command, words(f["args"])), f["cwd"].Text(), f["envFile"].Text()
		l.Env = pairs(f.first("env", "environment", "envs"))
		for _, name := range words(f["env_keys"]) {
			l.Env = append(l.Env, Pair{Name: name, From: name})
		}
	case url != "" && slices.Contains(transports, l.Transport):
		l.URL, l.Headers = url, append(pairs(f.first("headers", "http_headers")), pairs(f.at("requestOptions", "headers"))...)
		for _, p := range pairs(f["env_http_headers"]) {
			l.Headers = append(l.Headers, Pair{Name: p.Name, From: p.Value, Optional: true})
		}
		if name := f["bearer_token_env_var"].Text(); name != "" {
			l.Headers = append(l.Headers, Pair{Name: "Authorization", Value: "Bearer ", From: name})
		}
	default:
		return nil
	}
	if !slices.Contains(transports, l.Transport) {
		l.Transport = ""
	}
	return l
}

// pairs are sorted, so that entries compare equal however they were written.
func pairs(v jsondoc.Value) (list []Pair) {
	f := fieldsOf(v)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		list = append(list, Pair{Name: name, Value: word(f[name])})
	}
	return list
}

// offers gives the rule of the entry's own filters. Denial wins.
func (e *Entry) offers() func(tool string) bool {
	allowed, denied := map[string]bool{}, setOf(e.Deny.Names)
	for _, name := range e.Allow.Names {
		if e.Allow.Key == "includeTools" {
			name, _, _ = strings.Cut(name, "(")
		}
		allowed[name] = true
	}
	all := e.Allow.Key == "" || e.Allow.Key == "tools" && allowed["*"]
	return func(tool string) bool { return (all || allowed[tool]) && !denied[tool] }
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
