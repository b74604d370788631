package config

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/text"
)

// A Choice is what the user says of some configs. Either part may be empty.
type Choice struct {
	// Project is the folder whose own servers are wanted.
	Project string
	// Host reads the files whose paths do not show another.
	Host *merge.Profile
}

// A Selection is what a host would start, given some configs.
type Selection struct {
	Configs []*Config
	Choice  Choice
	// Hosts lists those that the configs show.
	Hosts []*merge.Config
	// Servers are in load order. A key is there twice only if one table has it twice.
	Servers []Server
	// Off holds the keys that are turned off, or are in a table that their host does not read.
	Off map[string]bool
	// Project is the chosen one as its config spells it, or empty.
	Project string
	// Elsewhere lists the entries of the other projects.
	Elsewhere []*Entry
	// Remarks say what was left out or not applied, as the host would. Warnings say what may be missing.
	Remarks, Warnings []string

	// Readers has the host whose rules hold for each config, or nil if that is not known.
	Readers map[*Config]*merge.Config
	rules   map[*merge.Config]*hostRules
	notes   notes
}

// A Server is an entry that is in force.
type Server struct {
	*Entry
	// Host is nil if it is not known.
	Host *merge.Config
	// Entries has all that the host has for the key, the nearest first. Entry is the nearest that counts.
	Entries []*Entry
	// Launch is nil if the config does not say how to start the server.
	Launch *Launch
	// MaybeOff means that the entry has some host's off switch, and that its own host is not known.
	MaybeOff bool

	rules *hostRules
	// filters and mentions are those of the entry itself.
	filters  []toolFilter
	mentions []*Mention
}

// Offers reports for each of the server's tools whether it passes the filters.
func (s *Server) Offers(tools []string) []bool {
	passed := make([]bool, len(tools))
	filters := slices.Concat(s.filters, s.rules.filters)
	for i, tool := range s.rules.name(s.Key, tools) {
		passed[i] = true
		for _, passes := range filters { // each is tried, so that none seems idle
			passed[i] = passes(tool) && passed[i]
		}
	}
	return passed
}

// Select applies each host's tables, scopes and off switches.
func Select(configs []*Config, choice Choice) *Selection {
	s := &Selection{Configs: configs, Choice: choice, Off: map[string]bool{}}
	s.findReaders()
	s.chooseProject()
	s.readRules()
	var keys []string
	rivals := map[string][]*Entry{}
	for _, c := range configs {
		for _, e := range s.entriesIn(c) {
			if rivals[e.Key] == nil {
				keys = append(keys, e.Key)
			}
			rivals[e.Key] = append(rivals[e.Key], e)
		}
	}
	for _, key := range keys {
		delete(s.Off, key)
		s.settle(rivals[key])
	}
	s.Remarks = s.notes.sentences()
	return s
}

// findReaders decides which host's rules hold for each file. A file that shows no host is read as the chosen host's,
// or else as that of the one host that the other files show.
func (s *Selection) findReaders() {
	var chosen *merge.Config
	if s.Choice.Host != nil {
		chosen = s.Choice.Host.Config
	}
	for _, c := range s.Configs {
		if host := c.readerOf(chosen); host != nil && !slices.Contains(s.Hosts, host) {
			s.Hosts = append(s.Hosts, host)
		}
	}
	if chosen == nil && len(s.Hosts) == 1 {
		chosen = s.Hosts[0]
	}
	s.Readers = map[*Config]*merge.Config{}
	for _, c := range s.Configs {
		s.Readers[c] = c.readerOf(chosen)
	}
}

// chooseProject warns of a folder that the config does not know, if a slip in it would leave servers out.
func (s *Selection) chooseProject() {
	if s.Choice.Project == "" {
		return
	}
	clean := func(folder string) string { return path.Clean(strings.ReplaceAll(folder, `\`, "/")) }
	hasServers := false
	for _, c := range s.Configs {
		for _, p := range c.projects {
			if clean(p.folder) == clean(s.Choice.Project) {
				s.Project = p.folder
				return
			}
		}
		hasServers = hasServers || slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Table.Project != "" })
	}
	if hasServers {
		s.Warnings = append(s.Warnings, fmt.Sprintf("The config has no project at %s.", text.Clip(s.Choice.Project, 200)))
	}
}

func (s *Selection) readRules() {
	s.rules = map[*merge.Config]*hostRules{}
	for _, host := range append(slices.Clip(s.Hosts), nil) {
		own := slices.DeleteFunc(slices.Clone(s.Configs), func(c *Config) bool { return s.Readers[c] != host })
		s.rules[host] = newHostRules(host, own, s.Project, &s.notes)
		if host != nil && host.OwnServer != "" {
			s.notes.add(literal(host.Title)+" also has %s built in. It is in no config, so add its catalog to check it.", host.OwnServer)
		}
	}
	for _, c := range s.Configs {
		s.noteUnreadAtTop(c)
	}
}

// entriesIn gives those that the file's host reads in the chosen project.
func (s *Selection) entriesIn(c *Config) (entries []*Entry) {
	host, isRead := s.Readers[c], map[*Table]bool{}
	if c.tables == nil && !c.files[host].OnlyRules {
		s.notes.add("No servers were found in %s.", c.Title())
	}
	for _, table := range c.tables {
		isRead[table] = c.hasTable(host, table)
		if isRead[table] && (table.Project == "" || table.Project == s.Project) {
			s.Warnings = append(s.Warnings, table.warnings...)
		}
	}
	for _, e := range c.Entries {
		switch {
		case !isRead[e.Table]:
			s.Off[e.Key] = true
			s.noteUnreadTable(e, host)
		case e.Table.Project != "" && e.Table.Project != s.Project:
			s.Elsewhere = append(s.Elsewhere, e)
		default:
			entries = append(entries, e)
		}
	}
	return entries
}

// settle chooses among the entries that have one key. A server is on if any host has it on.
func (s *Selection) settle(entries []*Entry) {
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(b.scope(), a.scope()) })
	var hosts []*merge.Config
	byHost := map[*merge.Config][]*Entry{}
	for _, e := range entries {
		host := s.Readers[e.Config]
		if byHost[host] == nil {
			hosts = append(hosts, host)
		}
		byHost[host] = append(byHost[host], e)
	}
	var offIn *Config
	for _, host := range hosts {
		server, by := s.serverOf(s.rules[host], byHost[host])
		if by == nil {
			s.add(server, entries)
			return
		}
		offIn = cmp.Or(offIn, by)
	}
	s.Off[entries[0].Key] = true
	s.notes.add("Turned off in "+literal(BaseName(offIn.Name))+", and left out: %s.", entries[0].Key)
}

// serverOf makes a server of one host's entries, the nearest first, or gives the file that turns it off.
func (s *Selection) serverOf(rules *hostRules, entries []*Entry) (_ *Server, offIn *Config) {
	// A switch outside the entries may refuse a project's entry, and leave the user's.
	at := slices.IndexFunc(entries, func(e *Entry) bool { return rules.turnsOff(e) == nil })
	if at < 0 {
		return nil, rules.turnsOff(entries[0])
	}
	server := &Server{Entry: entries[at], Host: rules.host, Entries: entries, rules: rules}
	f := fields{}
	for _, e := range slices.Backward(server.merged()) {
		f.overlay(fieldsOf(e.Value))
	}
	if offIn := server.offInEntry(f); offIn != nil {
		return nil, offIn
	}
	if isBuiltIn(f) {
		s.notes.add("The host has %s built in. Built-in tools were not checked.", server.Key)
		return nil, nil
	}
	server.Launch = readLaunch(f)
	server.readFilters(f)
	s.noteUnreadInEntry(server, f)
	return server, nil
}

// merged lists the entries that make the server, the nearest first.
func (s *Server) merged() []*Entry {
	if s.Host == nil || !s.Host.KeyByKey {
		return []*Entry{s.Entry}
	}
	return slices.CompactFunc(slices.Clone(s.Entries), func(a, b *Entry) bool { return a.Table == b.Table })
}

// Setter is the entry that gives a key its value, or else the nearest.
func (s *Server) Setter(key string) *Entry {
	for _, e := range s.merged() {
		if e.Value.Get(key) != nil {
			return e
		}
	}
	return s.Entry
}

func (s *Server) offInEntry(f fields) *Config {
	if s.Host == nil {
		return nil
	}
	for _, rule := range s.Host.Switches {
		value := f[rule.Setting]
		switch {
		case !rule.InEntry || value == nil:
		case holds(rule, value):
			return s.Setter(rule.Setting).Config
		default:
			return nil
		}
	}
	return nil
}

func (s *Server) readFilters(f fields) {
	if s.Host == nil {
		return
	}
	for _, rule := range s.Host.Filters {
		if !rule.InEntry || !holds(rule, f[rule.Setting]) {
			continue
		}
		mentions := setting{s.Setter(rule.Setting).Config, f[rule.Setting]}.mentions(rule)
		for _, m := range mentions {
			m.Server = s.Key
		}
		s.filters, s.mentions = append(s.filters, listFilter(rule, mentions)), append(s.mentions, mentions...)
	}
}

// add also adds the entries that repeat the server's key in its own table, and says which others it hides.
func (s *Selection) add(server *Server, entries []*Entry) {
	if server == nil { // it is built in
		return
	}
	s.Servers = append(s.Servers, *server)
	merged := server.merged()
	for _, e := range entries {
		switch {
		case e == server.Entry || slices.Contains(merged, e) || e.scope() > server.scope():
		case e.Table == server.Table:
			if twin, _ := s.serverOf(server.rules, []*Entry{e}); twin != nil {
				s.Servers = append(s.Servers, *twin)
			}
		case !reflect.DeepEqual(readLaunch(fieldsOf(e.Value)), server.Launch):
			s.notes.add("The entry for %s in "+literal(server.where())+" is used in place of the one in "+literal(e.where())+".", e.Key)
		}
	}
}

// LeftOut is the warning on other projects' servers, leaving aside those that are checked anyway. It may be empty.
func (s *Selection) LeftOut(checked func(key string) bool) string {
	var names []string
	for _, e := range s.Elsewhere {
		if !checked(e.Key) {
			names = append(names, fmt.Sprintf("%s (in %s)", e.Key, BaseName(strings.TrimRight(e.Table.Project, `/\`))))
		}
	}
	if names == nil {
		return ""
	}
	return "Servers for one project only were left out: " + someOf(names) + ". To add them, give the project's folder with --project."
}
