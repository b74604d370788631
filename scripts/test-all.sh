#!/usr/bin/env bash
# Runs the tests that test.sh leaves out: those named TestSlow….
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
prepare_tests
have git || apt_install git || { echo "Install git first." >&2; exit 2; }
find_firefox || skipping "the test in Firefox. Install it (on Debian: sudo apt-get install firefox-esr), or set FIREFOX to its path."
find_webkit || skipping "the test in WebKit. On Debian: sudo apt-get install webkit2gtk-driver xvfb xauth."
find_rsvg || skipping "drawing the figures outside a browser. On Debian: sudo apt-get install librsvg2-bin."

packages=$(test_functions TestSlow | cut -d ' ' -f 1 | uniq)
# shellcheck disable=SC2086 # one word for each package
go test "${test_flags[@]}" -run '^TestSlow' -count=1 $packages
