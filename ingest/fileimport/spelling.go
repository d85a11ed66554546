package fileimport

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

var (
	// A long exponent would have big.Rat build a number of any size.
	decimal  = regexp.MustCompile(`^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?$`)
	fraction = regexp.MustCompile(`^([-+]?)(?:(\d+) +)?(\d+) ?/ ?(\d+)$`)

	thousands      = regexp.MustCompile(`^-?\d{1,3}[.,]\d{3}$`)
	thousandsMarks = strings.NewReplacer(".", "", ",", "")
)

const maxNumberLength = 1000

// readNumber reads 3/2 as tables and spreadsheets write it: 3/2, 1 1/2, 1.5, 1,5 or 1.5E+00.
func readNumber(text string) (*big.Rat, bool) {
	if len(text) > maxNumberLength {
		return nil, false
	}
	if decimal.MatchString(text) {
		return new(big.Rat).SetString(strings.Replace(text, ",", ".", 1))
	}
	parts := fraction.FindStringSubmatch(text)
	if parts == nil {
		return nil, false
	}
	integer := func(digits string) *big.Int {
		n, _ := new(big.Int).SetString("0"+digits, 10)
		return n
	}
	if integer(parts[4]).Sign() == 0 {
		return nil, false
	}
	x := new(big.Rat).SetFrac(integer(parts[3]), integer(parts[4]))
	x.Add(x, new(big.Rat).SetInt(integer(parts[2])))
	if parts[1] == "-" {
		x.Neg(x)
	}
	return x, true
}

// sameNumber compares a stated number with the true one. Its error is why it cannot tell.
func sameNumber(stated string, found *big.Rat) (bool, error) {
	x, ok := readNumber(stated)
	switch {
	case !ok:
		return false, input.Errorf("it is not a number")
	case x.Cmp(found) == 0:
		return true, nil
	case strings.ContainsAny(stated, ".,") && isClose(x, found):
		return false, input.Errorf("it may be %s with its last digits rounded; write it as a fraction", found.RatString())
	case thousands.MatchString(stated) && thousandsMarks.Replace(stated) == found.RatString():
		return false, input.Errorf("it may be a decimal, or %s with its thousands marked", found.RatString())
	}
	return false, nil
}

// isClose holds for numbers that agree in the digits that a spreadsheet keeps when it saves text.
func isClose(x, y *big.Rat) bool {
	const tolerance = 1e-8
	if y.Sign() == 0 {
		return false
	}
	ratio, _ := new(big.Rat).Quo(x, y).Float64()
	return math.Abs(ratio-1) < tolerance
}

// samePoint compares lists with a number for each player, of which the least is 0.
func samePoint(stated string, found []*big.Rat) (bool, error) {
	point, ok := readPoint(stated)
	if !ok || len(point) != len(found) {
		return false, input.Errorf("it is not a number for each of the %d players", len(found))
	}
	if slices.MinFunc(point, (*big.Rat).Cmp).Sign() != 0 {
		return false, input.Errorf("its least entry is not 0; subtract that from them all")
	}
	var doubt error
	for i, entry := range pointEntries(stated) {
		same, err := sameNumber(entry, found[i])
		if !same && err == nil {
			return false, nil
		}
		doubt = cmp.Or(doubt, err)
	}
	return doubt == nil, doubt
}

// readPoint reads numbers joined by commas, such as (0, 2, 2).
func readPoint(text string) ([]*big.Rat, bool) {
	var point []*big.Rat
	for _, entry := range pointEntries(text) {
		x, ok := readNumber(entry)
		if !ok {
			return nil, false
		}
		point = append(point, x)
	}
	return point, true
}

func pointEntries(text string) []string {
	entries := strings.Split(strings.Trim(text, "()[]"), ",")
	for i, entry := range entries {
		entries[i] = strings.TrimSpace(entry)
	}
	return entries
}

// readNimValue reads 2, 2.0 or *2.
func readNimValue(text string) (int64, bool) {
	if text == "*" {
		return 1, true
	}
	x, ok := readNumber(strings.TrimSpace(strings.TrimPrefix(text, "*")))
	if !ok || !x.IsInt() || x.Sign() < 0 || !x.Num().IsInt64() {
		return 0, false
	}
	return x.Num().Int64(), true
}

// nimberText spells *n as values are printed.
func nimberText(n int64) string {
	switch n {
	case 0:
		return "0"
	case 1:
		return "*"
	}
	return "*" + strconv.FormatInt(n, 10)
}
