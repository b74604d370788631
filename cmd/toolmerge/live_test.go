package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

func TestALiveSessionWithNoCallsKeepsAnEarlierRecord(t *testing.T) {
	const record = `{"format": "toolmerge-live/1", "calls": [{"server": "orders", "tool": "get_order"}]}`
	path := filepath.Join(t.TempDir(), "calls.json")
	testkit.Must(0, os.WriteFile(path, []byte(record), 0o644))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	var said strings.Builder
	cmd := newLive()
	cmd.SetArgs([]string{"--out", path})
	cmd.SetOut(io.Discard)
	cmd.SetErr(&said)
	testkit.Must(0, cmd.ExecuteContext(stopped))
	testkit.Equal(t, "the record", string(testkit.Must(os.ReadFile(path))), record)
	testkit.Equal(t, "it says so", strings.Contains(said.String(), "was kept"), true)
}
