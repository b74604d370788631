package text

import "encoding/binary"

// IsASCIILetter reports whether r is one of A-Z and a-z.
func IsASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// IsAlphanumeric reports whether r is one of A-Z, a-z and 0-9.
func IsAlphanumeric(r rune) bool { return IsASCIILetter(r) || '0' <= r && r <= '9' }

// IsASCII reads eight bytes at a time, since it is given every definition of a scan.
func IsASCII(data []byte) bool {
	var all uint64
	for ; len(data) >= 8; data = data[8:] {
		all |= binary.LittleEndian.Uint64(data)
	}
	for _, c := range data {
		all |= uint64(c)
	}
	return all&0x8080808080808080 == 0
}
