//go:build js && wasm

// Wasm is the bridge between the browser and the page's Go code: one global
// function, toolmerge, that takes JSON text and returns JSON text.
package main

import (
	"github.com/hack-pad/safejs"

	"github.com/toolmerge/toolmerge/web"
)

func main() {
	handle := web.NewHandler()
	bridge, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		// The handler answers anything that is not a request with an error.
		var request string
		if len(args) == 1 {
			request, _ = args[0].String()
		}
		return handle(request)
	})
	if err == nil {
		err = safejs.Global().Set("toolmerge", bridge)
	}
	if err != nil {
		panic(err)
	}
	select {}
}
