#!/usr/bin/env bash
# Runs every test but those named TestSlow…, which are left to test-all.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh
prefer_headless_shell
prepare_tests

# Listing with -export compiles each package, so that the two runs below do not both do so.
imports=$(go list -export -f '{{.ImportPath}} {{.Imports}} {{.TestImports}} {{.XTestImports}}' ./... | grep -v '/internal/e2e ')
# Go's test cache cannot see what another program reads, so tests that start one always run.
starts_programs='os/exec|go-internal/testscript|x/tools/go/packages'
cached=$(grep -vE "$starts_programs" <<<"$imports" | cut -d ' ' -f 1)
uncached=$(grep -E "$starts_programs" <<<"$imports" | cut -d ' ' -f 1)

# shellcheck disable=SC2086 # one word for each package
test_the_rest_then_print_input() {
  local status=0
  go test "${test_flags[@]}" -skip '^TestSlow' $cached </dev/null || status=$?
  go test "${test_flags[@]}" -skip '^TestSlow' -count=1 $uncached </dev/null || status=$?
  cat
  return "$status"
}

# The browser tests take the time that the others leave idle, and their output comes last.
# Unlike a background job, both sides of a pipe stop on Ctrl+C.
status=0
nice go test "${test_flags[@]}" -skip '^TestSlow' -count=1 ./internal/e2e 2>&1 | test_the_rest_then_print_input || status=$?
echo "The installs, the other browsers and the other slow tests are in make test-all."
exit "$status"
