package capture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"github.com/toolmerge/toolmerge/internal/scan/config"
	"github.com/toolmerge/toolmerge/internal/text"
)

// basicVariables are what any program needs: where things are, who the user is, and their language. None is a secret.
var basicVariables = strings.Fields(`PATH HOME USER LOGNAME SHELL TERM TMPDIR TZ LANG LANGUAGE LC_ALL LC_CTYPE
	XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR
	SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE NO_PROXY
	APPDATA LOCALAPPDATA HOMEDRIVE HOMEPATH USERNAME USERPROFILE TEMP TMP COMSPEC PATHEXT PROCESSOR_ARCHITECTURE
	PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) SYSTEMDRIVE SYSTEMROOT WINDIR`)

// basicEnvironment has the user's proxy too, unless its address holds a password.
func basicEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		name = strings.ToUpper(name)
		if name == "HTTP_PROXY" || name == "HTTPS_PROXY" {
			return strings.Contains(value, "@")
		}
		return !slices.Contains(basicVariables, name)
	})
}

// forwarded lists the variables that the arguments name, as in docker run -e NAME, and that env does not set.
func forwarded(l *config.Launch) (pairs []config.Pair) {
	for i := 1; i < len(l.Command); i++ {
		name, isJoined := strings.CutPrefix(l.Command[i], "--env=")
		isSet := slices.ContainsFunc(l.Env, func(p config.Pair) bool { return p.Name == name })
		if (isJoined || isEnvFlag(l.Command[i-1])) && variableName.MatchString(name) && !isSet && os.Getenv(name) != "" {
			pairs = append(pairs, config.Pair{Name: name, From: name})
		}
	}
	return pairs
}

const maxFileBytes = 1_000_000

// readFile reads one that a config names. It may be a pipe, as a password manager's is, or a device that never ends.
// Its errors complete "the file …".
func readFile(ctx context.Context, path string) (string, error) {
	var content []byte
	done := make(chan error, 1)
	go func() { // opening a pipe cannot be interrupted, so this may be left behind
		file, err := os.Open(path)
		if err == nil {
			defer file.Close()
			content, err = io.ReadAll(io.LimitReader(file, maxFileBytes+1))
		}
		done <- err
	}()
	var err error
	select {
	case <-ctx.Done():
		return "", errors.New("was not read within --timeout; if it is a pipe, something must write to it")
	case err = <-done:
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("cannot be read: %w", failed.Err) // the path may hold a variable's value
	}
	if len(content) > maxFileBytes {
		return "", errors.New("is over 1 MB")
	}
	return string(text.Decode(content)), err
}

// readEnvFile takes each value as it is written. The library would expand the $ in a password, so each $ is swapped out meanwhile.
func readEnvFile(ctx context.Context, path string) (pairs []config.Pair, _ error) {
	const dollar = "\uE024"
	content, err := readFile(ctx, path)
	if err != nil {
		return nil, err
	}
	// After a comment, the library would skip all the lines that end in CR alone.
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	values, err := godotenv.Unmarshal(strings.ReplaceAll(content, "$", dollar) + "\n")
	if err != nil { // it quotes the file
		return nil, fmt.Errorf("is not NAME=VALUE at line %d", firstBadLine(content))
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, config.Pair{Name: name, Value: strings.ReplaceAll(values[name], dollar, "$")})
	}
	return pairs, nil
}

// firstBadLine is where the first entry starts that no later line completes. A value in quotes may have several.
func firstBadLine(content string) int {
	const mostLinesOfAValue = 200
	lines, start := strings.Split(content, "\n"), 0
	for end := 1; end <= min(len(lines), start+mostLinesOfAValue); end++ {
		if _, err := godotenv.Unmarshal(strings.Join(lines[start:end], "\n") + "\n"); err == nil {
			start = end
		}
	}
	return start + 1
}
