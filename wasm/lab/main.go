//go:build js && wasm

// Lab is the page's main module.
package main

import (
	"github.com/toolmerge/toolmerge/wasm/internal/bridge"
	"github.com/toolmerge/toolmerge/web"
)

func main() { bridge.Serve(web.NewEngine(bridge.Browser{})) }
