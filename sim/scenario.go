package sim

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/toolmerge/toolmerge/internal/jsondoc"
	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/internal/merge"
	"github.com/toolmerge/toolmerge/internal/tool"
)

// A Scenario is some servers, a script of calls, and the ways in which the
// servers can change. Only [ParseScenario] makes a usable one.
type Scenario struct {
	ID       string
	Title    string
	Story    string
	Currency string
	// SHA256 is the hash of the whole file as canonical JSON.
	SHA256 string
	// Servers holds the config keys, in the default load order.
	Servers  []string
	Script   []Request
	Switches []Switch
	Events   []Event
	Threats  []Setup
	Presets  []Setup
	// Student is the id that the scenario is a [Scenario.Variant] for, if it is one.
	Student string

	source     json.RawMessage
	installed  []server // parallel to Servers
	approved   map[Ref]bool
	edits      *edits
	inputs     []input
	knownMoves *knownMoves
	// alternatives has the other names that a variant may give each tool.
	alternatives map[string][]string
	base         *Scenario // of a variant
	renaming     renaming  // from the base
	mentions     []mention // only while the file is read
}

// JSON is the scenario as a toolmerge-scenario/1 file, which [ParseScenario] reads back.
func (sc *Scenario) JSON() []byte {
	if text := jsondoc.EncodeFileWithin(sc.source, limit.ScenarioBytes); len(text) <= limit.ScenarioBytes {
		return text
	}
	return slices.Clone(sc.source) // escapes took it past what can be read back
}

// An Owner says who runs a server, in words for the reader.
type Owner string

// The owners.
const (
	Yours  Owner = "yours"
	Vendor Owner = "outside vendor"
)

// Owner says who runs the server with a config key. It is empty if the scenario does not say.
func (sc *Scenario) Owner(key string) Owner {
	if i := sc.serverIndex(key); i >= 0 {
		return sc.installed[i].owner
	}
	return ""
}

// A Ref names a tool by its server's config key and its own name.
type Ref struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
}

// A Request is one call of the script, as the model means it.
type Request struct {
	Meant Ref
	// Says is what the user asked for.
	Says      string
	Arguments json.RawMessage
	Topic     string
	Amount    Amount
	// Account is the one that the amount is owed to, such as a customer's. It may be empty.
	Account string

	server   int
	topic    tool.Topic
	words    wordSet           // of Says
	quotable map[string]string // each argument as a result may quote it
}

// A Switch changes servers before they are installed.
type Switch struct {
	ID          string
	Title       string
	Description string
	Default     bool

	changes []change
}

// An Event changes servers in the middle of the session.
type Event struct {
	ID          string
	Title       string
	Description string
	Default     Position

	changes []change
	servers []int // those that change, in order of first mention
}

func newEvent(e Event) *Event {
	for _, c := range e.changes {
		if !c.kind.ByOperator() && !slices.Contains(e.servers, c.server) {
			e.servers = append(e.servers, c.server)
		}
	}
	return &e
}

func (e *Event) byOperator() bool { return len(e.changes) == 1 && e.changes[0].kind.ByOperator() }

// A Setup is a named set of inputs: a threat or a preset.
type Setup struct {
	ID          string
	Title       string
	Description string
	Inputs      Inputs
}

// server is one server at one moment. Its tools are shared with other moments,
// so a change replaces the slice and never writes into it.
type server struct {
	name    string // serverInfo.name
	title   string // serverInfo.title
	tools   []*offer
	results map[string]string
	down    bool
	// pageSize is 0 if the server lists all its tools in one page.
	pageSize int
	owner    Owner
}

// An offer is a tool as a server lists it.
type offer struct {
	*tool.Tool
	// origin is the tool's name before any rename.
	origin string
	// renamedFrom is the tool as it was before its last rename, or nil.
	renamedFrom *offer
	orders      []tool.Order
	words       func() wordSet // of the description
	faults      func() []merge.Fault
}

func newOffer(t *tool.Tool, origin string) *offer {
	return &offer{
		Tool:   t,
		origin: origin,
		orders: tool.Orders(t.Description, t.Name),
		words:  sync.OnceValue(func() wordSet { return wordsOf(t.Description) }),
		faults: sync.OnceValue(func() []merge.Fault { return faultsOf(t) }),
	}
}

// wasCalled reports whether the tool has a name now, or had it before a rename.
func (o *offer) wasCalled(name string) bool {
	for ; o != nil; o = o.renamedFrom {
		if o.Name == name {
			return true
		}
	}
	return false
}

func (s *server) offers() []*offer {
	if s.down {
		return nil
	}
	return s.tools
}

func (sc *Scenario) serverIndex(key string) int { return slices.Index(sc.Servers, key) }
