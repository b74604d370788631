package main

import (
	"strings"
	"testing"

	"github.com/toolmerge/toolmerge/internal/testkit"
)

// If this fails, run make figure.
func TestTheReadmesFigureIsCurrent(t *testing.T) {
	var svg strings.Builder
	root := newRoot()
	root.SetOut(&svg)
	root.SetArgs([]string{"figure", "--call", "3", "--out", "-"})
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	testkit.Golden(t, "../../docs/wrong-server.svg", svg.String())
}
