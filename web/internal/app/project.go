package app

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
)

// A project is all that decides a scan. It goes whole to the worker with every
// job, so a new worker can take over from a dead one.
type project struct {
	Files []heldFile
	// Options has those that the user changed, as typed.
	Options map[string]string
}

// A heldFile is a file whose bytes the shell holds under its ID, or one of the example's, whose ID is its path.
type heldFile struct {
	ID, Name string
	Size     int
	Example  bool
	// Keys has the keys that the user gave, by the server's place in the file.
	Keys map[string]string
}

func (p project) clone() project { return project{slices.Clone(p.Files), p.Options} }

func (p project) has(id string) bool {
	return slices.ContainsFunc(p.Files, func(f heldFile) bool { return f.ID == id })
}

func (p project) size() int {
	total := 0
	for _, f := range p.Files {
		total += f.Size
	}
	return total
}

// options reads the typed options. An empty one has its default.
func (p project) options() (o scan.Options, settings merge.Settings, err error) {
	o, settings = scan.DefaultOptions(), merge.DefaultSettings()
	for _, s := range merge.SettingList {
		if typed := p.Options[s.Name]; typed != "" {
			if err := settings.Set(s.Name, typed); err != nil {
				return o, settings, err
			}
		}
	}
	// What is no number becomes one that Validate refuses, in its own words.
	if typed := p.Options["similarity"]; typed != "" {
		o.Similarity, _ = strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64)
	}
	if typed := p.Options["budget"]; typed != "" {
		if o.Budget, err = strconv.Atoi(strings.ReplaceAll(typed, ",", "")); err != nil {
			o.Budget = -1
		}
	}
	switch id := p.Options["host"]; id {
	case "":
	case merge.GenericID:
		o.Host = merge.Generic(settings)
	default:
		if o.Host, err = merge.Find(id); err != nil {
			return o, settings, err
		}
	}
	return o, settings, o.Validate()
}
