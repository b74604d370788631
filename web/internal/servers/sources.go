package servers

import (
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/web/internal/message"
)

// sources are all that decides a scan.
type sources struct {
	Files []source
	// Options has those that the user changed, as typed.
	Options map[string]string
	Pastes  int
}

type source struct {
	message.File
	// Keys has the keys that the user gave, by the server's place in the file.
	Keys map[string]string
}

func (p sources) size() int {
	total := 0
	for _, f := range p.Files {
		total += f.Size
	}
	return total
}

// options reads the typed options. An empty one has its default.
func (p sources) options() (o scan.Options, settings merge.Settings, err error) {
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
