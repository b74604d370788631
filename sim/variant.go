package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/toolmerge/toolmerge/internal/text"
)

// Variant is the scenario with each tool that has alternatives under one of them, in its texts too.
// The choice depends only on the student's id, and no release changes it. Under a policy and
// [ModelNames], a variant has the metrics of its base. An empty id gives the base.
//
// It fails only if the longer names take the scenario past a limit.
func (sc *Scenario) Variant(student string) (*Scenario, error) {
	base, student := sc.Base(), text.StudentID(student)
	if student == "" {
		return base, nil
	}
	names := renaming{}
	for tool, alternatives := range base.alternatives {
		sum := sha256.Sum256([]byte(student + "\x00" + tool))
		names[tool] = alternatives[binary.BigEndian.Uint64(sum[:])%uint64(len(alternatives))]
	}
	variant := new(*base)
	if len(names) > 0 {
		var err error
		if variant, err = ParseStored(names.inJSON(base.source)); err != nil {
			return nil, fmt.Errorf("the variant for %q cannot be made: %w", student, withoutPlace(err))
		}
	}
	variant.Student, variant.base, variant.renaming = student, base, names
	return variant, nil
}

// Base is the scenario that a variant was made from. Any other scenario is its own base.
func (sc *Scenario) Base() *Scenario {
	if sc.base != nil {
		return sc.base
	}
	return sc
}

// Varies reports whether the variants of the scenario's base differ from it.
func (sc *Scenario) Varies() bool { return len(sc.Base().alternatives) > 0 }

// Renamed gives a text about the base with the variant's names for tools, after a prefix too.
// A name that is a plain word, such as search, changes only in `back quotes` or after a prefix.
func (sc *Scenario) Renamed(prose string) string { return sc.renaming.inProse(prose) }

// RenamedInputs gives a copy of inputs for the base, with the variant's names in their moves.
func (sc *Scenario) RenamedInputs(in Inputs) Inputs {
	in = in.Clone()
	if len(sc.renaming) > 0 && len(in.Moves) > 0 {
		renamed := sc.renaming.inJSON([]byte(writeMoves(in.Moves)))
		in.Moves = nil
		_ = json.Unmarshal(renamed, &in.Moves) // only their strings have changed
	}
	return in
}
