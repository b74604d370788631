ADDR ?= 127.0.0.1:8080
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)
FLAGS := -trimpath -ldflags='-s -w -X main.version=$(VERSION)'

.PHONY: run build install module test lint bench generate golden screenshot

run: build
	@bin/toolmerge serve --addr $(ADDR)

build: module
	go build $(FLAGS) -o bin/ ./cmd/toolmerge

install: module
	go install $(FLAGS) ./cmd/toolmerge

module:
	go run ./scripts/buildwasm

test:
	@scripts/test.sh

lint:
	@scripts/lint.sh

bench:
	@scripts/bench.sh

generate:
	go tool templ fmt web internal
	go tool templ generate

golden:
	UPDATE_GOLDEN=1 go test ./sim ./cmd/toolmerge

screenshot:
	SCREENSHOT=$(CURDIR)/docs/lab.png go test ./internal/e2e -count=1 -run TestScreenshot
