package catalog

import (
	"cmp"
	"slices"
	"strconv"
)

// A Set is the servers of some sources, in load order.
type Set struct {
	Servers []*Server
	// Captures has a command for each server that a host config names and no source lists.
	Captures []Capture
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
func Join(files []*File) (*Set, error) {
	var entries, catalogs []*member
	paged := map[string]*member{}
	for i, f := range files {
		for place := range f.lists {
			m := f.member(i, place)
			switch earlier := paged[m.Claimed]; {
			case m.configured:
				entries = append(entries, m)
			case earlier != nil && earlier.takesPage(m):
			default:
				catalogs, paged[m.Claimed] = append(catalogs, m), m
			}
		}
		if len(entries)+len(catalogs) > MaxServers {
			return nil, inFile(f.name, errTooManyServers)
		}
	}
	set := new(Set)
	set.followConfigs(entries, catalogs)
	for _, m := range catalogs {
		m.conclude()
		if m.placed {
			continue
		}
		if len(entries) > 0 {
			m.remark("No config names this key, so it is loaded last.")
		}
		set.Servers = append(set.Servers, &m.Server)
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
	return m
}

// takesPage adds the tools of a later file with the same key, if this list waits for a page.
func (m *member) takesPage(later *member) bool {
	repeats := len(m.Tools) > 0 && len(later.Tools) > 0 && m.Tools[0].Name == later.Tools[0].Name
	if m.cursor == nil || m.State != Complete || later.State != Complete || later.File == m.File || repeats {
		return false
	}
	m.Tools, m.cursor = append(slices.Clip(m.Tools), later.Tools...), later.cursor
	m.remark("%s was read as its next page.", later.Source)
	return true
}

func (m *member) conclude() {
	switch {
	case m.State == Complete && m.cursor != nil:
		m.State, m.Why = Incomplete, "the list ends with a nextCursor, so at least one page is missing; save every page"
	case m.State == Complete && len(m.Tools) == 0:
		m.remark("The list is valid, and has no tools.")
	}
	if m.Merged {
		m.remark("Read as a request to a model, whose names a host has already made, so no prefix is added.")
	}
}

// followConfigs adds a server for each of the configs' entries: its catalog, or else a Missing one.
func (s *Set) followConfigs(entries, catalogs []*member) {
	var keys, configs []string
	first := map[string]*member{}
	for _, e := range entries {
		first[e.Claimed] = cmp.Or(first[e.Claimed], e)
		keys, configs = append(keys, e.Claimed), append(configs, e.Source)
	}
	saveAs := fileNames(keys, configs)
	savedFrom := map[string]string{}
	for key, name := range saveAs {
		savedFrom[name] = key
	}
	waiting := map[string][]*member{}
	for _, m := range catalogs {
		if key := savedFrom[m.Source]; key != "" && !m.keyGiven && len(m.file.lists) == 1 && (first[m.Claimed] == nil || m.Claimed == m.file.stem()) {
			m.Claimed = key
		}
		waiting[m.Claimed] = append(waiting[m.Claimed], m)
	}
	for _, e := range entries {
		key := e.Claimed
		switch {
		case len(waiting[key]) > 0:
			m := waiting[key][0]
			waiting[key], m.placed = waiting[key][1:], true
			m.Remarks = slices.Concat(m.Remarks, e.Remarks)
			s.Servers = append(s.Servers, &m.Server)
		case first[key] == e:
			s.Servers = append(s.Servers, &e.Server)
			s.Captures = append(s.Captures, inspectorCommand(e.file, key, saveAs[key]))
		case first[key].File == e.File:
			e.Why = "the config has this key twice, and a host will start only one of the two; rename or remove one"
			s.Servers = append(s.Servers, &e.Server)
		}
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
			if server.Key = server.Claimed + "-" + strconv.Itoa(ordinals[server.Claimed]); !claimed[server.Key] {
				break
			}
		}
	}
}
