package wasmbuild

// An instruction is an opcode and its operands, as they are written.
type instruction []byte

func (in instruction) is(opcode byte) bool { return len(in) > 0 && in[0] == opcode }

// operand reads the first one, which must not be negative.
func (in instruction) operand() int { return (&reader{rest: in[1:]}).number() }

// instruction reads one of those that Go writes. Any other is an error.
func (r *reader) instruction() instruction {
	start := r.rest
	switch op := r.take(1)[0]; {
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, 0x45 <= op && op <= 0xc4:
		// unreachable, nop, else, end, return, drop, select and arithmetic have no operand
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == 0x10, 0x20 <= op && op <= 0x24, 0x3f <= op && op <= 0x42:
		r.skipNumbers(1) // also call, variables, the memory's size and whole constants
	case op == 0x11, 0x28 <= op && op <= 0x3e:
		r.skipNumbers(2) // call_indirect, loads and stores
	case op == 0x0e:
		r.skipNumbers(r.number() + 1) // br_table
	case op == 0x43:
		r.take(4) // f32.const
	case op == 0x44:
		r.take(8) // f64.const
	case op == 0xfc && r.skip("\x0a\x00\x00"), op == 0xfc && r.skip("\x0b\x00"), op == 0xfc && r.number() < 8:
		// memory.copy, memory.fill and the saturating conversions
	default:
		r.rest, r.err = nil, errFormat
	}
	return start[:len(start)-len(r.rest)]
}

func (r *reader) skipNumbers(count int) {
	for count > 0 && r.more() {
		if r.take(1)[0] < 0x80 {
			count--
		}
	}
}
