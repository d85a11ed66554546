package files

import (
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A bFile is a sequence of the OEIS, with a line "n a(n)" for each term. It is read as a heap of n and its nim value.
type bFile struct{ lines *lineReader }

var errMayBeBFile = input.Errorf("its lines could be the terms of an OEIS b-file, or two heaps each; choose with --layout b-file or --layout lines")

func (b bFile) next() (Row, error) {
	for {
		l, err := b.lines.next()
		if err != nil {
			return Row{}, err
		}
		if l.tooLong {
			return b.lines.tooLong(l), nil
		}
		words := termWords(l)
		switch {
		case len(words) == 0:
		case len(words) != 2 || !isDigits(words[0]) || !isDigits(strings.TrimPrefix(words[1], "-")):
			return badRow(l.number, l.text, input.Errorf("a line of a b-file is a heap and its nim value, such as 4 2, or begins with #")), nil
		default:
			return Row{Line: l.number, Position: words[0], Stated: Stated{Grundy: words[1]}}, nil
		}
	}
}

// termWords returns the words of a line, up to any comment.
func termWords(l line) []string {
	if isComment(l.text) {
		return nil
	}
	text, _, _ := strings.Cut(l.text, "#")
	return strings.FieldsFunc(text, isPadding)
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// isHeading holds for a line such as "n a(n)". One with a separator may be the header of a table.
func isHeading(l line) bool {
	words := termWords(l)
	return len(words) > 1 && !isDigits(words[0][:1]) && !strings.ContainsAny(l.text, separators)
}

// resemblesBFile holds for several lines of two numbers, of which the first counts up. A title or a header may come first.
func resemblesBFile(sample []line) bool {
	const fewestTerms = 2
	terms, previous := 0, 0
	for _, l := range sample {
		words := termWords(l)
		if len(words) == 0 || terms == 0 && isHeading(l) {
			continue
		}
		n, err := strconv.Atoi(words[0])
		if err != nil || len(words) != 2 || !isDigits(words[1]) || terms > 0 && n != previous+1 {
			return false
		}
		terms++
		previous = n
	}
	return terms >= fewestTerms
}
