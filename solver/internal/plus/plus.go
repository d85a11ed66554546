// Package plus holds the sums of the rulesets whose parts are joined by +, and the boxes AxBxC
// that two of them are played on.
package plus

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Spaces are the bytes that a position's text may be padded with.
const Spaces = " \t\r\n"

// MaxSize is where sizes stop growing, since they are stored in 32 bits.
const MaxSize = math.MaxInt32

// A sum has no parts, or two or more in stored order.
type sum struct {
	parts []solver.Position
	idle  int
}

// Join adds connected positions. It drops those no larger than idle, the size that leaves no move.
func Join(parts []solver.Position, idle int) solver.Position {
	kept := slices.DeleteFunc(slices.Clone(parts), func(p solver.Position) bool { return p.Size() <= idle })
	if len(kept) == 1 {
		return kept[0]
	}
	slices.SortFunc(kept, Order)
	return &sum{kept, idle}
}

// Order is the stored order of parts: by size, then by bytes.
func Order(p, q solver.Position) int {
	if bySize := cmp.Compare(p.Size(), q.Size()); bySize != 0 {
		return bySize
	}
	return strings.Compare(p.String(), q.String())
}

// Parse reads terms joined by +, each 0 or some pieces. A lone piece is kept even if it has no move.
func Parse(text string, idle int, pieces func(term string) ([]solver.Position, error)) (solver.Position, error) {
	var parts []solver.Position
	offset := 0
	for padded := range strings.SplitSeq(text, "+") {
		start := offset + len(padded) - len(strings.TrimLeft(padded, Spaces))
		offset += len(padded) + 1
		switch term := strings.Trim(padded, Spaces); term {
		case "":
			return nil, input.Syntax(text, start, "a position is missing beside +")
		case "0":
		default:
			more, err := pieces(term)
			if err != nil {
				return nil, input.Within(text, start, err)
			}
			parts = append(parts, more...)
		}
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return Join(parts, idle), nil
}

func (s *sum) String() string {
	if len(s.parts) == 0 {
		return "0"
	}
	spellings := make([]string, len(s.parts))
	for i, part := range s.parts {
		spellings[i] = part.String()
	}
	return strings.Join(spellings, "+")
}

func (s *sum) Size() int {
	size := 0
	for _, part := range s.parts {
		size += min(part.Size(), MaxSize-size)
	}
	return size
}

func (s *sum) Parts() []solver.Position { return slices.Clip(s.parts) }

func (s *sum) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		for i, part := range s.parts {
			if i > 0 && Order(part, s.parts[i-1]) == 0 {
				continue
			}
			for option := range part.Options(player) {
				if !yield(Join(slices.Concat(s.parts[:i], option.Parts(), s.parts[i+1:]), s.idle)) {
					return
				}
			}
		}
	}
}
