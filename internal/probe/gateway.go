package probe

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/probe/model"
	"github.com/toolmerge/toolmerge/internal/text"
)

// Gateway is a command that serves MCP on stdio and merges other servers. The probe is its client.
func Gateway(command []string) Target {
	// As hosts do, it starts with initialize: older servers may hang on the greeting of the newest revision.
	return &gateway{command: command, revision: "2025-11-25"}
}

type gateway struct {
	command  userCommand
	revision string // empty for the newest
	// info is what the gateway last called itself.
	info *mcp.Implementation
}

func (g *gateway) String() string { return "the gateway (" + g.command.String() + ")" }

func (g *gateway) host() checks.Host {
	return checks.Host{ID: "gateway", Title: text.Clip(g.info.Name, 80), Version: text.Clip(g.info.Version, 80)}
}

func (g *gateway) start(ctx context.Context, w world) (conversation, error) {
	client, err := g.startProcess(ctx, w)
	if err != nil {
		return nil, err
	}
	err = client.connect(g.revision)
	if err == nil {
		g.info = cmp.Or(client.session.InitializeResult().ServerInfo, &mcp.Implementation{})
		return client, nil
	}
	client.end()
	// A gateway that has never accepted initialize may speak only the newest revision, so try again with that.
	if client.answeredWithError && g.info == nil && g.revision != "" {
		g.revision = ""
		return g.start(ctx, w)
	}
	return nil, err
}

func (g *gateway) startProcess(ctx context.Context, w world) (*gatewayClient, error) {
	cmd, err := g.command.prepare(w)
	if err != nil {
		return nil, err
	}
	client := &gatewayClient{}
	if client.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	// Wait would close a StdoutPipe before the last reply had been read.
	stdout, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writeEnd.Close()
	cmd.Stdout, client.stdout = writeEnd, stdout
	if client.command, err = startCommand(ctx, cmd, w.timeout); err != nil {
		stdout.Close()
		return nil, err
	}
	return client, nil
}

// A gatewayClient is the probe's connection to a started gateway.
type gatewayClient struct {
	*command
	stdin   io.WriteCloser
	stdout  io.ReadCloser
	session *mcp.ClientSession

	answeredWithError bool
}

func (c *gatewayClient) connect(revision string) error {
	messages, to := io.Pipe()
	go c.forwardMessages(to)
	go func() {
		select {
		case <-c.Exited():
			c.Stop(grace) // a child may hold the pipe open
		case <-c.alive.Done():
		}
	}()
	client := mcp.NewClient(&mcp.Implementation{Name: "toolmerge", Version: "1"}, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) {}, // subscribes, which clears the SDK's cache
	})
	transport := &mcp.IOTransport{Reader: messages, Writer: leftOpen{c.stdin}, MaxLineLength: maxOutput}
	return c.ask("answer the greeting", func(ctx context.Context) (err error) {
		c.session, err = client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
		return err
	})
}

// leftOpen keeps the SDK from closing a gateway's input over a bad reply. The gateway would end, and that would hide the cause.
type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }

// forwardMessages passes over log lines on standard output, as hosts do.
func (c *gatewayClient) forwardMessages(to *io.PipeWriter) {
	defer to.Close()
	lines := bufio.NewScanner(c.stdout)
	lines.Buffer(nil, maxOutput)
	for lines.Scan() && c.alive.Err() == nil {
		line := append(slices.Clip(lines.Bytes()), '\n')
		if !isMessage(line) {
			_, _ = c.Write(line)
			continue
		}
		c.count(len(line))
		if _, err := to.Write(line); err != nil {
			return
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		c.abort(errFlood)
	}
}

func isMessage(line []byte) bool {
	var message struct{ JSONRPC string }
	return json.Unmarshal(line, &message) == nil && message.JSONRPC != ""
}

// ask makes one request, and explains its failure. what ends the message "it did not WHAT".
func (c *gatewayClient) ask(what string, request func(context.Context) error) error {
	ctx, cancel := c.await(what)
	defer cancel()
	// Closing the pipes frees a read or write that the SDK waits on.
	keepPipes := context.AfterFunc(ctx, func() {
		c.abort(context.Cause(ctx))
		c.stdin.Close()
		c.stdout.Close()
	})
	defer keepPipes()
	err := request(ctx)
	answer, _ := errors.AsType[*jsonrpc.Error](err)
	c.answeredWithError = answer != nil && !errors.Is(err, mcp.ErrConnectionClosed)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return stopped{context.Cause(ctx), c.said()}
	case c.answeredWithError:
		return refusal{fmt.Sprintf("it gave error %d, and did not %s", answer.Code, what), text.Clip(answer.Message, 1000)}
	case c.exitedWithin(2 * grace):
		return c.ended("it could " + what)
	}
	// The error may quote the gateway, so it goes in said, which is printed but never saved in a report.
	said := strings.TrimSpace(c.said() + "\n(probe: " + text.Clip(err.Error(), 300) + ")")
	return refusal{"it broke off, or sent what is not MCP, and did not " + what, said}
}

func (c *gatewayClient) tools() ([]model.Tool, error) {
	var tools []model.Tool
	err := c.ask("list its tools", func(ctx context.Context) error {
		cursor, seen := "", map[string]bool{}
		for !seen[cursor] {
			seen[cursor] = true
			page, err := c.session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			if err != nil {
				return err
			}
			for _, tool := range page.Tools {
				tools = append(tools, model.Tool{Name: tool.Name, Description: tool.Description})
			}
			if page.NextCursor == "" {
				return nil
			}
			cursor = page.NextCursor
		}
		return errors.New("its pages go round in a circle, since it gave one nextCursor twice")
	})
	return tools, err
}

func (c *gatewayClient) call(call model.Call) (reply string, err error) {
	params := &mcp.CallToolParams{Name: call.Tool.Name}
	if len(call.Arguments) > 0 {
		params.Arguments = call.Arguments
	}
	err = c.ask("answer a call", func(ctx context.Context) error {
		result, err := c.session.CallTool(ctx, params)
		if err != nil {
			return err
		}
		for _, content := range result.Content {
			if words, ok := content.(*mcp.TextContent); ok {
				reply += words.Text
			}
		}
		return nil
	})
	// A call may fail, and the gateway go on.
	if failure, ok := errors.AsType[refusal](err); ok && c.answeredWithError && c.alive.Err() == nil {
		return failure.said, nil
	}
	return reply, err
}

func (c *gatewayClient) end() {
	c.stdin.Close()
	c.stop(grace)
	c.stdout.Close()
	if c.session != nil {
		_ = c.session.Close()
	}
}
