package text

// IsASCIILetter reports whether r is one of A-Z and a-z.
func IsASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// IsAlphanumeric reports whether r is one of A-Z, a-z and 0-9.
func IsAlphanumeric(r rune) bool { return IsASCIILetter(r) || '0' <= r && r <= '9' }
