package catalog

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// CaptureExt ends the name of a file that toolmerge capture writes.
const CaptureExt = ".jsonl"

// A Capture is a command for a POSIX shell that saves a server's catalog. It is shown, and never run.
type Capture struct {
	Key, Command string
}

// writeCommands says how to save the catalogs of the missing keys.
func (s *Set) writeCommands(missing []string) {
	const folder, mostNamed = "catalogs", 10
	if missing == nil {
		return
	}
	chosen := s.Configs
	var paths []string
	for _, c := range chosen.Configs {
		if strings.HasPrefix(c.Path, "~/") && (strings.HasPrefix(c.Name, "/") || strings.Index(c.Name, ":") == 1) {
			paths = append(paths, c.Path) // the home folder has the user's name
		} else {
			paths = append(paths, c.Name)
		}
	}
	paths = slices.Compact(paths)
	capture, servers := captureCommand(paths, chosen.Project, folder), ""
	// Unless it is named, capture leaves out a server that may be off.
	isSome := len(missing) < len(chosen.Servers) || slices.ContainsFunc(chosen.Servers, func(s config.Server) bool { return s.MaybeOff })
	for _, key := range missing {
		flag := " --server " + shellWord(key)
		s.Captures = append(s.Captures, Capture{Key: key, Command: capture + flag})
		if isSome && len(missing) <= mostNamed {
			servers += flag
		}
	}
	if servers != "" { // the catalogs that are there already are needed again
		paths = slices.DeleteFunc(slices.Clone(s.Paths), func(path string) bool { return strings.HasPrefix(path, folder+"/") })
	}
	s.Script = []string{capture + servers, ScanCommand(paths, chosen.Project, folder)}
}

func captureCommand(configs []string, project, folder string) string {
	return "toolmerge capture" + shellPaths(configs) + " --out" + shellPaths([]string{folder}) + projectFlag(project)
}

// ScanCommand scans some files, and all that is in a folder.
func ScanCommand(files []string, project, folder string) string {
	folder, pattern := strings.TrimRight(folder, `/\`), "/*"
	if folder == "." { // which has other files too
		pattern += CaptureExt
	}
	return "toolmerge scan" + shellPaths(files) + shellPaths([]string{folder}) + pattern + projectFlag(project)
}

func projectFlag(project string) string {
	if project == "" {
		return ""
	}
	return " --project " + shellWord(project)
}

// shellPaths puts a space before each path.
func shellPaths(paths []string) string {
	var words strings.Builder
	for _, path := range paths {
		if strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		if within, ok := strings.CutPrefix(path, "~/"); ok {
			words.WriteString(" ~/" + shellWord(within))
		} else {
			words.WriteString(" " + shellWord(path))
		}
	}
	return words.String()
}

func shellWord(word string) string {
	needsQuotes := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./", r)
	}
	if word != "" && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// FileNames gives each key of the configs a file: the key and ext, unless that would be in another
// folder, be hidden, look like a flag or KEY=FILE, or overwrite a config or another key's file.
func FileNames(configs []*config.Config, ext string) map[string]string {
	names, taken, ordinals := map[string]string{}, map[string]bool{}, map[string]int{}
	var keys []string
	for _, c := range configs {
		taken[strings.ToLower(config.BaseName(c.Name))] = true
		for _, e := range c.Entries {
			keys = append(keys, e.Key)
		}
	}
	for _, asWritten := range []bool{true, false} {
		for _, key := range keys {
			stem := safeStem(key)
			if names[key] != "" || asWritten && (stem != key || taken[strings.ToLower(key)+ext]) {
				continue
			}
			name := stem + ext
			for folded := strings.ToLower(stem); taken[strings.ToLower(name)]; {
				ordinals[folded]++
				name = stem + "-" + strconv.Itoa(ordinals[folded]+1) + ext
			}
			names[key], taken[strings.ToLower(name)] = name, true
		}
	}
	return names
}

func safeStem(key string) string {
	stem := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|=`, r) {
			return '_'
		}
		return r
	}, key)
	if len(stem) > 200 { // most file systems take 255 bytes
		stem = text.Clip(stem, 50)
	}
	first, _, _ := strings.Cut(strings.ToUpper(stem), ".")
	if slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "COM", "LPT"}, strings.TrimRight(first, "123456789")) {
		return "_" + stem // Windows keeps these names for devices
	}
	if strings.HasPrefix(stem, ".") || strings.HasPrefix(stem, "-") {
		return "_" + stem[1:]
	}
	return stem
}
