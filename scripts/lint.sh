#!/usr/bin/env bash
# Runs every linter, and installs those that are missing.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

golangci_version=v2.15.0
golangci="$PWD/.cache/golangci-lint-$golangci_version/golangci-lint"
[ -x "$golangci" ] ||
  GOBIN=$(dirname "$golangci") go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
have shellcheck || apt_install shellcheck || { echo "Install shellcheck first." >&2; exit 2; }
node_tools || { echo "Install Node.js and npm first." >&2; exit 2; }

echo "Generated templ code"
generated() { find . -name '*_templ.go' -not -path './node_modules/*' -exec cksum {} + | sort; }
before=$(generated)
go tool templ generate -log-level warn
if ! diff <(echo "$before") <(generated); then
  echo "The *_templ.go files above were out of date. They are regenerated now; commit them." >&2
  exit 1
fi

echo "go.mod"
go mod tidy -diff

echo "Go, native"
go vet ./...
"$golangci" run

echo "Go, wasm"
GOOS=js GOARCH=wasm go vet ./wasm ./web/... ./sim ./fixtures
GOOS=js GOARCH=wasm "$golangci" run ./wasm ./web/... ./sim ./fixtures

echo "Shell"
shellcheck -x .ci/run scripts/*.sh

echo "JavaScript and CSS"
node_modules/.bin/biome ci --error-on-warnings
node_modules/.bin/tsc --checkJs
