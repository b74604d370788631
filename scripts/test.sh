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
node_tools ||
  skipped+=$'\nSKIPPED the accessibility check: axe-core is missing. Install Node.js and run npm ci.'
if [ -n "${CI:-}" ] && [ -n "$skipped" ]; then
  echo "CI must have every browser and tool that the tests use:$skipped" >&2
  exit 1
fi
[ -n "${TOOLMERGE_CORPUS:-}" ] ||
  skipped+=$'\nSKIPPED the tests over public files: TOOLMERGE_CORPUS is not set. See docs/development.md.'

status=0
# The browser tests build the product themselves, so Go's test cache cannot tell when it has changed.
TOOLMERGE_PATIENCE=${TOOLMERGE_PATIENCE:-90s} go test -count=1 -timeout 30m ./... || status=$?
[ -z "$skipped" ] || echo "$skipped"
exit "$status"
