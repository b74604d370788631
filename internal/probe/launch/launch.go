// Package launch knows how to start real MCP hosts on a set of servers and a
// scripted model. A host gets an empty home and folder, and none of the user's
// variables, keys or config. Its telemetry and updates are off.
package launch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// A Host is a program or a library that this package can start.
type Host struct {
	// ID is also the id of the host's profile.
	ID, Title string
	// Packages are the host's npm packages, as NAME@VERSION, at the versions that were recorded.
	// The first one's version is the host's.
	Packages []string
	// Program is the name of the host's command. A library has none.
	Program string
	// NeedsScripts is set if the program is put in place by its package's install scripts.
	NeedsScripts bool

	// quiet has the variables that turn telemetry and updates off.
	quiet []string
	// setUp writes the host's config, and gives its arguments.
	setUp func(*session) []string
}

// IDs lists the hosts' ids.
func IDs() []string {
	ids := make([]string, len(hosts))
	for i, h := range hosts {
		ids[i] = h.ID
	}
	return ids
}

// Lookup finds a host by its id.
func Lookup(id string) (*Host, error) {
	for _, h := range hosts {
		if h.ID == id {
			return h, nil
		}
	}
	return nil, text.Unknown("host", id, IDs())
}

// An Installation is a copy of a host on this machine.
type Installation struct {
	*Host
	Version string

	// path is the program, or the node_modules folder that holds the library.
	path string
	// node is Node.js itself, or empty if there is none.
	node string
}

// Find looks for the user's copy of a host, and reads its version. program is the
// host's command, or the folder where a library is installed. If it is empty,
// the command is looked for on PATH, and the library in the current folder.
func Find(ctx context.Context, id, program string) (*Installation, error) {
	host, err := Lookup(id)
	if err != nil {
		return nil, err
	}
	in := &Installation{Host: host, node: findNode(ctx)}
	if host.Program == "" {
		err = in.findLibrary(program)
	} else {
		err = in.findProgram(ctx, program)
	}
	if err != nil {
		return nil, err
	}
	return in, nil
}

// findNode asks Node.js where it is. What PATH has may be a version manager's
// stand-in, which would not work without the user's home.
func findNode(ctx context.Context) string {
	path, err := output(ctx, exec.Command("node", "--print", "process.execPath"))
	if err != nil {
		return ""
	}
	return path
}

func (in *Installation) findProgram(ctx context.Context, program string) error {
	path, err := exec.LookPath(cmp.Or(program, in.Program))
	if err != nil && program == "" {
		return fmt.Errorf("%s is not on PATH; install %s, or name its program with --program", in.Program, in.Title)
	}
	if err != nil {
		return fmt.Errorf("--program must name the program of %s: %w", in.Title, err)
	}
	if in.path, err = filepath.Abs(path); err != nil {
		return err
	}

	dir, err := os.MkdirTemp("", "toolmerge-version-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := newSession(in, dir)
	if s.err != nil {
		return s.err
	}
	printed, err := output(ctx, s.command(in.path, "--version"))
	if err != nil {
		return fmt.Errorf("%s --version: %w", in.path, err)
	}
	in.Version = versionPattern.FindString(printed)
	if in.Version == "" {
		return fmt.Errorf("%s --version printed no version, but %q; is it %s?", in.path, text.Clip(printed, 80), in.Title)
	}
	return nil
}

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+(-[0-9A-Za-z]+(\.[0-9A-Za-z]+)*)?`)

func (in *Installation) findLibrary(folder string) error {
	if in.node == "" {
		return fmt.Errorf("%s needs Node.js, and node is not on PATH", in.Title)
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	name := packageName(in.Packages[0])
	// Node.js looks in each folder above too, and workspaces rely on that.
	for dir := folder; ; dir = filepath.Dir(dir) {
		in.path = filepath.Join(dir, "node_modules")
		manifest := filepath.Join(in.path, name, "package.json")
		if data, err := os.ReadFile(manifest); err == nil {
			var pkg struct {
				Version string `json:"version"`
			}
			if err := json.Unmarshal(data, &pkg); err != nil {
				return fmt.Errorf("%s: %w", manifest, err)
			}
			in.Version = pkg.Version
			return nil
		}
		if dir == filepath.Dir(dir) {
			return fmt.Errorf("the package %s is not installed in %s; name your project's folder with --program, or run: npm install %s",
				name, folder, strings.Join(in.Packages, " "))
		}
	}
}

// packageName drops the version from NAME@VERSION.
func packageName(pinned string) string { return pinned[:strings.LastIndexByte(pinned, '@')] }

// Command sets the host up in dir, an empty folder that the caller removes. The
// command has one conversation with the model at modelURL, and exits. It has not been started.
func (in *Installation) Command(dir string, servers []Server, modelURL string) (*exec.Cmd, error) {
	s := newSession(in, dir)
	s.servers, s.modelURL = servers, modelURL
	args := in.setUp(s)
	if s.err != nil {
		return nil, fmt.Errorf("setting up %s: %w", in.Title, s.err)
	}
	if in.Program == "" {
		return s.command(in.node, args...), nil
	}
	return s.command(in.path, args...), nil
}
