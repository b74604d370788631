package config

import (
	"path"
	"slices"
	"strings"
)

// scope is higher for an entry that is nearer to the project.
func (e *Entry) scope() int {
	switch dir := e.Config.ProjectDir(); {
	case e.Project != "":
		return 1 << 20
	case e.Config.isUsers() || e.Config.projects != nil:
		return 0
	case dir == "":
		return 1
	default:
		return 2 + strings.Count(dir, "/")
	}
}

func (e *Entry) where() string {
	name := BaseName(e.Config.Name)
	switch {
	case e.Project != "":
		return "the project's part of " + name
	case e.scope() == 0:
		return "the user's " + name
	case e.scope() > 1:
		return "the project's " + name
	}
	return name
}

func sameHost(a, b *Config) bool { return a.Host == b.Host || a.Host == "" || b.Host == "" }

// isUsers reports whether the file holds for all of a user's projects.
func (c *Config) isUsers() bool {
	within := func(folder string) bool { return strings.HasPrefix(c.Path, folder) }
	return BaseName(c.Path) == ".claude.json" || slices.ContainsFunc([]string{"~/.", "~/Library/", "~/AppData/"}, within)
}

// ProjectDir is the folder of the project that the file belongs to, if its place shows one.
func (c *Config) ProjectDir() string {
	dir, name := path.Split(c.Path)
	dir = path.Clean(dir)
	switch {
	case c.isUsers():
		return ""
	case slices.Contains([]string{".vscode", ".cursor", ".gemini", ".codex", ".github", ".zed", ".devcontainer"}, path.Base(dir)):
		return path.Dir(dir)
	case strings.HasSuffix(dir, ".continue/mcpServers"):
		return path.Dir(path.Dir(dir))
	case name == ".mcp.json", strings.HasPrefix(name, "opencode.json"), path.Ext(name) == ".code-workspace":
		return dir
	}
	return ""
}
