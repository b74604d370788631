package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// TestMain lets the test's binary start itself, as the program does.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && (os.Args[1] == recordWord || os.Args[1] == relayWord) {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestSlowTheAISDKStillDoesWhatWasRecorded(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("npm is missing")
	}
	if err := exec.Command("unshare", append(isolation(), "ip", "link", "set", "lo", "up")...).Run(); err != nil {
		t.Skip("no network namespace can be made here: ", err)
	}
	data, err := record(t.Context(), "ai-sdk", checksSet)
	if err != nil {
		t.Fatal(err)
	}
	stored := testkit.Must(checks.Read(testkit.Must(os.ReadFile("../../" + recordingPath("ai-sdk", checksSet)))))
	fresh := testkit.Must(checks.Read(data))
	testkit.Equal(t, "host", fresh.Host, stored.Host)
	// A case's title is our own wording, which may change after a recording.
	testkit.Equal(t, "findings", fresh.Checks, stored.Checks, cmpopts.IgnoreFields(checks.Run{}, "Title"))
}
