package probe

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/toolmerge/toolmerge/internal/checks"
	"github.com/toolmerge/toolmerge/internal/probe/launch"
	"github.com/toolmerge/toolmerge/internal/probe/model"
)

// Agent is a command that talks to a model and to MCP servers. The probe plays both.
func Agent(command []string) Target {
	user := userCommand(command)
	return &agent{
		name:  "the agent (" + user.String() + ")",
		about: checks.Host{ID: "agent"},
		prepare: func(w world, modelURL string) (*exec.Cmd, error) {
			return user.prepare(w, agentVariables(modelURL)...)
		},
	}
}

// agentVariables lead an agent to the scripted model. They also replace those of the user's that some libraries would prefer.
func agentVariables(modelURL string) []string {
	variables := model.Variables(modelURL)
	for name, value := range map[string]string{
		"OPENAI_API_BASE":              model.OpenAIBase(modelURL),
		"ANTHROPIC_AUTH_TOKEN":         model.DummyKey,
		"GOOGLE_API_KEY":               model.DummyKey,
		"GOOGLE_GENERATIVE_AI_API_KEY": model.DummyKey,
	} {
		if os.Getenv(name) != "" {
			variables = append(variables, name+"="+value)
		}
	}
	// A proxy could not reach this machine's loopback.
	direct := cmp.Or(os.Getenv("no_proxy"), os.Getenv("NO_PROXY"))
	if direct != "*" {
		direct = strings.TrimPrefix(direct+",127.0.0.1", ",")
	}
	return append(variables, "no_proxy="+direct, "NO_PROXY="+direct)
}

// Host is an agent that toolmerge knows how to start, with an empty home and none of the user's variables.
func Host(in *launch.Installation) Target {
	return &agent{
		name:    in.Title,
		about:   checks.Host{ID: in.ID, Title: in.Title, Version: in.Version},
		prepare: func(w world, modelURL string) (*exec.Cmd, error) { return in.Command(w.dir, w.servers, modelURL) },
	}
}

type agent struct {
	name    string
	about   checks.Host
	prepare func(w world, modelURL string) (*exec.Cmd, error)
}

func (a *agent) String() string { return a.name }

func (a *agent) host() checks.Host { return a.about }

func (a *agent) start(ctx context.Context, w world) (conversation, error) {
	c := &chat{world: w, turns: make(chan turn), over: make(chan struct{})}
	var err error
	if c.model, err = model.Start(c.answer); err != nil {
		return nil, err
	}
	cmd, err := a.prepare(w, c.model.URL)
	if err == nil {
		c.command, err = startCommand(ctx, cmd, w.timeout)
	}
	if err != nil {
		c.model.Close()
		return nil, err
	}
	if err := c.nextTurn("offer the model the servers' tools", "it offered the model any tool"); err != nil {
		c.end()
		return nil, err
	}
	return c, nil
}

// A chat is a started agent's conversation with the scripted model.
type chat struct {
	*command
	world world
	model *model.Server
	turns chan turn
	over  chan struct{}
	// now is the turn that waits for the model's answer.
	now turn
	// passedOver is set if the last request had none of the scenario's tools.
	passedOver atomic.Bool

	// The model's goroutines use these, one at a time.
	calls    int
	lastCall *model.Call
}

type turn struct {
	model.Turn
	answer chan *model.Call
}

// answer hands each turn of the conversation to the script, and waits for its call.
func (c *chat) answer(_ context.Context, t model.Turn) *model.Call {
	// A request with none of the scenario's tools may be the host's own side task, or a conversation that lost them all.
	// Only the host's exit tells which; see nextTurn.
	aside := len(c.world.marks.ours(t.Tools)) == 0
	c.passedOver.Store(aside)
	if aside {
		return nil
	}
	// A request that is sent again gets the same answer, once.
	if repeat := c.lastCall; repeat != nil && len(t.Results) < c.calls && !c.world.arrived() {
		c.lastCall = nil
		return repeat
	}
	next := turn{t, make(chan *model.Call, 1)}
	select {
	case c.turns <- next:
	case <-c.over:
		return nil
	}
	select {
	case c.lastCall = <-next.answer:
		c.calls++
		return c.lastCall
	case <-c.over:
		return nil
	}
}

// nextTurn waits for the agent's next request. Its arguments end the messages "it did not WHAT" and "it ended before BEFORE".
func (c *chat) nextTurn(what, before string) error {
	ctx, cancel := c.await(what)
	defer cancel()
	select {
	case c.now = <-c.turns:
		return nil
	case <-ctx.Done():
		c.abort(context.Cause(ctx))
		return stopped{context.Cause(ctx), c.said()}
	case <-c.Exited():
		c.now = turn{}
		if c.passedOver.Load() && c.cmd.ProcessState.Success() {
			return nil
		}
		return c.ended(before)
	}
}

func (c *chat) tools() ([]model.Tool, error) { return c.now.Tools, nil }

func (c *chat) call(call model.Call) (reply string, err error) {
	c.now.answer <- &call
	err = c.nextTurn("come back to the model after a call", "the model had made all its calls")
	if results := c.now.Results; err == nil && len(results) > 0 {
		reply = results[len(results)-1].Text
	}
	return reply, err
}

func (c *chat) end() {
	const timeToFinish = 2 * time.Second
	close(c.over)
	c.stop(timeToFinish)
	c.model.Close()
}
