//go:build js && wasm

// Package bridge joins an engine to its Web Worker. It is the only importer of safejs.
package bridge

import "github.com/hack-pad/safejs"

// Serve offers one global function, toolmerge, that takes a request and returns the response, both as text. It never returns.
func Serve(handle func(request string) string) {
	offered := must(safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		// The handler answers anything that is not a request with an error.
		var request string
		if len(args) == 1 {
			request, _ = args[0].String()
		}
		return handle(request)
	}))
	must(0, safejs.Global().Set("toolmerge", offered))
	select {}
}

// Browser calls the functions that web/assets/js/worker.js offers.
type Browser struct{}

func call(name string, argument any) (safejs.Value, error) {
	return must(safejs.Global().Get("toolmergeBrowser")).Call(name, argument)
}

// Read gives the bytes of a held file.
func (Browser) Read(id string) ([]byte, error) {
	array, err := call("read", id)
	if err != nil {
		return nil, err
	}
	data := make([]byte, must(array.Length()))
	_, err = safejs.CopyBytesToGo(data, array)
	return data, err
}

// Hold gives bytes to the script, and returns their id.
func (Browser) Hold(data []byte) string {
	array := must(must(safejs.Global().Get("Uint8Array")).New(len(data)))
	must(safejs.CopyBytesToJS(array, data))
	return must(must(call("hold", array)).String())
}

// Post sends a message to the page at once.
func (Browser) Post(message string) { must(call("post", message)) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
