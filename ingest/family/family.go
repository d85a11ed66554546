// Package family lists the members of a pattern such as 2x{1..16}. It is not public API.
package family

import (
	"iter"
	"strconv"
	"strings"
)

// MaxMembers is the size of the largest family. A larger one is taken for a slip of the finger.
const MaxMembers = 10_000_000

// A Family is a text with ranges in it. [Parse] makes one.
type Family struct {
	pattern string
	ranges  []progression
	texts   []string // before each range, and then after the last
	size    int64
}

// A progression is the numbers of one range.
type progression struct{ first, step, count int64 }

// A Member is the pattern with a number in place of each range.
type Member struct {
	Text       string
	Parameters []int64
}

// String returns the pattern.
func (f Family) String() string { return f.pattern }

// Size returns the number of members.
func (f Family) Size() int64 { return f.size }

// Members yields them all, with the last range varying fastest.
func (f Family) Members() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for index := range f.size {
			if !yield(f.member(index)) {
				return
			}
		}
	}
}

// member reads an index as a numeral with one digit for each range.
func (f Family) member(index int64) Member {
	parameters := make([]int64, len(f.ranges))
	var text strings.Builder
	placeValue := f.size
	for i, r := range f.ranges {
		placeValue /= r.count
		digit := index / placeValue % r.count
		parameters[i] = r.first + digit*r.step
		text.WriteString(f.texts[i])
		text.WriteString(strconv.FormatInt(parameters[i], 10))
	}
	text.WriteString(f.texts[len(f.ranges)])
	return Member{text.String(), parameters}
}
