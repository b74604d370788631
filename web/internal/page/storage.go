package page

import (
	"encoding/json"
	"slices"

	"github.com/toolmerge/toolmerge/web/internal/loop"
)

// storage is the one JSON object that the browser keeps between visits. Where it cannot, the values last as long as the page.
type storage struct {
	// all also has the keys of other releases, which are written back as they were.
	all  map[string]json.RawMessage
	keys []storedKey
}

type storedKey struct {
	name  string
	value any
	load  func(json.RawMessage)
}

// Store keeps what value points to under a key of the browser's storage. It is loaded at the start, and
// when another tab saves; then loaded is called, if it is not nil. What is damaged is left at its zero value.
func Store[T any](p *Page, name string, value *T, loaded func()) {
	p.storage.keys = append(p.storage.keys, storedKey{name, value, func(text json.RawMessage) {
		*value = *new(T)
		_ = json.Unmarshal(text, value)
		if loaded != nil {
			loaded()
		}
	}})
}

// load takes the keys in the order in which they were added, so each step of a migration can rely on those before it.
func (p *Page) load(text string) {
	s, rekeyed := &p.storage, false
	s.all = nil
	_ = json.Unmarshal([]byte(text), &s.all)
	for _, key := range s.keys {
		rekeyed = migrate(s.all, key.name, p.Course.Original()) || rekeyed
		key.load(s.all[key.name])
	}
	if rekeyed {
		p.Save()
	}
}

// Save writes every stored value.
func (p *Page) Save() {
	s := &p.storage
	p.StorageFailed = false // until the script says so again
	if s.all == nil {
		s.all = map[string]json.RawMessage{}
	}
	for _, key := range s.keys {
		text := loop.Encode(key.value)
		s.all[key.name] = json.RawMessage(text)
		if slices.Contains(emptyValues, text) {
			delete(s.all, key.name)
		}
	}
	p.Do(loop.Effect{Kind: "store", Value: loop.Encode(s.all)})
}

var emptyValues = []string{"null", "false", `""`, "{}", "[]"}
