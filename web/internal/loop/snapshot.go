package loop

import (
	"encoding/json"
)

// Go cannot catch running out of memory, and Cancel ends an engine too. So each view
// keeps what neither the address nor the storage holds in a snapshot, for the next engine.
type snapshot struct {
	name     string
	state    any
	restored func()
	sent     string
}

// Keep snapshots what state points to, as JSON, after each action. A new engine
// gets it back there, and then calls restored, if that is not nil, to work out the rest.
func (c *Core) Keep(name string, state any, restored func()) {
	c.snapshots = append(c.snapshots, &snapshot{name: name, state: state, restored: restored, sent: Encode(state)})
}

// OnlyLooks says that this action changes no snapshot, so none is taken after it. It is for frequent actions, such as a step.
func (c *Core) OnlyLooks() { c.onlyLooks = true }

func (c *Core) takeSnapshots() {
	if c.onlyLooks {
		return
	}
	c.Out.Snapshots = map[string]string{}
	for _, s := range c.snapshots {
		if now := Encode(s.state); now != s.sent {
			s.sent, c.Out.Snapshots[s.name] = now, now
		}
	}
}

// Restore takes an earlier engine's snapshots from the request's fields.
func (c *Core) Restore(r Request) {
	for _, s := range c.snapshots {
		if text, ok := r.Fields[s.name]; ok {
			Check(json.Unmarshal([]byte(text), s.state))
			s.sent = text
			if s.restored != nil {
				s.restored()
			}
		}
	}
	c.ForgetScreen()
}
