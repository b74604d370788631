package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/sim"
)

// A server is one server of a fleet.
//
// The SDK speaks the protocol, in every revision that it knows. It does not keep the tools: it would
// sort them, drop keys that it does not know, and refuse the odd schemas that a scenario may be about.
type server struct {
	fleet *fleet
	key   string
	description

	mu      sync.Mutex
	listing sim.Listing
	// listed is set once a client has asked for the tools as they are now.
	listed bool
	// sdks has one server for each name that this one has reported, since the SDK fixes a name. The last takes new clients.
	sdks []*mcp.Server
}

func (s *server) become(listing sim.Listing) {
	s.mu.Lock()
	if s.sdks == nil || listing.Name != s.listing.Name {
		s.sdks = append(s.sdks, s.newSDK(listing.Name))
	}
	s.listing = listing
	s.mu.Unlock()
	if listing.Down {
		s.disconnect()
	}
}

func (s *server) newSDK(name string) *mcp.Server {
	title, _ := s.ServerInfo.Title.(string)
	version, _ := s.ServerInfo.Version.(string)
	sdk := mcp.NewServer(
		&mcp.Implementation{Name: name, Title: title, Version: cmp.Or(version, "1.0.0")},
		&mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}}},
	)
	sdk.AddReceivingMiddleware(s.intercept)
	return sdk
}

// current is nil while the server is down.
func (s *server) current() *mcp.Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listing.Down {
		return nil
	}
	return s.sdks[len(s.sdks)-1]
}

// notify tells the clients that the tools have changed. Adding a tool is the SDK's one way to do so; no client sees it.
func (s *server) notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listed = false
	for _, sdk := range s.sdks {
		sdk.AddTool(&mcp.Tool{Name: "unseen", InputSchema: anyObject}, nil)
	}
}

func (s *server) disconnect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sdk := range s.sdks {
		for session := range sdk.Sessions() {
			go session.Close() // it waits for the calls under way, and one of them may have led here
		}
	}
}

func (s *server) awaitsListing() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.listed && !s.listing.Down
}

func (s *server) intercept(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		switch request := request.(type) {
		case *mcp.CallToolRequest:
			return s.call(request.Params)
		case *mcp.ListToolsRequest:
			s.fleet.listings.wait(ctx, s.key)
			return s.list(ctx, request, next)
		}
		if method == "initialize" || method == "server/discover" {
			s.fleet.greetings.wait(ctx, s.key)
		}
		return next(ctx, method, request)
	}
}

// A page is a result whose definitions go out as they were written.
type page struct {
	*mcp.ListToolsResult
	Tools []json.RawMessage `json:"tools"`
}

func (s *server) list(ctx context.Context, request *mcp.ListToolsRequest, next mcp.MethodHandler) (mcp.Result, error) {
	var cursor string
	if request.Params != nil {
		cursor, request.Params.Cursor = request.Params.Cursor, ""
	}
	result, err := next(ctx, "tools/list", request) // for the fields that each revision asks of a result
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	tools, pageSize := s.listing.Entries, s.listing.PageSize
	s.listed = true
	s.mu.Unlock()
	if s.fleet.onList != nil && cursor == "" {
		defer s.fleet.onList(s)
	}

	start, err := strconv.Atoi(cmp.Or(cursor, "0"))
	if err != nil || start < 0 || start > len(tools) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "invalid cursor"}
	}
	reply := &page{ListToolsResult: result.(*mcp.ListToolsResult), Tools: []json.RawMessage{}}
	tools = tools[start:]
	if pageSize > 0 && len(tools) > pageSize {
		tools, reply.NextCursor = tools[:pageSize], strconv.Itoa(start+pageSize)
	}
	for _, tool := range tools {
		reply.Tools = append(reply.Tools, definition(tool, s.fleet.marked))
	}
	return reply, nil
}

var anyObject = json.RawMessage(`{"type":"object"}`)

// definition adds the input schema that MCP requires, and that a scenario may leave out.
func definition(tool *sim.Entry, marked bool) json.RawMessage {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(tool.Definition, &fields) // the engine has read it
	if fields["inputSchema"] == nil {
		fields["inputSchema"] = anyObject
	}
	if marked {
		fields["description"], _ = json.Marshal(markedDescription(tool))
	}
	data, _ := json.Marshal(fields)
	return data
}

func (s *server) call(params *mcp.CallToolParamsRaw) (mcp.Result, error) {
	s.mu.Lock()
	tools := s.listing.Entries
	s.mu.Unlock()
	i := slices.IndexFunc(tools, func(tool *sim.Entry) bool { return tool.Tool == params.Name })
	if i < 0 {
		if s.fleet.onMiss != nil {
			s.fleet.onMiss(s, params.Name)
		}
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown tool %q", params.Name)}
	}
	s.fleet.onCall(tools[i], params.Arguments)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: tools[i].Reply(params.Arguments)}}}, nil
}
