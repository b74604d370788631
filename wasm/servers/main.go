//go:build js && wasm

// Servers is the module of "Your servers", which is fetched when that view is first opened.
package main

import (
	"github.com/toolmerge/toolmerge/wasm/internal/bridge"
	"github.com/toolmerge/toolmerge/web/servers"
)

func main() { bridge.Serve(servers.NewEngine(bridge.Browser{})) }
