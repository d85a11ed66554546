package family

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/input"
)

var members = map[string]string{
	"2x{1..3}":           "2x1 [1]; 2x2 [2]; 2x3 [3]",
	"{4..4}":             "4 [4]",
	"{1..2}x{5..6}":      "1x5 [1 5]; 1x6 [1 6]; 2x5 [2 5]; 2x6 [2 6]",
	"{ -3 .. 4 .. 3 }*":  "-3* [-3]; 0* [0]; 3* [3]",
	"{09..010}":          "9 [9]; 10 [10]",
	"{{1..2}|{0|-1}}":    "{1|{0|-1}} [1]; {2|{0|-1}} [2]",
	"{../..|}+{}+{1..1}": "{../..|}+{}+1 [1]",
	"{-999999999999999999..999999999999999999..999999999999999999}": "-999999999999999999 [-999999999999999999]; 0 [0]; " +
		"999999999999999999 [999999999999999999]",
}

var mistakes = map[string]string{
	"":                           "the pattern has no range",
	"{1|0}":                      "the pattern has no range",
	"2x{1,2,3}":                  "the pattern has no range",
	"2x{16..1}":                  "column 3: the range runs backwards, from 16 down to 1",
	"2x{1..16":                   "column 3: the range is never closed",
	"{1..2x{1..2}":               "column 1: the range is never closed",
	"{1..2|0}":                   "column 1: the range is never closed",
	"2x{1..}":                    "column 7: the range lacks a number here",
	"2x{..5}":                    "column 4: the range lacks a number here",
	"{1..2}x{1..n}":              `column 12: a range takes integers, not "n"`,
	"{1...5}":                    `column 5: a range takes integers, not ".5"`,
	"{1..9..0}":                  "column 1: the step of a range must be at least 1, not 0",
	"{1..2..3..4}":               "column 11: a range is {first..last} or",
	"{0..9223372036854775807}":   "column 5: a number of a range has at most 18 digits",
	"{0..10000000}":              "column 1: this range takes the family past 10,000,000 members",
	"{1..9999},{1..99999999999}": "column 11: this range takes the family past",
}

func TestMembers(t *testing.T) {
	for pattern, want := range members {
		f, err := Parse(pattern)
		var listed []string
		for m := range f.Members() {
			listed = append(listed, fmt.Sprint(m.Text, " ", m.Parameters))
		}
		got := strings.Join(listed, "; ")
		if err != nil || got != want {
			t.Errorf("%s gives %q and error %v, want %q", pattern, got, err, want)
		}
	}
}

func TestMistakesHaveAPlaceAndACause(t *testing.T) {
	for pattern, want := range mistakes {
		_, err := Parse(pattern)
		if !input.IsBad(err) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives the error %v, want %q", pattern, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for pattern := range members {
		f.Add(pattern)
	}
	for pattern := range mistakes {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		family, err := Parse(pattern)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatalf("the error %v does not blame the pattern", err)
			}
			return
		}
		if family.Size() < 1 || family.Size() > MaxMembers {
			t.Fatalf("it has %d members", family.Size())
		}
		var previous []int64
		for index := range min(family.Size(), 100) {
			m := family.member(index)
			if slices.Compare(previous, m.Parameters) >= 0 {
				t.Fatalf("%v comes after %v", m.Parameters, previous)
			}
			previous = m.Parameters
			want := substitute(pattern, m.Parameters)
			if m.Text != want {
				t.Fatalf("the member %v is %q, want %q", m.Parameters, m.Text, want)
			}
		}
	})
}

func substitute(pattern string, numbers []int64) string {
	return meantAsRange.ReplaceAllStringFunc(pattern, func(string) string {
		next := numbers[0]
		numbers = numbers[1:]
		return strconv.FormatInt(next, 10)
	})
}
