#!/usr/bin/env bash
# Shows each size and speed beside its budget. docs/development.md explains the figures.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

find_browser || echo "SKIPPED the drawing times: no Chrome or Chromium on PATH or in CHROME."
go test ./internal/e2e -count=1 -v -run TestSizeBudgets -bench Draw -benchtime 1x
go test ./sim ./cmd/toolmerge -p 1 -run '^$' -bench .
