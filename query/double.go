package query

import (
	"math/big"
	"strconv"
)

// toDouble converts a number for the formats that have no exact decimals. Counts and temperatures
// are integers or have a power of two below the line, and it reports false if it would change one.
// Other decimals, such as averages, are rounded already and become the nearest double.
func toDouble(kind Kind, cell []byte) (float64, bool) {
	x, err := strconv.ParseFloat(string(cell), 64)
	if err != nil || kind == Float || len(cell) <= 15 {
		return x, err == nil
	}
	number, ok := new(big.Rat).SetString(string(cell))
	if !ok {
		return x, false
	}
	_, exact := number.Float64()
	return x, exact || !isDyadic(number)
}

func isDyadic(x *big.Rat) bool { return int(x.Denom().TrailingZeroBits()) == x.Denom().BitLen()-1 }
