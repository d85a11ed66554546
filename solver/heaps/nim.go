package heaps

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/parameter"
)

// nim is Moore's game, in which a move makes up to span heaps smaller. Nim's span is 1.
type nim struct {
	*rules
	span int
}

// NewNim returns Nim for the number of players given as its parameter, or for three.
func NewNim(parameters string) (solver.Ruleset, error) {
	players, err := parameter.Players("nim:N", cmp.Or(parameters, "3"))
	if err != nil {
		return nil, err
	}
	return newNim(parameter.Name("nim", players, 3), "Nim: make one heap smaller", players, 1), nil
}

const maxSpan = 1000

// NewMoore returns Moore's Nim. The parameters are K or K:N, for moves in up to K heaps by
// N players, three by default. K = 1 is Nim.
func NewMoore(parameters string) (solver.Ruleset, error) {
	spanText, playersText, colon := strings.Cut(parameters, ":")
	span, err := strconv.Atoi(spanText)
	if err != nil || span < 1 || span > maxSpan {
		return nil, input.Errorf("moore:K needs the most heaps in a move, from 1 to %d as in moore:2, not %.40q", maxSpan, spanText)
	}
	if !colon {
		playersText = "3"
	}
	players, err := parameter.Players("moore:K:N", playersText)
	if err != nil {
		return nil, err
	}
	if span == 1 {
		return NewNim(playersText)
	}
	spanText = strconv.Itoa(span)
	return newNim(parameter.Name("moore:"+spanText, players, 3), "Moore's Nim: make up to "+spanText+" heaps smaller", players, span), nil
}

func newNim(name, summary string, players, span int) solver.Ruleset {
	r := newRules(name, summary, players)
	r.info.Entangled = span > 1
	r.moves = func(heaps []int64, _ int, yield func([]int64) bool) {
		reduce(heaps, slices.Clone(heaps), 0, span, ascending, yield)
	}
	if players == 2 || players == 3 && span == 1 {
		return digitNim{nim{r, span}}
	}
	return nim{r, span}
}

// An ordering says how a move may leave heaps that were equal.
type ordering bool

const (
	ascending ordering = true // which spares their permutations
	anyOrder  ordering = false
)

// reduce yields each way to make from 1 to span more heaps smaller, from an index on.
func reduce(before, after []int64, from, span int, equalHeaps ordering, yield func([]int64) bool) bool {
	for i := from; i < len(before); i++ {
		var least int64
		if equalHeaps == ascending && i > 0 && before[i] == before[i-1] {
			least = after[i-1]
		}
		for after[i] = least; after[i] < before[i]; after[i]++ {
			wantsMore := yield(after)
			if wantsMore && span > 1 {
				wantsMore = reduce(before, after, i+1, span-1, equalHeaps, yield)
			}
			if !wantsMore {
				return false
			}
		}
	}
	return true
}

type heapForms []form.Form

// Form lists the options once for all the players.
func (n nim) Form(s *solver.Solver, part solver.Position) (form.Form, bool) {
	s.Budget().Height(part.Size())
	build := func(options []form.Form) form.Form {
		return s.Forms().Make(slices.Repeat([][]form.Form{options}, n.info.Players))
	}
	if len(heapsOf(part)) > 1 {
		return impartially(s, part, build), true
	}
	forms := solver.Cache[heapForms](s)
	for len(*forms) <= part.Size() {
		*forms = append(*forms, build(*forms))
	}
	return (*forms)[part.Size()], true
}

// Value is a nimber, by the theorem of Sprague and Grundy.
func (n nim) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	if heaps := heapsOf(part); len(heaps) == 1 {
		return s.Values().Nimber(heaps[0]), true
	}
	s.Budget().Height(part.Size())
	return s.Values().Nimber(impartially(s, part, mex)), true
}

// mex returns the least number from 0 that is not among the values.
func mex(values []int64) int64 {
	slices.Sort(values)
	var least int64
	for _, v := range values {
		if v == least {
			least++
		}
	}
	return least
}

type bySpelling[T any] map[string]T

// impartially combines the results of a position's options, and remembers its own.
func impartially[T any](s *solver.Solver, p solver.Position, combine func([]T) T) T {
	known, spelling := solver.Cache[bySpelling[T]](s), p.String()
	s.Budget().Spend(4 + len(spelling)/4)
	if result, ok := (*known)[spelling]; ok {
		return result
	}
	var options []T
	for option := range p.Options(0) {
		options = append(options, impartially(s, option, combine))
	}
	if *known == nil {
		*known = bySpelling[T]{}
	}
	result := combine(options)
	(*known)[spelling] = result
	return result
}
