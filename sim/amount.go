package sim

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/toolmerge/toolmerge/internal/text"
)

// An Amount is a sum of money, held as an exact decimal. Equal amounts are ==.
type Amount struct {
	units  int64
	places int // digits after the point; the last of them is never 0
}

// maxDigits is how many decimal digits always fit in an int64.
const maxDigits = 18

var errAmountDigits = errors.New("amounts, and their total, may have at most 18 digits")

// parseAmount reads a JSON number.
func parseAmount(number string) (Amount, error) {
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(number), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "-0")
	if digits == "" {
		return Amount{}, nil
	}
	if number[0] == '-' {
		return Amount{}, errors.New("an amount cannot be negative")
	}
	significant := strings.TrimRight(digits, "0")
	places := len(fraction) - (len(digits) - len(significant))
	if hasExponent {
		shift, err := strconv.ParseInt(exponent, 10, 16)
		if err != nil {
			return Amount{}, errAmountDigits
		}
		places -= int(shift)
	}
	zeros := max(-places, 0)
	if places > maxDigits || len(significant)+zeros > maxDigits {
		return Amount{}, errAmountDigits
	}
	units, err := strconv.ParseInt(significant+strings.Repeat("0", zeros), 10, 64)
	return Amount{units, max(places, 0)}, err
}

// addUpExactly reports whether every sum of some of the amounts fits in an Amount.
func addUpExactly(amounts []Amount) bool {
	places := 0
	for _, a := range amounts {
		places = max(places, a.places)
	}
	var total int64
	for _, a := range amounts {
		if a.units > (1e18-1-total)/pow10(places-a.places) {
			return false
		}
		total += a.scaled(places)
	}
	return true
}

func pow10(n int) int64 {
	p := int64(1)
	for range n {
		p *= 10
	}
	return p
}

func (a Amount) scaled(places int) int64 { return a.units * pow10(places-a.places) }

// Add returns the sum. It is exact for the amounts of any one scenario.
func (a Amount) Add(b Amount) Amount {
	places := max(a.places, b.places)
	sum := Amount{a.scaled(places) + b.scaled(places), places}
	for sum.places > 0 && sum.units%10 == 0 {
		sum = Amount{sum.units / 10, sum.places - 1}
	}
	return sum
}

// split gives the whole part, and the fraction scaled to maxDigits places.
func (a Amount) split() (whole, fraction int64) {
	one := pow10(a.places)
	return a.units / one, a.units % one * pow10(maxDigits-a.places)
}

// Compare returns -1, 0 or +1 as a is less than, equal to or greater than b.
func (a Amount) Compare(b Amount) int {
	aWhole, aFraction := a.split()
	bWhole, bFraction := b.split()
	return cmp.Or(cmp.Compare(aWhole, bWhole), cmp.Compare(aFraction, bFraction))
}

// IsZero reports whether there is no money at all.
func (a Amount) IsZero() bool { return a.units == 0 }

// String writes the plain decimal: 1949, or 0.3.
func (a Amount) String() string {
	digits := strconv.FormatInt(a.units, 10)
	if a.places == 0 {
		return digits
	}
	digits = strings.Repeat("0", max(a.places+1-len(digits), 0)) + digits
	point := len(digits) - a.places
	return digits[:point] + "." + digits[point:]
}

// MarshalJSON writes the amount as a JSON number.
func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalJSON reads a JSON number that is not negative.
func (a *Amount) UnmarshalJSON(data []byte) (err error) {
	var number json.Number
	if err = json.Unmarshal(data, &number); err == nil && number != "" {
		*a, err = parseAmount(number.String())
	}
	return err
}

var currencySigns = map[string]string{"INR": "₹", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}

// In writes the amount for a reader, in a currency given by its ISO code: ₹1,949, or 0.30 CHF.
func (a Amount) In(currency string) string {
	whole, fraction, _ := strings.Cut(a.String(), ".")
	content := text.Group(whole)
	if len(fraction) == 1 {
		fraction += "0"
	}
	if fraction != "" {
		content += "." + fraction
	}
	if sign, ok := currencySigns[currency]; ok {
		return sign + content
	}
	return strings.TrimSpace(content + " " + currency)
}
