package monotonic

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

type position struct {
	m, n   int
	on     order
	played []term
	won    bool // by the last move
}

// A term is a played element, with the room that it had.
type term struct {
	element *big.Rat
	room
}

// A room says by how many terms the longest rising and falling subsequences that end with an
// element may still grow before they win. An element with a negative room wins when it is played.
type room struct{ rise, fall int32 }

func (r room) wins() bool { return r.rise < 0 || r.fall < 0 }

// roomOf returns the room of an element if it is played next.
func (p *position) roomOf(x *big.Rat) room {
	r := room{int32(p.m - 1), int32(p.n - 1)}
	for _, earlier := range p.played {
		if p.on.below(earlier.element, x) {
			r.rise = min(r.rise, earlier.rise-1)
		} else if p.on.below(x, earlier.element) {
			r.fall = min(r.fall, earlier.fall-1)
		}
	}
	return r
}

func (p *position) isPlayed(x *big.Rat) bool {
	return slices.ContainsFunc(p.played, func(t term) bool {
		return t.element.Num().Cmp(x.Num()) == 0 && t.element.Denom().Cmp(x.Denom()) == 0
	})
}

func (p *position) after(x *big.Rat) *position {
	r := p.roomOf(x)
	return &position{p.m, p.n, p.on, append(slices.Clip(p.played), term{x, r}), r.wins()}
}

func (p *position) String() string {
	text := fmt.Appendf(nil, "m=%d n=%d", p.m, p.n)
	if p.on != defaultChain(p.m, p.n) {
		text = fmt.Appendf(text, " on=%s", p.on)
	}
	separator := " played="
	for _, t := range p.played {
		text, separator = append(append(text, separator...), t.element.RatString()...), ","
	}
	return string(text)
}

func (p *position) Size() int { return p.m + p.n }

func (p *position) Parts() []solver.Position { return []solver.Position{p} }

// Options has moves only for the player whose turn it is. On Q it has one for each gap of the colour word.
func (p *position) Options(player int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		if !p.mayMove(player) {
			return
		}
		for _, x := range p.choices() {
			if !yield(p.after(x)) {
				return
			}
		}
	}
}

func (p *position) mayMove(player int) bool { return !p.won && player == len(p.played)%2 }

// NamedMoves numbers the moves as the field best_moves does: play4 for an element, and gap0 on Q.
func (ruleset) NamedMoves(game solver.Position, player int) iter.Seq2[string, []solver.Position] {
	return func(yield func(string, []solver.Position) bool) {
		p := game.(*position)
		if !p.mayMove(player) {
			return
		}
		word := "play"
		if p.on == (rationals{}) {
			word = "gap"
		}
		for number, x := range p.choices() {
			if !yield(word+strconv.Itoa(number), p.after(x).Parts()) {
				return
			}
		}
	}
}

// choices yields the name and the element of each move, in ascending order.
func (p *position) choices() iter.Seq2[int, *big.Rat] {
	if p.on == (rationals{}) {
		return slices.All(p.gaps())
	}
	return func(yield func(int, *big.Rat) bool) {
		for name := 0; name <= p.on.size(); name++ {
			if x := big.NewRat(int64(name), 1); p.on.has(x) && !p.isPlayed(x) && !yield(name, x) {
				return
			}
		}
	}
}

// gaps returns an unused fraction in each gap of the colour word.
func (p *position) gaps() []*big.Rat {
	if len(p.played) == 0 {
		return []*big.Rat{new(big.Rat)}
	}
	one, terms := big.NewRat(1, 1), p.ascending()
	gaps := []*big.Rat{new(big.Rat).Sub(terms[0].element, one)}
	for i, t := range terms {
		if t.colour == 0 {
			continue
		}
		x := new(big.Rat).Add(t.element, one)
		if i+1 < len(terms) && x.Cmp(terms[i+1].element) >= 0 {
			x.Add(t.element, terms[i+1].element).Quo(x, big.NewRat(2, 1))
		}
		gaps = append(gaps, x)
	}
	return gaps
}

// A letter is a played element with its colour: R, B, P, or 0 once it has left both of Schensted's lists.
type letter struct {
	element *big.Rat
	colour  byte
}

// colours goes by whether a term is in I, and whether in D.
var colours = map[[2]bool]byte{{true, true}: 'P', {true, false}: 'R', {false, true}: 'B'}

// ascending colours the terms. A term is in the list I until a later one has its rise, and
// in D until a later one has its fall.
func (p *position) ascending() []letter {
	letters := make([]letter, len(p.played))
	rises, falls := map[int32]bool{}, map[int32]bool{}
	for i, t := range slices.Backward(p.played) {
		inI, inD := !rises[t.rise], !falls[t.fall]
		letters[i] = letter{t.element, colours[[2]bool{inI, inD}]}
		rises[t.rise], falls[t.fall] = true, true
	}
	slices.SortFunc(letters, func(a, b letter) int { return a.element.Cmp(b.element) })
	return letters
}

// colourWord is empty on subsets, which have none.
func (p *position) colourWord() string {
	var word strings.Builder
	if _, partial := p.on.(subsets); !partial {
		for _, t := range p.ascending() {
			if t.colour != 0 {
				word.WriteByte(t.colour)
			}
		}
	}
	return word.String()
}
