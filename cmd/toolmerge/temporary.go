package main

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"
)

// temporary lists the files that Ctrl-C must not leave behind. While it is locked, Ctrl-C waits.
var temporary struct {
	sync.Mutex
	paths []string
}

func createTemporary(path string) (*os.File, error) {
	temporary.Lock()
	defer temporary.Unlock()
	temporary.paths = append(temporary.paths, path)
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// removeTemporary may be called for a file that is gone already.
func removeTemporary(path string) {
	temporary.Lock()
	defer temporary.Unlock()
	os.Remove(path)
	temporary.paths = slices.DeleteFunc(temporary.paths, func(other string) bool { return other == path })
}

// stopSignals leaves out those that the program was started to ignore, as under nohup.
func stopSignals() []os.Signal {
	return append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
}

// tidyOnSignal makes Ctrl-C and its like remove the temporary files before they end the program, until stop is called.
// Meanwhile a closed pipe is an error like any other, so that deferred calls run.
func tidyOnSignal() (stop func()) {
	caught, closedPipe, finished := make(chan os.Signal, 1), make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(caught, stopSignals()...)
	signal.Notify(closedPipe, syscall.SIGPIPE)
	go func() {
		defer close(finished)
		if sig, ok := <-caught; ok {
			temporary.Lock()
			for _, path := range temporary.paths {
				os.Remove(path)
			}
			dieOf(sig)
		}
	}()
	return func() {
		signal.Stop(caught)
		signal.Stop(closedPipe)
		close(caught)
		<-finished
	}
}

// dieOf ends the program by the signal itself where it can. After a plain exit, a shell loop would go on to its next round.
func dieOf(sig os.Signal) {
	signal.Reset(sig)
	if process, err := os.FindProcess(os.Getpid()); err == nil && process.Signal(sig) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(130)
}
