package view

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/toolmerge/toolmerge/sim"
)

// A message is the JSON-RPC that a step stands for, in MCP's revision 2025-11-25.
type message struct{ caption, json string }

func messagesAt(m Moment) []message {
	step := m.current()
	const version = `{"jsonrpc":"2.0",`
	id, method := `"id":`+itoa(step.N)+`,`, `"method":"`+step.Kind.Method()+`"`
	out := func(rest string) message {
		return message{"Host to " + step.Server, pretty([]byte(version + rest + "}"))}
	}
	in := func(rest string) message {
		return message{step.Server + " to host", pretty([]byte(version + rest + "}"))}
	}

	switch step.Kind {
	case sim.StepNotify:
		return []message{in(method)}
	case sim.StepList, sim.StepRefetch:
		listing := listingOf(offersAt(m), step.Server)
		if listing.Down {
			return []message{out(id + method)}
		}
		var tools [][]byte
		for _, e := range listing.Entries {
			tools = append(tools, e.Definition)
		}
		return []message{out(id + method), in(id + `"result":{"tools":[` + string(bytes.Join(tools, []byte(","))) + `]}`)}
	case sim.StepCall:
		if c := &m.Run.Calls[step.Calls-1]; c.Reached != nil {
			params := `,"params":{"name":` + quoted(c.Reached.Tool) + `,"arguments":` + string(c.Arguments) + `}`
			return []message{out(id + method + params), in(id + `"result":` + resultOf(c))}
		}
	}
	return nil
}

func resultOf(c *sim.Call) string {
	return `{"content":[{"type":"text","text":` + quoted(c.Reply) + `}],"isError":false}`
}

func quoted(s string) string {
	text, _ := jsontext.AppendQuote(nil, s) // bad UTF-8 is replaced, which will do for display
	return string(text)
}
