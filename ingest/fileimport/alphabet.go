package fileimport

import (
	"context"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// An alphabet has the symbols of the small positions of a script that reads any text. Only by those
// can a header, a title or a row of cells be told from its positions. The nil alphabet admits all.
type alphabet map[rune]bool

// An alphabet is taken from so many positions, beginning with those of up to such a size.
const (
	alphabetPositions = 500
	alphabetSize      = 5
)

func alphabetOf(ctx context.Context, r solver.Ruleset) alphabet {
	if r.Info().Script == "" {
		return nil
	}
	s := solver.New(r, input.Limits{})
	if _, err := s.Parse(ctx, "position"); err != nil {
		return nil
	}
	var spellings string
	_ = abort.Catch(func() { // the rows will show a mistake
		positions := smallPositions(ctx, s)
		for i := 0; i < len(positions) && i < alphabetPositions; i++ { // the list grows
			spellings += positions[i].String()
			for player := range r.Info().Players {
				positions = slices.AppendSeq(positions, positions[i].Options(player))
			}
		}
	})
	spellings = strings.ReplaceAll(spellings, "0", "")
	if spellings == "" {
		return nil
	}
	if strings.ContainsAny(spellings, "123456789") {
		spellings += "123456789"
	}
	symbols := alphabet{}
	for _, symbol := range spellings + "+0" {
		symbols[symbol] = true
	}
	return symbols
}

// smallPositions are taken by their moves alone, so that their options have the symbols that parts would drop.
func smallPositions(ctx context.Context, s *solver.Solver) (positions []solver.Position) {
	add := func(p solver.Position, err error) {
		abort.On(err)
		positions = append(positions, abort.Must(conformance.ByMovesAlone(ctx, s, p)))
	}
	add(s.Parse(ctx, s.Info().Example))
	if solver.CanEnumerate(s.Ruleset(), 1) != nil {
		return positions
	}
	for size := 1; size <= alphabetSize; size++ {
		for p, err := range s.Enumerate(ctx, solver.Group{Size: size, Components: 1}, solver.Shard{}) {
			add(p, err)
			if len(positions) > alphabetPositions/2 {
				return positions
			}
		}
	}
	return positions
}

func (a alphabet) admits(p solver.Position) bool {
	return a == nil || solver.IsLiteral(p) || !strings.ContainsFunc(p.String(), func(symbol rune) bool { return !a[symbol] })
}
