package servers

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/scan"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// settingsFile gives the one that is loaded, or the defaults.
func (v *scanView) settingsFile() *scan.Settings {
	for _, f := range v.sources.Files {
		if s := v.opened[f.ID].settings; s != nil {
			return s
		}
	}
	return &scan.Settings{Options: scan.DefaultOptions()}
}

// typed gives an option as the user set it, or else as the settings file has it.
func (v *scanView) typed(name string) string {
	if value, changed := v.sources.Options[name]; changed {
		return value
	}
	switch s := v.settingsFile(); {
	case name == "project":
		return s.Project
	case name == "ignore":
		return strings.Join(s.Options.Ignore, " ")
	case name == "host" && s.Options.NoHost:
		return scan.NoHostID
	case s.Options.Host == nil:
		return ""
	case name == "host":
		return s.Options.Host.ID
	default:
		return s.Options.Host.Settings[name]
	}
}

// options reads the typed options. An empty one has its default.
func (v *scanView) options() (o scan.Options, settings merge.Settings, err error) {
	o, settings = v.settingsFile().Options, merge.DefaultSettings()
	for _, s := range merge.SettingList {
		if typed := v.typed(s.Name); typed != "" {
			if err := settings.Set(s.Name, typed); err != nil {
				return o, settings, err
			}
		}
	}
	// Text that is not a number becomes a value that Validate refuses, so the message is the same.
	if typed := v.typed("similarity"); typed != "" {
		o.Similarity, _ = strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64)
	}
	if typed := v.typed("budget"); typed != "" {
		if o.Budget, err = strconv.Atoi(strings.ReplaceAll(typed, ",", "")); err != nil {
			o.Budget = -1
		}
	}
	o.Ignore = strings.Fields(v.typed("ignore"))
	o.NoHost = v.typed("host") == scan.NoHostID
	switch id := v.typed("host"); id {
	case "", scan.NoHostID:
		o.Host = nil
	case merge.GenericID:
		o.Host = merge.Generic(settings)
	default:
		if o.Host, err = merge.Find(id); err != nil {
			return o, settings, err
		}
	}
	return o, settings, o.Validate()
}

// set changes an option, unless the value is not valid.
func (v *scanView) set(name, value string) error {
	v.refused = refusal{}
	if v.typed(name) == value {
		return nil
	}
	trial := scanView{sources: v.sources.clone(), opened: v.opened}
	put(&trial.sources.Options, name, value)
	_, _, err := trial.options()
	if err == nil {
		v.change(func(s *sources) { *s = trial.sources })
	}
	return err
}

func (v *scanView) setOption(r loop.Request) {
	if err := v.set(r.Name, strings.TrimSpace(r.Value)); err != nil {
		v.refused = refusal{r.Name, r.Value, err.Error()}
	}
	if r.Name == "host" && r.Value == merge.GenericID {
		v.core.Opened[optionsFold] = true // they describe this host
	}
}

// toggleCode ignores a check, or takes it up again.
func (v *scanView) toggleCode(r loop.Request) {
	codes, told := strings.Fields(v.typed("ignore")), " is ignored."
	if slices.Contains(codes, r.Value) {
		codes, told = slices.DeleteFunc(codes, func(code string) bool { return code == r.Value }), " is checked again."
	} else {
		codes = append(codes, r.Value)
	}
	if err := v.set("ignore", strings.Join(codes, " ")); err != nil {
		v.core.Tell(ui.Bad, r.Value+" cannot be ignored, because your settings file has it under failOn.")
		return
	}
	v.tellEffect(r.Value + told)
}
