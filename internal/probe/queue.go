package probe

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// queueGap lets a host deal with one server's answer before the next comes.
	queueGap = 100 * time.Millisecond
	// queuePatience ends the queue for a host that asks one server at a time, and so never asks those in front.
	queuePatience = time.Second
)

// A queue makes servers answer in a set order. That shows whether timing picks a winner, which chance might not.
type queue struct {
	keys []string
	// passed has a channel for each key, which closes once that server's answer has had its gap.
	passed []chan struct{}
	// pass closes each of those, and may be called again.
	pass []func()
	// stalled is set if the queue ran out of patience.
	stalled atomic.Bool
}

func newQueue(keys []string) *queue {
	q := &queue{keys: keys}
	for range keys {
		passed := make(chan struct{})
		q.passed = append(q.passed, passed)
		q.pass = append(q.pass, sync.OnceFunc(func() { close(passed) }))
	}
	return q
}

// wait returns when it is the server's turn. A nil queue holds nobody.
func (q *queue) wait(ctx context.Context, key string) {
	if q == nil || !slices.Contains(q.keys, key) {
		return
	}
	place := slices.Index(q.keys, key)
	for _, passed := range q.passed[:place] {
		select {
		case <-passed:
		case <-ctx.Done():
		case <-time.After(queuePatience):
			q.stalled.Store(true)
			for _, pass := range q.pass {
				pass()
			}
		}
	}
	time.AfterFunc(queueGap, q.pass[place])
}
