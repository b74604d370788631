package catalog

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// A Set is the servers of some sources, in load order.
type Set struct {
	Servers []*Server
	// Paths has each source's path as the user gave it.
	Paths []string
	// Captures has a command for each server that a host's config names and no source lists.
	// Script says the same to people: one command that saves them all, and the scan that follows.
	Captures []Capture
	Script   []string
	// Projects lists the folders for which a config keeps servers, but for the chosen one.
	Projects []string
	// Warnings say what the files show to be unchecked or doubtful, and Remarks what a config leaves out.
	// Both are among the first server's remarks too.
	Warnings, Remarks []string
	// Doubts are the warnings by which servers or tools may be missing from the set.
	Doubts []string
	// Configs is what the hosts make of their configs. It has none if only catalogs were given.
	Configs *config.Selection
	// Idle lists the configs' rules that match nothing.
	Idle []*config.Mention
	// none says why the files give no server. Servers then holds one placeholder, whose state is Missing.
	none error
}

var (
	errAllOff    = errors.New("the config leaves no server on, so there is nothing to check")
	errNoServers = errors.New("this config names no server, so there is nothing to check; " +
		"a host often has one config for the user and one for each project, so try the other")
)

// noToolsAtAll keeps a scan of nothing from being green. One empty list beside others is fine.
const noToolsAtAll = "No server lists a tool, so nothing was checked. A server may list none until it has its token or its settings."

// ShownHost is the one host that the configs show. It is nil if they show none or several, or one that has no profile.
func (s *Set) ShownHost() *merge.Profile {
	if len(s.Configs.Hosts) != 1 {
		return nil
	}
	host, _ := merge.Find(s.Configs.Hosts[0].Host)
	return host
}

// Gaps says why some tools may not have been seen. If there is none, the set is whole.
func (s *Set) Gaps() []string {
	gaps := slices.Clone(s.Doubts)
	for _, server := range s.Servers {
		if server.State != Complete {
			gaps = append(gaps, server.Key+": "+server.Why+".")
		}
	}
	return gaps
}

// A member is a server on its way into a set.
type member struct {
	toolList
	file *File
	// keyGiven means that the user chose its key, and placed that a config gave it a place.
	keyGiven, placed bool
}

// Join puts the files' servers in load order, which a host config sets if there
// is one, and makes their keys unique. It leaves the files as they are.
func Join(files []*File, choice config.Choice) (*Set, error) {
	var configs []*config.Config
	var catalogs []*member
	set, entries, paged := new(Set), map[*config.Entry]*member{}, map[string]*member{}
	for i, f := range files {
		configs = append(configs, f.configs...)
		set.Paths, set.Warnings = append(set.Paths, f.path), append(set.Warnings, f.warnings...)
		for place := range f.lists {
			m := f.member(i, place)
			switch earlier := paged[m.Claimed]; {
			case m.Entry != nil:
				entries[m.Entry] = m
			case earlier != nil && earlier.takesPage(m):
			default:
				catalogs, paged[m.Claimed] = append(catalogs, m), m
			}
		}
		if len(entries)+len(catalogs) > maxServers {
			return nil, inFile(f.name, errTooManyServers)
		}
	}
	chosen := config.Select(configs, choice)
	set.Configs, set.Remarks, set.Warnings = chosen, chosen.Remarks, append(set.Warnings, chosen.Warnings...)
	set.Doubts = slices.Clone(set.Warnings)
	for _, m := range set.followConfigs(entries, catalogs) {
		m.conclude()
		if len(entries) > 0 {
			m.remark("No config in use names this key, so it is loaded last.")
		}
		set.Servers = append(set.Servers, &m.Server)
	}
	for _, e := range chosen.Elsewhere {
		set.Projects = append(set.Projects, e.Table.Project)
	}
	set.Projects = slices.Compact(set.Projects)
	if len(set.Servers) == 0 && len(files) > 0 {
		set.none = whyNone(chosen)
		set.Servers = []*Server{{Claimed: files[0].stem(), Source: files[0].name, Place: -1, State: Missing, Why: set.none.Error()}}
	}
	if len(set.Servers) > 0 && !slices.ContainsFunc(set.Servers, (*Server).mayHaveTools) {
		set.Warnings, set.Doubts = append(set.Warnings, noToolsAtAll), append(set.Doubts, noToolsAtAll)
	}
	if len(set.Servers) > 0 {
		set.Servers[0].Remarks = slices.Concat(set.Servers[0].Remarks, chosen.Remarks, set.Warnings)
	}
	set.numberKeys()
	return set, nil
}

func (f *File) member(index, place int) *member {
	m := &member{toolList: *f.lists[place], file: f, keyGiven: f.given[place] != ""}
	// Tools in a provider's shape are taken for a request, unless someone says which server they are.
	m.Merged = m.Merged || m.providerShaped && m.Claimed == "" && !m.keyGiven
	m.Claimed = cmp.Or(f.given[place], m.Claimed, f.stem())
	m.Source, m.File, m.Place = f.name, index, place
	m.Places = slices.Clone(m.Places)
	for i := range m.Places {
		m.Places[i].File = index
	}
	return m
}

// takesPage adds the tools of a later file with the same key, if this list waits for a page.
func (m *member) takesPage(later *member) bool {
	repeats := len(m.Tools) > 0 && len(later.Tools) > 0 && m.Tools[0].Name == later.Tools[0].Name
	if m.cursor == nil || m.State != Complete || later.State != Complete || later.File == m.File || repeats {
		return false
	}
	m.Tools, m.cursor = append(slices.Clip(m.Tools), later.Tools...), later.cursor
	for _, place := range later.Places {
		place.LaterPage = true
		m.Places = append(m.Places, place)
	}
	m.Breaches, m.Revision = slices.Concat(m.Breaches, later.Breaches), cmp.Or(m.Revision, later.Revision)
	m.remark("%s was read as its next page.", later.Source)
	return true
}

func (m *member) conclude() {
	switch {
	case m.State == Complete && m.cursor != nil && m.seen != nil:
		m.State, m.Why = Incomplete, "the server repeats a nextCursor, so the list never ends and tools may be missing; fix the server's paging"
	case m.State == Complete && m.cursor != nil:
		m.State, m.Why = Incomplete, "the list ends with a nextCursor, so at least one page is missing; save every page"
	case m.State == Complete && len(m.Tools) == 0:
		m.remark("The list is valid, and has no tools.")
	}
	if m.Merged {
		m.remark("Read as a request to a model, whose names a host has already made, so no prefix is added.")
	}
}

// numberKeys gives a repeated key an ordinal that no other server claims.
func (s *Set) numberKeys() {
	claimed, ordinals := map[string]bool{}, map[string]int{}
	for _, server := range s.Servers {
		claimed[server.Claimed] = true
	}
	for _, server := range s.Servers {
		server.Key = server.Claimed
		for ordinals[server.Claimed]++; ordinals[server.Claimed] > 1; ordinals[server.Claimed]++ {
			server.Key = server.Claimed + "-" + strconv.Itoa(ordinals[server.Claimed])
			if !claimed[server.Key] {
				break
			}
		}
	}
}
