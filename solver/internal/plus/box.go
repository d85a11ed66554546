package plus

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver/input"
)

// Sides are a box's lengths along each player's axis. A rectangle's third is 1.
type Sides [3]int

// ParseSides reads AxB or AxBxC, as axes is 2 or 3.
func ParseSides(text string, axes int) (Sides, error) {
	sides, pattern := Sides{1, 1, 1}, "AxBxC"[:2*axes-1]
	rest := text
	for axis := range axes {
		at := len(text) - len(strings.TrimLeft(rest, Spaces))
		rest = strings.TrimLeft(text[at:], "0123456789")
		digits := text[at : len(text)-len(rest)]
		side, err := strconv.ParseInt(digits, 10, 32)
		switch {
		case digits == "":
			return sides, Unexpected(text, at, "a side of "+pattern)
		case err != nil || side == 0:
			return sides, input.Syntax(text, at, "a side is from 1 to %d, not %.40s", MaxSize, digits)
		}
		sides[axis] = int(side)
		rest = strings.TrimLeft(rest, Spaces)
		at = len(text) - len(rest)
		times, width := utf8.DecodeRuneInString(rest)
		switch last, more := axis == axes-1, strings.ContainsRune("xX×", times); {
		case last && more:
			return sides, input.Syntax(text, at, "one side too many for %s", pattern)
		case last && rest != "":
			return sides, Unexpected(text, at, "+ or the end")
		case !last && !more:
			return sides, Unexpected(text, at, "an x of "+pattern)
		}
		rest = rest[width:]
	}
	return sides, nil
}

// Unexpected reports that something else is wanted at an offset of text.
func Unexpected(text string, at int, wanted string) error {
	if at == len(text) {
		return input.Syntax(text, at, "the position ends where %s should be", wanted)
	}
	found, _ := utf8.DecodeRuneInString(text[at:])
	return input.Syntax(text, at, "found %q where %s should be", found, wanted)
}

// Text spells the first two or three sides.
func (s Sides) Text(axes int) string {
	text := strconv.Itoa(s[0])
	for _, side := range s[1:axes] {
		text += "x" + strconv.Itoa(side)
	}
	return text
}

// Volume stops at [MaxSize].
func (s Sides) Volume() int {
	volume := int64(1)
	for _, side := range s {
		volume = min(volume*int64(side), MaxSize)
	}
	return int(volume)
}

// Boxes yields the boxes of one volume that have two or three axes.
func Boxes(volume, axes int) iter.Seq[Sides] {
	return func(yield func(Sides) bool) {
		for _, x := range divisors(volume) {
			for _, y := range divisors(volume / x) {
				if z := volume / x / y; (axes == 3 || z == 1) && !yield(Sides{x, y, z}) {
					return
				}
			}
		}
	}
}

// CountBoxes returns how many boxes [Boxes] yields.
func CountBoxes(volume, axes int) (boxes int64) {
	for range Boxes(volume, axes) {
		boxes++
	}
	return boxes
}

func divisors(n int) []int {
	var low []int
	for d := 1; d <= n/d; d++ {
		if n%d == 0 {
			low = append(low, d)
		}
	}
	for i := len(low) - 1; i >= 0; i-- {
		if high := n / low[i]; high != low[i] {
			low = append(low, high)
		}
	}
	return low
}
