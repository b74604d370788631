package page

import "github.com/toolmerge/toolmerge/sim"

// A borrowed signature came with a file that was opened. Own is the one that it stands in for.
type borrowed struct{ FromFile, Own sim.Signature }

// SignAs has exports keep the name and note of a file that was opened, until Reset. The user's own stay if it has none.
func (p *Page) SignAs(file sim.Signature) {
	p.borrowed.giveBack(&p.Signature)
	if file != (sim.Signature{}) {
		p.borrowed, p.Signature = borrowed{file, p.Signature}, file
	}
}

// giveBack restores the user's own name and note, unless they have typed others since.
func (b *borrowed) giveBack(now *sim.Signature) {
	if now.Name == b.FromFile.Name {
		now.Name = b.Own.Name
	}
	if now.Note == b.FromFile.Note {
		now.Note = b.Own.Note
	}
	*b = borrowed{}
}
