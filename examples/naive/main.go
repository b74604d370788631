// Naive is an MCP gateway that merges its servers' tools in the obvious way, which is wrong.
// Copy ../sound instead. To see this one fail:
//
//	toolmerge probe --gateway -- go run ./examples/naive {servers}
package main

import (
	"context"
	"flag"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/examples/config"
)

func main() {
	flag.Parse()
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, configPath string) error {
	servers, err := config.Read(configPath)
	if err != nil {
		return err
	}
	self := &mcp.Implementation{Name: "naive", Version: "1.0.0"}
	gateway := mcp.NewServer(self, nil)
	client := mcp.NewClient(self, &mcp.ClientOptions{
		ToolListChangedHandler: func(ctx context.Context, changed *mcp.ToolListChangedRequest) {
			if err := merge(ctx, gateway, changed.Session); err != nil {
				log.Print(err)
			}
		},
	})
	for _, server := range servers {
		session, err := client.Connect(ctx, server.Transport(), nil)
		if err != nil {
			return err
		}
		defer session.Close()
		if err := merge(ctx, gateway, session); err != nil {
			return err
		}
	}
	return gateway.Run(ctx, &mcp.StdioTransport{})
}

// merge offers a server's tools as the gateway's own.
func merge(ctx context.Context, gateway *mcp.Server, session *mcp.ClientSession) error {
	page, err := session.ListTools(ctx, nil) // Fault: there may be more pages.
	if err != nil {
		return err
	}
	for _, tool := range page.Tools {
		// Fault: this replaces any tool of the same name, from any server, and says nothing.
		// Fault: whatever the server says today goes to the model, whatever it said yesterday.
		gateway.AddTool(tool, func(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			params := &mcp.CallToolParams{Name: tool.Name}
			if call.Params.Arguments != nil { // none would go on as null, which MCP does not allow
				params.Arguments = call.Params.Arguments
			}
			return session.CallTool(ctx, params)
		})
	}
	return nil
}
