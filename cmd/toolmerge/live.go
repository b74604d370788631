package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolmerge/toolmerge/internal/probe"
	"github.com/toolmerge/toolmerge/internal/text"
)

func newLive() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "live",
		Short: "Serve a scenario's servers, to try with your own host and model",
		Long: `Serve a scenario's servers over HTTP on loopback. live prints a config to paste
into your host and the requests to type. It shows each call as it arrives, with
the server that got it, and makes the scenario's events happen.

toolmerge calls no model, and the tools do nothing but reply. Choose a port with
--addr, and a pasted config works next time too.`,
		Example: `  toolmerge live
  toolmerge live --set steering=on --addr 127.0.0.1:8090 --out calls.json`,
		Args: flagsOnly,
	}
	cmd.Flags().SortFlags = false
	inputs := addServerInputs(cmd)
	addr := cmd.Flags().String("addr", "127.0.0.1:0", "listen on `HOST:PORT`, which must be on loopback; port 0 picks a free one")
	out := cmd.Flags().String("out", "", "on Ctrl+C, save the calls and events to `FILE`, as JSON")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		sc, in, err := inputs.resolve()
		if err != nil {
			return err
		}
		live, err := probe.NewLive(sc, in, cmd.OutOrStdout())
		if err != nil {
			return err
		}
		if err := liveRecord.check(*out); err != nil {
			return cannotWrite(*out, err)
		}
		listener, err := listenOnLoopback(*addr)
		if err != nil {
			return err
		}
		defer listener.Close()
		base := "http://" + listener.Addr().String()
		ctx, stop := signal.NotifyContext(cmd.Context(), stopSignals()...)
		defer stop()
		if _, err := io.WriteString(cmd.OutOrStdout(), live.Guide(base)); err != nil {
			return err
		}
		// A host keeps a stream open for notifications, so answers have no time limit.
		server := &http.Server{Handler: live, ReadHeaderTimeout: 10 * time.Second}
		context.AfterFunc(ctx, func() { server.Close() })
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		if earlier, _ := readExisting(*out); !live.HasCalls() && *out != "-" && len(earlier) > 0 {
			complain(cmd.ErrOrStderr(), text.SafeLine("no call arrived, so the earlier "+*out+" was kept"))
			return nil
		}
		return saveRecord(cmd, *out, live.Record())
	}
	return cmd
}

// saveRecord writes the record to path. If that fails it prints the record, since a live session cannot be repeated.
func saveRecord(cmd *cobra.Command, path string, record []byte) error {
	var err error
	switch path {
	case "":
	case "-":
		_, err = cmd.OutOrStdout().Write(record)
	default:
		if err = replaceFile(path, record, liveRecord); err != nil {
			_, _ = cmd.OutOrStdout().Write(record)
		}
	}
	return err
}

func listenOnLoopback(addr string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("--addr takes HOST:PORT, such as 127.0.0.1:8090: %w", err)
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if ip, err := netip.ParseAddr(host); err != nil || !ip.IsLoopback() {
		return nil, fmt.Errorf("--addr: %q is not on loopback, and the servers are for this machine alone; use 127.0.0.1", host)
	}
	return listen(net.JoinHostPort(host, port))
}
