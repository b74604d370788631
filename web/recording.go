package web

import (
	"embed"

	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/lab"
)

// forRecordings has the assets that a recording needs. The module carries no others.
//
//go:embed assets/css/1-base.css assets/css/4-*.css
//go:embed assets/js/draw.js assets/js/events.js assets/js/fit.js assets/js/morph.js assets/js/player.js
var forRecordings embed.FS

func recordingAssets() lab.RecordingAssets {
	style, script := joinAssets(forRecordings, "playRecording")
	return lab.RecordingAssets{Style: string(style), Script: string(script)}
}

// Recording is a run as one HTML file that plays and steps with no module and no request.
func Recording(run *sim.Result) []byte { return recordingAssets().File(run, func(float64) {}) }
