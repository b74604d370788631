ADDR ?= 127.0.0.1:8080
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
FLAGS := -trimpath -ldflags='-s -w -X main.version=$(VERSION)'

.PHONY: run build install dist module test test-all lint fuzz bench generate golden figure hosts

run: build
	@bin/toolmerge serve --addr $(ADDR)

build: module
	go build $(FLAGS) -o bin/ ./cmd/toolmerge

install: module
	go install $(FLAGS) ./cmd/toolmerge

dist: module
	go run -trimpath ./scripts/build dist $(VERSION) $(PLATFORMS)

module:
	go run -trimpath ./scripts/build page

test:
	@scripts/test.sh

test-all:
	@scripts/test-all.sh

lint:
	@scripts/lint.sh

fuzz:
	@scripts/fuzz.sh

bench:
	@scripts/bench.sh

generate:
	go tool templ fmt web internal
	go tool templ generate

golden:
	UPDATE_GOLDEN=1 go test $$(grep -rlE --include '*_test.go' 'testkit\.(Golden|Generated|Updating)' . | xargs -n 1 dirname | sort -u)

figure:
	go run ./cmd/toolmerge figure --call 3 --out docs/wrong-server.svg

# HOSTS names some of them, as in: make hosts HOSTS=codex
hosts:
	go run ./scripts/hosts $(HOSTS)
