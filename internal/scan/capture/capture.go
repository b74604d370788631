// Package capture asks servers for their tools, and records the replies as they were sent.
// It is the only code that starts or contacts a user's server, so no wasm module may import it.
package capture

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/internal/process"
	"github.com/toolmerge/toolmerge/internal/scan/config"
)

// What one server may send.
const (
	maxBytes = 50_000_000
	maxPages = 10_000
	// maxListings bounds how often a list that changes meanwhile is asked for.
	maxListings = 4
)

// Options are the same for all servers.
type Options struct {
	Timeout time.Duration
	// Project is the folder that --project names, or empty.
	Project string
	// PassEnv names further variables that each server gets.
	PassEnv []string
	// Version is toolmerge's own, which a server is told.
	Version string
}

// A Result is what came of asking one server. No part of it holds a secret of the config.
type Result struct {
	// Messages has the requests and replies as JSON Lines. It is nil if there is an error.
	Messages []byte
	// Masked means that some text of a reply held a secret of the config, which is now ***.
	Masked bool
	// Stderr is the end of what the server wrote there.
	Stderr string
	Err    error
}

// Ask lists one server's tools. When it returns, all that it started has been stopped.
func Ask(ctx context.Context, server config.Server, o Options) Result {
	ctx, cancel := context.WithTimeoutCause(ctx, o.Timeout,
		fmt.Errorf("it did not give its whole list within %v, so it was stopped; if it is just slow, raise --timeout", o.Timeout))
	defer cancel()
	launch, hidden, err := expand(ctx, server, o)
	if err != nil {
		return Result{Err: err}
	}
	var result Result
	for i, way := range waysToReach(launch) {
		s := &session{launch: launch, way: way}
		err := s.run(ctx, o.Version)
		// The first way's error says most, unless a later way gets further.
		if i == 0 || s.greeted || errors.Is(err, errSignIn) {
			result = Result{Err: err, Stderr: hidden.maskText(s.stderr.String())}
		}
		if err == nil {
			result.Messages, result.Masked, result.Err = hidden.maskReplies(s.messages)
		}
		if !s.refused || ctx.Err() != nil {
			break
		}
	}
	return result
}

// A way is a version of the protocol and a kind of transport.
type way struct {
	protocol string // empty for the newest
	sse      bool
}

// waysToReach starts with initialize, as hosts do: some older servers hang or die on the
// server/discover of the newest protocol. The next way is tried only if a server refuses the greeting.
func waysToReach(l *config.Launch) []way {
	const initialize = "2025-11-25"
	switch {
	case l.URL == "":
		return []way{{initialize, false}, {"", false}}
	case l.Transport == "sse":
		return []way{{initialize, true}, {initialize, false}, {"", false}}
	}
	return []way{{initialize, false}, {"", false}, {initialize, true}}
}

// A session is one try at one server.
type session struct {
	launch *config.Launch
	way    way
	recorder
	stderr process.Tail
	// stop ends the session, and its first cause is the one reported.
	stop context.CancelCauseFunc
	// greeted and refused say how the server took the first request.
	greeted, refused bool
}

var errFlood = fmt.Errorf("it sent more than %d MB, so it was stopped", maxBytes/1_000_000)

func (s *session) run(ctx context.Context, version string) error {
	ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	s.flood = func() { s.stop(errFlood) }
	open := s.openHTTP
	if s.launch.URL == "" {
		open = s.startProcess
	}
	link, err := open(ctx)
	if err != nil {
		return err
	}
	defer link.close()
	context.AfterFunc(ctx, link.close) // frees a read or write that the SDK waits on
	self := &mcp.Implementation{Name: "toolmerge", Version: version}
	client := mcp.NewClient(self, &mcp.ClientOptions{Capabilities: capableHost()})
	client.AddSendingMiddleware(dropTools)
	connection, err := client.Connect(ctx, link.transport, &mcp.ClientSessionOptions{ProtocolVersion: s.way.protocol})
	s.greeted = err == nil
	if s.greeted {
		defer connection.Close()
		if err = s.listTools(ctx, connection); err == nil {
			s.finish()
			return nil
		}
	}
	return s.explain(ctx, link, err)
}

// capableHost declares the capabilities that hosts do, since a server may list some tools only to such a client.
// If a server uses them, the SDK returns no roots, and refuses to sample or to ask the user.
//
//nolint:staticcheck // roots and sampling are deprecated, but servers still look for them
func capableHost() *mcp.ClientCapabilities {
	return &mcp.ClientCapabilities{
		RootsV2: &mcp.RootCapabilities{}, Sampling: &mcp.SamplingCapabilities{}, Elicitation: &mcp.ElicitationCapabilities{},
	}
}

// A link is a started process or an HTTP client.
type link struct {
	transport mcp.Transport
	// fault gives the transport's own reason for a failure, if it has one, and whether that is a refusal.
	fault func() (refusal bool, reason error)
	// close may be called more than once.
	close func()
}

// dropTools keeps the SDK from judging the tools, which the recorder has already, and from caching a page.
func dropTools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
			list.Tools, list.TTLMs = nil, 0
		}
		return result, err
	}
}

// A failure is an error in toolmerge's own words. Those of the SDK may quote a URL or a reply.
type failure string

func (f failure) Error() string { return string(f) }

const errSignIn = failure("it needs a sign-in, or it refused the token that the config gives; " +
	"toolmerge cannot sign in, so put a valid token in the entry's headers or env")

func (s *session) explain(ctx context.Context, l link, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if explained, ok := errors.AsType[failure](err); ok {
		return explained
	}
	code, message, answered := s.lastError()
	s.refused = answered && !s.greeted
	if answered && asksForSignIn(code, message) {
		s.refused = false
		return errSignIn
	}
	if !answered {
		if refusal, reason := l.fault(); reason != nil {
			s.refused = refusal && !s.greeted
			return reason
		}
		s.refused = !s.greeted && s.launch.URL != ""
		return failure("what it sent is not MCP, or not a version that toolmerge knows")
	}
	return fmt.Errorf("it answered with error %d", code)
}

func asksForSignIn(code int, message string) bool {
	message = strings.ToLower(message)
	for _, sign := range []string{"unauthori", "authenticat", "sign in", "sign-in", "log in"} {
		if strings.Contains(message, sign) {
			return true
		}
	}
	return code == 401
}
