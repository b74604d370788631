// Package config reads the files in which hosts keep their servers: which servers
// there are, how each is started, and which servers and tools are turned off.
// It opens no file and starts nothing.
package config

import (
	"reflect"
	"strings"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
)

// A Syntax is the language that a config is written in.
type Syntax string

// JSON may have comments.
const (
	JSON Syntax = "json"
	TOML Syntax = "toml"
	YAML Syntax = "yaml"
)

// A Config is one file of a host.
type Config struct {
	// Name is the path as the user gave it. Path is the absolute one with forward
	// slashes and ~ for the home folder, or else the Name.
	Name, Path string
	// Host is the id of the host that the file's path or keys show, or empty.
	Host    string
	Syntax  Syntax
	Entries []*Entry
	// Profile is the name of Zed's default agent profile.
	Profile string
	// Inputs holds the default values of VS Code's ${input:ID}.
	Inputs map[string]string

	switches []serverSwitch
	// offers is the file's own rule on tools, beside those of its entries. It may be nil.
	offers func(key, tool string) bool
	// projects lists every project in the file, with or without servers.
	projects []string
	notes    notes
	warnings []string
}

// An Entry is one server in a config.
type Entry struct {
	Config *Config
	Key    string
	// Line is that of the key, from 1.
	Line int
	// Table lists the keys that lead to the entry's map or list, such as mcp and servers.
	Table  []string
	InList bool
	// Project is the folder under which Claude Code keeps the entry, or empty.
	Project string
	// Allow and Deny are the entry's own tool filters.
	Allow, Deny List

	off, builtIn bool
	// launch holds secrets, so no encoder or %v may reach it.
	launch *Launch
}

// A List is some names of tools under a key of an entry. The Key is empty if the entry has no such list.
type List struct {
	Key   string
	Names []string
}

// A Launch says how to reach a server. Its variables are not yet expanded.
type Launch struct {
	// Command is the program and its arguments. It is empty if there is a URL.
	Command      []string
	Dir, EnvFile string
	URL          string
	// Transport is the entry's "type" in lower case, or empty.
	Transport    string
	Env, Headers []Pair
}

// A Pair is an environment variable or a header.
type Pair struct {
	Name, Value string
	// From names an environment variable whose value goes after Value.
	From string
	// Optional means that the host leaves the pair out if that variable has no value.
	Optional bool
}

// SameServer reports whether two entries have the same command or URL, with the same environment and headers.
func (e *Entry) SameServer(other *Entry) bool {
	return e != nil && other != nil && e.launch != nil && reflect.DeepEqual(e.launch, other.launch)
}

// BaseName is the last part of a path, from any system.
func BaseName(name string) string {
	return strings.ToValidUTF8(name[strings.LastIndexAny(name, `/\`)+1:], "\uFFFD")
}

// fields holds an object's members that are not null, found in one walk.
type fields map[string]jsondoc.Value

func fieldsOf(v jsondoc.Value) fields {
	if !v.IsObject() {
		return nil
	}
	f := fields{}
	for key, member := range v.Members() {
		if !member.Is('n') {
			f[key.Text()] = member
		}
	}
	return f
}

// first finds the first of some keys that is present.
func (f fields) first(keys ...string) jsondoc.Value {
	for _, key := range keys {
		if f[key] != nil {
			return f[key]
		}
	}
	return nil
}

// at follows a path of keys.
func (f fields) at(path ...string) jsondoc.Value {
	v := f[path[0]]
	for _, key := range path[1:] {
		v = v.Get(key)
	}
	return v
}

// word reads a string, or any other value as it is written: a port is often given as a number.
func word(v jsondoc.Value) string {
	if v.Is('"') || v.Is('n') {
		return v.Text()
	}
	return string(v)
}

// words reads a list, or one word in its place.
func words(v jsondoc.Value) []string {
	if v.Is('"') {
		return []string{v.Text()}
	}
	var list []string
	for item := range v.Items() {
		list = append(list, word(item))
	}
	return list
}
