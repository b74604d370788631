package config

import (
	"slices"
	"strings"
)

// The scopes, from the widest. Each folder in the path of a project's file adds one to its scope.
const (
	userScope = iota
	unknownScope
	projectScope
	projectPartScope = 1 << 20
)

func (c *Config) scope() int {
	switch {
	case c.isUsers:
		return userScope
	case c.ProjectDir == "":
		return unknownScope
	}
	return projectScope + strings.Count(c.ProjectDir, "/")
}

func (e *Entry) scope() int {
	if e.Table.Project != "" {
		return projectPartScope
	}
	return e.Config.scope()
}

// IsUsers reports whether the file holds for all of a user's projects.
func (c *Config) IsUsers() bool { return c.isUsers }

// Title tells the file from another of the same name.
func (c *Config) Title() string {
	switch c.scope() {
	case userScope:
		return "the user's " + BaseName(c.Name)
	case unknownScope:
		return BaseName(c.Name)
	}
	return "the project's " + BaseName(c.Name)
}

func (e *Entry) where() string {
	if e.Table.Project != "" {
		return "the project's part of " + BaseName(e.Config.Name)
	}
	return e.Config.Title()
}

// findScope says whether the file holds for all of a user's projects, or for which one.
func (c *Config) findScope() {
	isWithin := func(folder string) bool { return strings.HasPrefix(c.Path, folder) }
	hasProjects := slices.ContainsFunc(c.tables, func(t *Table) bool { return t.Project != "" })
	file := c.files[c.Host]
	c.isUsers = hasProjects || file.OfUser || slices.ContainsFunc([]string{"~/.", "~/Library/", "~/AppData/"}, isWithin)
	if file.InProject && !c.isUsers {
		c.ProjectDir, _ = cutEnd(c.Path, file.Path)
	}
}

// isKnownProjectFile reports whether the file is certainly a project's, and not the user's own.
// It is false for a relative path, such as the page gets, since that may start in the home folder.
func (c *Config) isKnownProjectFile() bool {
	return strings.HasPrefix(c.ProjectDir, "/") || strings.HasPrefix(c.ProjectDir, "~/") || strings.Contains(c.ProjectDir, ":/")
}
