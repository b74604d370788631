package e2e

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"

	"github.com/toolmerge/toolmerge/internal/site/wasmbuild"
	"github.com/toolmerge/toolmerge/internal/testkit"
)

// browser is the Chromium that all tests share, or nil if there is none.
var browser = sync.OnceValue(func() *rod.Browser {
	usual, _ := launcher.LookPath()
	program := cmp.Or(os.Getenv("CHROME"), usual)
	if program == "" {
		return nil
	}
	l := launcher.New().Bin(testkit.Must(exec.LookPath(program))).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		// Drawing each frame of an animation costs more than the test. A tab can ask for motion with prefer.
		Set("force-prefers-reduced-motion").
		// Even with no screen, each window would load its address bar's pop-ups as two more web pages.
		Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup").
		UserDataDir(filepath.Join(scratch, "profile"))
	if flag.Lookup("test.bench").Value.String() == "" {
		forShortVisits(l)
	}
	b := rod.New().ControlURL(l.MustLaunch()).NoDefaultDevice().MustConnect()
	atExit = append(atExit, func() { _ = b.Close(); l.Cleanup() })
	return b
})

// forShortVisits turns off work that pays only in a long visit, since a test's lasts a few seconds.
// Benchmarks get the browser as people have it.
func forShortVisits(l *launcher.Launcher) {
	// Only the very busiest functions are optimised, and a function is checked when it is first called.
	l.Set("js-flags", "--wasm-tiering-budget=1000000000 --wasm-lazy-validation")
	// No process is started in case another site is opened.
	l.Append("disable-features", "SpareRendererForSitePerProcess")
	// A module crosses one process fewer on its way to the page.
	l.Append("enable-features", "NetworkServiceInProcess2")
}

// The other tests check only the functions that they call, and a person's browser checks them all.
func TestEveryFunctionOfBothModulesIsValid(t *testing.T) {
	p := visit(t, laptop, "")
	const emptyFunctionWithAResult = "[0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 10, 4, 1, 2, 0, 11]"
	testkit.Equal(t, "a faulty module", p.js("WebAssembly.validate(new Uint8Array("+emptyFunctionWithAResult+"))"), "false")
	for _, module := range []string{wasmbuild.Module, wasmbuild.ServersModule} {
		bytes := `await (await fetch("` + strings.TrimSuffix(module, ".gz") + `")).arrayBuffer()`
		testkit.Equal(t, module, p.js("WebAssembly.validate("+bytes+")"), "true")
	}
}
