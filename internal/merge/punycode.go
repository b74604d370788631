package merge

import "unicode/utf8"

// The parameters of RFC 3492.
const (
	punyBase         = 36
	punyMin, punyMax = 1, 26
	punySkew         = 38
	punyDamp         = 700
	punyDigits       = "abcdefghijklmnopqrstuvwxyz0123456789"
)

// punyLongest bounds the work, which grows with the square of a label's length. Hosts cut names far shorter.
const punyLongest = 256

// punycode writes a label that is not ASCII as xn--…, and leaves any other alone.
// x/net/idna does the same, but would bring its tables into the lab's module.
func punycode(label string) string {
	runes := []rune(label)
	if len(runes) == len(label) {
		return label
	}
	runes = runes[:min(len(runes), punyLongest)]
	out := []byte("xn--")
	for _, r := range runes {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		}
	}
	basic := len(out) - len("xn--")
	if basic > 0 {
		out = append(out, '-')
	}

	done, next, delta, bias := basic, rune(utf8.RuneSelf), 0, 72
	for done < len(runes) {
		current := utf8.MaxRune // the least of those that are not written yet
		for _, r := range runes {
			if r >= next {
				current = min(current, r)
			}
		}
		delta += int(current-next) * (done + 1)
		for _, r := range runes {
			if r < current {
				delta++
			} else if r == current {
				out = appendPunyNumber(out, delta, bias)
				bias = punyBias(delta, done+1, done == basic)
				delta = 0
				done++
			}
		}
		delta, next = delta+1, current+1
	}
	return string(out)
}

func appendPunyNumber(out []byte, n, bias int) []byte {
	for k := punyBase; ; k += punyBase {
		threshold := min(max(k-bias, punyMin), punyMax)
		if n < threshold {
			return append(out, punyDigits[n])
		}
		out = append(out, punyDigits[threshold+(n-threshold)%(punyBase-threshold)])
		n = (n - threshold) / (punyBase - threshold)
	}
}

func punyBias(delta, count int, first bool) int {
	if first {
		delta /= punyDamp
	} else {
		delta /= 2
	}
	delta += delta / count
	k := 0
	for ; delta > (punyBase-punyMin)*punyMax/2; k += punyBase {
		delta /= punyBase - punyMin
	}
	return k + (punyBase-punyMin+1)*delta/(delta+punySkew)
}
