package author

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"io"
	"slices"

	"github.com/toolmerge/toolmerge/internal/limit"
	"github.com/toolmerge/toolmerge/web/internal/loop"
	"github.com/toolmerge/toolmerge/web/internal/page"
)

// A browser stores about five million characters for a page, and refuses all of a save that goes past that.
const (
	// mostPlain is the size of the largest text that is stored as it is. A larger one is compressed.
	mostPlain = 300_000
	// mostPacked is the room for a shelf's compressed drafts. Base64 adds a third.
	mostPacked = 2_000_000
)

// stored is a shelf as the browser has it.
type stored struct {
	plain []draft
	// packed has the compressed drafts. It has a storage key of its own, which the pages of earlier releases leave alone.
	packed [][]byte
	// packs saves compressing a draft that has not changed.
	packs map[draft][]byte
	// loaded is what the browser last gave.
	loaded []draft
	// leftOut has the ids of the drafts that are private, or for which there is no room.
	leftOut []int
	// held is the id under which the script holds this shelf's [unstored], for the engine that takes over after a crash.
	held string
}

func (s *shelf) store(p *page.Page, key string, changed func()) {
	s.page, s.changed, s.stored.packs = p, changed, map[draft][]byte{}
	page.Store(p, key+"Packed", &s.stored.packed, nil)
	page.Store(p, key, &s.stored.plain, s.loaded)
	p.Keep(key, &s.stored.held, s.restored)
	p.AskBeforeLeaving(func() bool { return slices.ContainsFunc(s.drafts, s.isUnkept) })
}

// isUnkept reports whether a reload would lose a draft, or its latest edits.
func (s *shelf) isUnkept(d draft) bool {
	return slices.Contains(s.stored.leftOut, d.ID) || s.page.StorageFailed && !slices.Contains(s.stored.loaded, d)
}

// pack puts the drafts where the page's next save finds them.
func (s *shelf) pack() {
	st, packs, room := &s.stored, map[draft][]byte{}, mostPacked
	st.plain, st.packed, st.leftOut = nil, nil, nil
	for _, d := range s.drafts {
		if d.Private {
			st.leftOut = append(st.leftOut, d.ID)
			continue
		}
		if len(d.Text) <= mostPlain && len(d.LastGood) <= mostPlain {
			st.plain = append(st.plain, d)
			continue
		}
		packs[d] = st.packs[d]
		if packs[d] == nil {
			packs[d] = compress(d)
		}
	}
	// The oldest drafts get room first, so that a new one never pushes them out of the storage.
	for _, d := range slices.Backward(s.drafts) {
		if data := packs[d]; len(data) > room {
			st.leftOut = append(st.leftOut, d.ID)
		} else if data != nil {
			st.packed, room = slices.Insert(st.packed, 0, data), room-len(data)
		}
	}
	st.packs = packs
	s.hold()
}

func compress(d draft) []byte {
	var b bytes.Buffer
	w := loop.Must(flate.NewWriter(&b, flate.BestSpeed))
	loop.Must(io.WriteString(w, loop.Encode(d)))
	loop.Check(w.Close())
	return b.Bytes()
}

func (st *stored) unpack(data []byte) (d draft, err error) {
	for d, known := range st.packs {
		if bytes.Equal(known, data) {
			return d, nil
		}
	}
	text, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), limit.RunBytes)) // what is cut short is not JSON
	err = json.Unmarshal(text, &d)
	return d, err
}

// loaded runs at the start, and whenever another tab saves. The editor then shows that tab's version of the open draft.
func (s *shelf) loaded() {
	st, before := &s.stored, s.drafts
	unkept := slices.DeleteFunc(slices.Clone(before), func(d draft) bool { return !s.isUnkept(d) })
	s.drafts = slices.Clone(st.plain)
	for _, data := range st.packed {
		if d, err := st.unpack(data); err == nil {
			st.packs[d] = data
			s.insert(d, len(s.drafts))
		}
	}
	earlier := st.loaded
	st.loaded = slices.Clone(s.drafts)
	for _, d := range slices.Backward(unkept) {
		// This tab's version takes the place of the one that it was made from, but not of another tab's work.
		s.drafts = slices.DeleteFunc(s.drafts, func(other draft) bool { return other.ID == d.ID && slices.Contains(earlier, other) })
		kept := s.insert(d, 0)
		if d == s.open {
			s.open = kept
		}
	}
	s.pack()
	s.changed()
	s.showOthersEdits(before)
}

// insert gives a draft another id if its own is taken, and returns it.
func (s *shelf) insert(d draft, at int) draft {
	if slices.Contains(s.drafts, d) {
		return d
	}
	if _, taken := s.withID(d.ID); taken {
		d.ID = s.nextID()
	}
	s.drafts = slices.Insert(s.drafts, at, d)
	return d
}

func (s *shelf) showOthersEdits(before []draft) {
	for _, was := range before {
		if now, found := s.withID(was.ID); found && now.Key != was.Key && s.moved != nil {
			s.moved(was, now)
		}
	}
	switch now, found := s.withID(s.open.ID); {
	case !found:
		s.open.ID = 0 // it was discarded there, and an edit here keeps it again
	case now != s.open:
		s.page.Notices = nil // an Undo would take the other tab's edits back too
		s.load(now)
	}
}

// unstored is what a new engine needs besides the storage.
type unstored struct {
	Open    draft
	LeftOut []draft
}

// hold hands what is [unstored] to the script. A snapshot would encode those large texts again after every action.
func (s *shelf) hold() {
	leftOut := slices.DeleteFunc(slices.Clone(s.drafts), func(d draft) bool { return !slices.Contains(s.stored.leftOut, d.ID) })
	s.stored.held = s.page.Browser.Hold([]byte(loop.Encode(unstored{s.open, leftOut})))
}

func (s *shelf) restored() {
	u := loop.Decode[unstored](string(loop.Must(s.page.Browser.Read(s.stored.held))))
	for _, d := range slices.Backward(u.LeftOut) {
		s.insert(d, 0)
	}
	s.pack()
	s.changed()
	if u.Open.Text != "" {
		s.load(u.Open)
	}
}
