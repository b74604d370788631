package probe

import (
	"context"
	"errors"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"

	"github.com/toolmerge/toolmerge/examples/config"
)

// A faultyHost joins KEY__TOOL and lets the last tool win. Its habits, given as words, change that.
type faultyHost struct {
	habits []string

	mu       sync.Mutex
	order    []string // of the keys, as their tools are registered
	sessions map[string]*mcp.ClientSession
	lists    map[string][]*mcp.Tool
}

func (h *faultyHost) has(habit string) bool { return slices.Contains(h.habits, habit) }

// startFaultyHost connects to all servers at once, as most real hosts do.
func startFaultyHost(ctx context.Context, habits []string) (*faultyHost, error) {
	servers, err := config.Read("")
	if err != nil {
		return nil, err
	}
	h := &faultyHost{habits: habits, sessions: map[string]*mcp.ClientSession{}, lists: map[string][]*mcp.Tool{}}
	var all errgroup.Group
	for _, server := range servers {
		if !h.has("races") {
			h.order = append(h.order, server.Key)
		}
		all.Go(func() error { return h.connect(ctx, server) })
	}
	if h.has("loads-late") {
		return h, nil
	}
	if err := all.Wait(); err != nil {
		return nil, err
	}
	_, err = h.table()
	return h, err
}

func (h *faultyHost) connect(ctx context.Context, server config.Server) error {
	client := mcp.NewClient(&mcp.Implementation{Name: "faulty"}, &mcp.ClientOptions{
		ToolListChangedHandler: func(ctx context.Context, r *mcp.ToolListChangedRequest) {
			if !h.has("ignores-changes") {
				_ = h.list(ctx, server.Key, r.Session)
			}
		},
	})
	session, err := client.Connect(ctx, server.Transport(), &mcp.ClientSessionOptions{ProtocolVersion: "2025-06-18"})
	if err != nil {
		return err
	}
	return h.list(ctx, server.Key, session)
}

func (h *faultyHost) list(ctx context.Context, key string, session *mcp.ClientSession) error {
	var tools []*mcp.Tool
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		tools = append(tools, tool)
		if h.has("reads-one-tool") {
			break
		}
	}
	if h.has("merges-slowly") {
		time.Sleep(2 * settleTime)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Contains(h.order, key) {
		h.order = append(h.order, key)
	}
	if h.has("discards-new-lists") && h.lists[key] != nil {
		return nil
	}
	for i, tool := range tools {
		if old := slices.IndexFunc(h.lists[key], func(t *mcp.Tool) bool { return t.Name == tool.Name }); old >= 0 && h.has("keeps-definitions") {
			tools[i] = h.lists[key][old]
		}
	}
	h.sessions[key], h.lists[key] = session, tools
	return nil
}

func (h *faultyHost) name(key, tool string) string {
	name := key + "__" + tool
	switch {
	case h.has("bare"):
		return tool
	case h.has("trusts-server-info"):
		return h.sessions[key].InitializeResult().ServerInfo.Name + "__" + tool
	case h.has("replaces"):
		return regexp.MustCompile(`[^\w-]`).ReplaceAllString(name, "_")
	case h.has("cuts-end") && len(name) > 64:
		return name[:64]
	case h.has("cuts-middle") && len(name) > 63:
		return name[:30] + "___" + name[len(name)-30:]
	}
	return name
}

// A faultyRoute is a tool under the host's name for it.
type faultyRoute struct {
	mcp.Tool
	own     string
	session *mcp.ClientSession
}

func (h *faultyHost) table() ([]faultyRoute, error) {
	if h.has("lists-each-turn") {
		for _, key := range h.order {
			_ = h.list(context.Background(), key, h.sessions[key])
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	var table []faultyRoute
	for _, key := range h.order {
		for _, tool := range h.lists[key] {
			r := faultyRoute{*tool, tool.Name, h.sessions[key]}
			r.Name = h.name(key, tool.Name)
			if h.has("drops-descriptions") {
				r.Description = ""
			}
			switch taken := slices.IndexFunc(table, func(old faultyRoute) bool { return old.Name == r.Name }); {
			case taken < 0, h.has("keeps-both"):
				table = append(table, r)
			case h.has("refuses"):
				return nil, errors.New("duplicate tool " + r.Name)
			case h.has("hangs-on-a-duplicate"):
				time.Sleep(time.Minute)
			default:
				table[taken] = r
			}
		}
	}
	return table, nil
}

// call sends a call to the first tool of that name.
func (h *faultyHost) call(ctx context.Context, name string) (*mcp.CallToolResult, error) {
	table, err := h.table()
	if err != nil {
		log.Fatal(err)
	}
	if h.has("wants-approval") {
		return nil, errors.New("nobody approved this call")
	}
	i := slices.IndexFunc(table, func(r faultyRoute) bool { return r.Name == name })
	if i < 0 || h.has("splits-names") && strings.Count(name, "__") > 1 {
		return nil, errors.New("no such tool")
	}
	return table[i].session.CallTool(ctx, &mcp.CallToolParams{Name: table[i].own})
}

func runGateway(habits []string) error {
	ctx := context.Background()
	h, err := startFaultyHost(ctx, habits)
	if err != nil {
		return err
	}
	options := &mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}}
	if h.has("newest-only") {
		options.SupportedProtocolVersions = []string{sessionless}
	}
	gateway := mcp.NewServer(&mcp.Implementation{Name: "faulty", Version: "0.1"}, options)
	gateway.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			switch {
			case method == "initialize" && h.has("newest-only"):
				return nil, errors.New("initialize is no more")
			case method == "tools/call":
				return h.call(ctx, request.(*mcp.CallToolRequest).Params.Name)
			case method == "tools/list":
				table, err := h.table()
				list := &mcp.ListToolsResult{Tools: []*mcp.Tool{}}
				for _, r := range table {
					list.Tools = append(list.Tools, &r.Tool)
				}
				return list, err
			}
			return next(ctx, method, request)
		}
	})
	if h.has("logs") {
		log.New(os.Stdout, "", 0).Print("Listening.\n{\"level\": \"debug\", \"sent\": {\"jsonrpc\": \"2.0\"}}")
	}
	return gateway.Run(ctx, &mcp.StdioTransport{})
}
