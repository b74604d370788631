package wasmbuild

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// So that a goroutine can stop and go on again, Go compiles a function into this shape:
//
//	block                      ;; "unwind": leaving it returns 1
//	  loop
//	    block block block      ;; one for each place that the code can jump to
//	      local.get 0
//	      br_table ...         ;; goes to the place whose number is in local 0
//	    end ... end ... end ...
//	  end
//	end
//	i32.const 1
//
// Every jump sets local 0 and goes round the loop, and every call is followed by a branch to
// "unwind". Both count the blocks that they leave, so no two are alike, and gzip can do little.
// straighten makes a jump forwards go straight to its place, which is also faster, and returns
// 1 in place of the branch. A function of any other shape is left alone.

const (
	opBlock = 0x02
	opLoop  = 0x03
	opIf    = 0x04
	opEnd   = 0x0b
	opBr    = 0x0c
	opBrIf  = 0x0d
	opConst = 0x41
)

const (
	loadStackPointer = "\x23\x00\x21\x01"         // global.get 0, local.set 1
	goToPlace        = "\x20\x00\x0e"             // local.get 0, br_table
	setPlace         = "\x21\x00"                 // local.set 0
	unwindEnding     = "\x00\x0b\x41\x01\x0b"     // unreachable, end, i32.const 1, end
	unwindIf         = "\x04\x40\x41\x01\x0f\x0b" // if, i32.const 1, return, end
)

// straightenAll rewrites each function of the code section.
func straightenAll(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.number()
	out := binary.AppendUvarint(nil, uint64(count))
	for ; count > 0 && r.more(); count-- {
		out = appendVector(out, straighten(r.vector()))
	}
	if count > 0 || r.more() {
		return nil, errFormat
	}
	return out, r.err
}

// A dispatch is the start of a function, up to its br_table. Levels count blocks from the outermost, which is 0.
type dispatch struct {
	blocks       int
	unwind, loop int   // their levels, or -1
	places       []int // for each value of local 0, the level of the block that ends at that place
}

func straighten(function []byte) []byte {
	r := &reader{rest: function}
	d, ok := readDispatch(r)
	if !ok {
		return function
	}
	out := slices.Clone(function[:len(function)-len(r.rest)])
	depth, open := d.blocks, d.blocks // open counts the dispatch's blocks that have not ended
	var last, beforeLast instruction
	for r.more() {
		in := r.instruction()
		written := in
		switch in[0] {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			depth--
			open = min(open, depth)
		case opBrIf:
			if d.unwind >= 0 && depth-1-in.operand() == d.unwind {
				written = instruction(unwindIf)
			}
		case opBr:
			isJump := d.loop >= 0 && depth-1-in.operand() == d.loop && string(last) == setPlace && beforeLast.is(opConst)
			if isJump && beforeLast.operand() < len(d.places) && d.places[beforeLast.operand()] < open {
				out = out[:len(out)-len(beforeLast)-len(last)]
				written = binary.AppendUvarint([]byte{opBr}, uint64(depth-1-d.places[beforeLast.operand()]))
			}
		}
		out = append(out, written...)
		beforeLast, last = last, in
	}
	if r.err != nil {
		return function
	}
	return out
}

func readDispatch(r *reader) (d dispatch, ok bool) {
	for groups := r.number(); groups > 0 && r.more(); groups-- { // of locals: how many, and their type
		r.number()
		r.take(1)
	}
	r.skip(loadStackPointer)
	var opened []byte
	for r.more() && (r.rest[0] == opBlock || r.rest[0] == opLoop) {
		opened = append(opened, r.instruction()[0])
	}
	if !r.skip(goToPlace) {
		return d, false
	}
	d = dispatch{blocks: len(opened), unwind: -1, loop: slices.Index(opened, opLoop)}
	for n := r.number(); n >= 0 && r.more(); n-- {
		d.places = append(d.places, d.blocks-1-r.number())
	}
	if r.err != nil || len(d.places) == 0 || slices.Min(d.places) <= d.loop {
		return d, false
	}
	if opened[0] == opBlock && slices.Min(d.places) > 0 && bytes.HasSuffix(r.rest, []byte(unwindEnding)) {
		d.unwind = 0
	}
	return d, true
}
