package catalog

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"

	"github.com/go-json-experiment/json/jsontext"
)

// Canonical writes a JSON value in the form of RFC 8785: sorted keys, no white
// space, and numbers as IEEE 754 doubles, so integers past 2^53 are rounded.
func Canonical(value []byte) ([]byte, error) {
	canonical := jsontext.Value(bytes.Clone(value))
	err := canonical.Canonicalize()
	return canonical, err
}

// Hash is the SHA-256 of a JSON value's canonical form, in hexadecimal.
func Hash(value []byte) (string, error) {
	canonical, err := Canonical(value)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:]), nil
}

// SameJSON reports whether two valid JSON values differ only in how they are written.
func SameJSON(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	left, errLeft := Canonical(a)
	right, errRight := Canonical(b)
	return errLeft == nil && errRight == nil && bytes.Equal(left, right)
}
