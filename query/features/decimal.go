package features

import (
	"encoding/json"
	"math/big"
	"strings"
)

// significantDigits is the least precision of a fraction that has no finite decimal.
const significantDigits = 30

func decimal(x *big.Rat) json.Number {
	places, exact := x.FloatPrec()
	if !exact {
		// Three bits are less than a digit, so this covers the zeros after the point.
		zeros := max(0, x.Denom().BitLen()-x.Num().BitLen())/3 + 1
		places = zeros + significantDigits
	}
	return json.Number(x.FloatString(places))
}

// vector reads fractions joined by commas. It returns nil for any other text, such as "none".
func vector(text string) (entries []json.Number) {
	for entry := range strings.SplitSeq(text, ",") {
		x, ok := new(big.Rat).SetString(entry)
		if !ok {
			return nil
		}
		entries = append(entries, decimal(x))
	}
	return entries
}
