package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

func newServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the lab and print its URL",
		Example: `  toolmerge serve
  toolmerge serve --addr 127.0.0.1:0`,
		Args: flagsOnly,
	}
	addr := cmd.Flags().String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	base := addBaseURL(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listener, err := listen(*addr)
		if err != nil {
			return err
		}
		defer listener.Close()
		page, err := loadSite(cmd, base)
		if err != nil {
			return err
		}
		handler, err := page.Handler()
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
		failed := make(chan error, 1)
		go func() { failed <- server.Serve(listener) }()

		fmt.Fprintln(cmd.OutOrStdout(), browsable(listener.Addr().(*net.TCPAddr)))
		fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl+C stops the server.")
		select {
		case err := <-failed:
			return err
		case <-ctx.Done():
			return server.Close()
		}
	}
	return cmd
}

func listen(addr string) (net.Listener, error) {
	const windowsAddrInUse = syscall.Errno(10048)
	listener, err := net.Listen("tcp", addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddrInUse):
		return nil, fmt.Errorf("%s is already in use; stop the program that has it, or pick a free port with --addr 127.0.0.1:0 (make run ADDR=127.0.0.1:0)", addr)
	case err != nil:
		return nil, fmt.Errorf("--addr takes HOST:PORT, such as 127.0.0.1:8080: %w", err)
	}
	return listener, nil
}

// browsable names localhost for a server on every interface, whose own address no browser opens.
func browsable(addr *net.TCPAddr) string {
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(addr.Port)) + "/"
}
