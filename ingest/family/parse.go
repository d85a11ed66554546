package family

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/solver/input"
)

// maxDigits keeps the difference of two numbers within 64 bits.
const maxDigits = 18

// meantAsRange matches a brace before a number and two dots, and also braces round two dots and no
// bar. No literal game is written in either way, so a mistake in a range never passes for one.
var meantAsRange = regexp.MustCompile(`\{(\s*-?\d+\s*\.\.[^{|}]*\}?|[^{|}]*\.\.[^{|}]*\})`)

var integer = regexp.MustCompile(`^-?\d+$`)

// Parse reads a pattern, whose ranges are {a..b} or {a..b..step}. Other braces stay as they are.
func Parse(pattern string) (Family, error) {
	f := Family{pattern: pattern, size: 1}
	done := 0
	for _, match := range meantAsRange.FindAllStringIndex(pattern, -1) {
		start, end := match[0], match[1]
		r, err := parseRange(pattern[start:end])
		if err != nil {
			return Family{}, input.Within(pattern, start, err)
		}
		mostCount := MaxMembers / f.size
		if r.count > mostCount {
			return Family{}, input.Syntax(pattern, start, "this range takes the family past %s members", humanize.Comma(MaxMembers))
		}
		f.texts = append(f.texts, pattern[done:start])
		f.ranges = append(f.ranges, r)
		f.size *= r.count
		done = end
	}
	if len(f.ranges) == 0 {
		return Family{}, input.Errorf("the pattern has no range, such as {1..16} in 2x{1..16}")
	}
	f.texts = append(f.texts, pattern[done:])
	return f, nil
}

// parseRange reads a range from its opening brace on.
func parseRange(text string) (progression, error) {
	inside, isClosed := strings.CutSuffix(text[1:], "}")
	if !isClosed {
		return progression{}, input.Syntax(text, 0, "the range is never closed")
	}
	numbers := [3]int64{2: 1}
	offset := len("{")
	for i, part := range strings.Split(inside, "..") {
		if i == len(numbers) {
			return progression{}, input.Syntax(text, offset, "a range is {first..last} or {first..last..step}, and has no fourth part")
		}
		n, err := parseInteger(part)
		if err != nil {
			return progression{}, input.Within(text, offset, err)
		}
		numbers[i] = n
		offset += len(part) + len("..")
	}
	first, last, step := numbers[0], numbers[1], numbers[2]
	if first > last {
		return progression{}, input.Syntax(text, 0, "the range runs backwards, from %d down to %d", first, last)
	}
	if step < 1 {
		return progression{}, input.Syntax(text, 0, "the step of a range must be at least 1, not %d", step)
	}
	return progression{first: first, step: step, count: (last-first)/step + 1}, nil
}

func parseInteger(text string) (int64, error) {
	number := strings.TrimSpace(text)
	digits := strings.TrimPrefix(number, "-")
	switch {
	case number == "":
		return 0, input.Syntax(text, 0, "the range lacks a number here")
	case !integer.MatchString(number):
		return 0, input.Syntax(text, 0, "a range takes integers, not %.40q", number)
	case len(digits) > maxDigits:
		return 0, input.Syntax(text, 0, "a number of a range has at most %d digits", maxDigits)
	}
	return strconv.ParseInt(number, 10, 64)
}
