#!/usr/bin/env bash
# Runs every test that this machine can, and ends by saying which it could not.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

skipped=""
find_browser ||
  skipped+=$'\nSKIPPED the browser tests: no Chrome or Chromium. Install one (on Debian: sudo apt-get install chromium), or set CHROME to its path.'
find_firefox ||
  skipped+=$'\nSKIPPED the test in Firefox: there is none. Install it (on Debian: sudo apt-get install firefox-esr), or set FIREFOX to its path.'
find_webkit ||
  skipped+=$'\nSKIPPED the test in WebKit: there is none. On Debian: sudo apt-get install webkit2gtk-driver xvfb xauth.'
find_rsvg ||
  skipped+=$'\nSKIPPED drawing the figures outside a browser: rsvg-convert is missing. On Debian: sudo apt-get install librsvg2-bin.'
node_tools ||
  skipped+=$'\nSKIPPED the accessibility check: axe-core is missing. Install Node.js and run npm ci.'
if [ -n "${CI:-}" ] && [ -n "$skipped" ]; then
  echo "CI must have every browser and tool that the tests use:$skipped" >&2
  exit 1
fi
[ -n "${TOOLMERGE_CORPUS:-}" ] ||
  skipped+=$'\nSKIPPED the tests over public files: TOOLMERGE_CORPUS is not set. See docs/development.md.'

# The tests build the product as a release is built. With the same flag here, each package is compiled once.
export GOFLAGS="${GOFLAGS:-} -trimpath"
export TOOLMERGE_PATIENCE=${TOOLMERGE_PATIENCE:-90s}
unset TOOLMERGE_BINARY
# A browser test waits for much of its time, so more of them run at once than there are cores.
parallel=$(($(getconf _NPROCESSORS_ONLN) + 2))

status=0
# The browser tests build the product themselves, so Go's test cache cannot tell when it has changed.
go test -count=1 -timeout 30m -parallel "$parallel" ./... || status=$?
[ -z "$skipped" ] || echo "$skipped"
exit "$status"
