// Package sums has the position that is a sum of others, and the order of its terms.
// P is always solver.Position, which a package that the solver imports cannot name.
package sums

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
)

// MaxSize is where sizes stop growing, since they are stored in 32 bits.
const MaxSize = math.MaxInt32

type position[P any] interface {
	String() string
	Size() int
	Options(player int) iter.Seq[P]
}

// Order is the stored order of terms: by size, then by bytes.
func Order[P position[P]](p, q P) int {
	bySize := cmp.Compare(p.Size(), q.Size())
	if bySize != 0 {
		return bySize
	}
	return strings.Compare(p.String(), q.String())
}

// A Sum is the position in which the mover plays in any one term.
type Sum[P position[P]] struct {
	Terms []P // none, or two or more
	// Joiner adds the terms after a move, when one may itself be a sum. It may keep the slice.
	Joiner interface{ Join(terms []P) P }
}

func (s *Sum[P]) String() string {
	if len(s.Terms) == 0 {
		return "0"
	}
	text := make([]byte, 0, 128)
	for i, term := range s.Terms {
		spelling := term.String()
		if i > 0 && (spelling[0] == '+' || spelling[0] == '-') {
			spelling = "(" + spelling + ")" // or "+-1" would read as a switch
		}
		text = append(append(text, '+'), spelling...)
	}
	return string(text[1:])
}

func (s *Sum[P]) Size() (size int) {
	for _, term := range s.Terms {
		size += min(term.Size(), MaxSize-size)
	}
	return size
}

func (s *Sum[P]) Parts() []P { return slices.Clip(s.Terms) }

func (s *Sum[P]) Options(player int) iter.Seq[P] {
	return func(yield func(P) bool) {
		for i, term := range s.Terms {
			if i > 0 && Order(term, s.Terms[i-1]) == 0 {
				continue
			}
			for option := range term.Options(player) {
				after := slices.Clone(s.Terms)
				after[i] = option
				if !yield(s.Joiner.Join(after)) {
					return
				}
			}
		}
	}
}
