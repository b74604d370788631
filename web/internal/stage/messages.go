package stage

import (
	"bytes"
	"strconv"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/sim"
	"github.com/toolmerge/toolmerge/web/internal/ui"
)

// An RPCMessage is the JSON-RPC that a step stands for, in MCP's revision 2025-11-25.
type RPCMessage struct{ Caption, JSON string }

// MessagesAt lists what host and server send each other at a step.
func MessagesAt(m Moment) []RPCMessage {
	step := m.Current()
	const version = `{"jsonrpc":"2.0",`
	id, method := `"id":`+strconv.Itoa(step.N)+`,`, `"method":"`+step.Kind.Method()+`"`
	out := func(rest string) RPCMessage {
		return RPCMessage{"Host to " + step.Server, ui.Pretty([]byte(version + rest + "}"))}
	}
	in := func(rest string) RPCMessage {
		return RPCMessage{step.Server + " to host", ui.Pretty([]byte(version + rest + "}"))}
	}

	switch step.Kind {
	case sim.StepNotify:
		return []RPCMessage{in(method)}
	case sim.StepList, sim.StepRefetch:
		listing := m.Listing(step.Server)
		if listing.Down {
			return []RPCMessage{out(id + method)}
		}
		var tools [][]byte
		for _, e := range listing.Entries {
			if !e.Withdrawn { // the server does not send a tool that it has withdrawn
				tools = append(tools, e.Definition)
			}
		}
		return []RPCMessage{out(id + method), in(id + `"result":{"tools":[` + string(bytes.Join(tools, []byte(","))) + `]}`)}
	case sim.StepCall:
		c := m.Call()
		request := func(to *sim.Entry) RPCMessage {
			return out(id + method + `,"params":{"name":` + Quoted(to.Tool) + `,"arguments":` + string(c.Arguments) + `}`)
		}
		switch {
		case c.Reached != nil:
			return []RPCMessage{request(c.Reached), in(id + `"result":` + resultOf(c))}
		case c.Stale != nil && m.Listing(step.Server).Down:
			return []RPCMessage{request(c.Stale)}
		case c.Stale != nil:
			return []RPCMessage{request(c.Stale), in(id + `"error":{"code":-32602,"message":` + Quoted("Unknown tool: "+c.Stale.Tool) + `}`)}
		}
	}
	return nil
}

func resultOf(c *sim.Call) string {
	return `{"content":[{"type":"text","text":` + Quoted(c.Reply) + `}],"isError":false}`
}

// Quoted writes a text as a JSON string.
func Quoted(s string) string { return string(jsondoc.Quote(s)) }
