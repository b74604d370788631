package probe

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolmerge/toolmerge/internal/probe/launch"
)

// Relay joins a host's standard input and output to a server in the probe's own process, which
// listens at addr. So one process sees every call, and a relay that a host leaves behind ends with the run.
func Relay(addr string, in io.Reader, out io.Writer) error {
	to, err := netip.ParseAddrPort(addr)
	if err != nil || !to.Addr().IsLoopback() {
		return fmt.Errorf("%q is not a port on loopback", addr)
	}
	conn, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(to))
	if err != nil {
		return fmt.Errorf("the probe that this server belongs to has ended: %w", err)
	}
	defer conn.Close()
	go func() {
		_, _ = io.Copy(conn, in)
		_ = conn.CloseWrite()
	}()
	_, _ = io.Copy(out, conn) // however either side leaves, the session is over
	return nil
}

// listen gives each server a port until ctx is done, and returns the servers as a host's config names them.
// A server that can take no more connections calls fail, since its host would wait in vain and get the blame.
func (f *fleet) listen(ctx context.Context, relay []string, fail context.CancelCauseFunc) ([]launch.Server, error) {
	var config []launch.Server
	for _, s := range f.servers {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, fmt.Errorf("starting the servers: %w", err)
		}
		context.AfterFunc(ctx, func() { listener.Close() })
		go s.accept(ctx, listener, fail)
		args := append(slices.Clone(relay[1:]), listener.Addr().String())
		config = append(config, launch.Server{Key: s.key, Command: relay[0], Args: args})
	}
	return config, nil
}

func (s *server) accept(ctx context.Context, listener net.Listener, fail context.CancelCauseFunc) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			fail(fmt.Errorf("the probe's own server %s could not take a connection: %w", s.key, err))
			return
		}
		context.AfterFunc(ctx, func() { conn.Close() })
		go func() {
			defer conn.Close()
			s.serve(ctx, &mcp.IOTransport{Reader: conn, Writer: conn})
		}()
	}
}
