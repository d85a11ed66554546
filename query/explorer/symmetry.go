package explorer

import (
	"context"
	"fmt"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/rhombination"
)

// An image is a board turned or reflected.
type image struct {
	Symmetry string `json:"symmetry"`
	game
	Outcome string `json:"outcome"`
}

// symmetries returns the five turns and three reflections of a Rhombination board, and nothing for other games.
func symmetries(ctx context.Context, s *solver.Solver, p solver.Position, request solver.Request) ([]image, error) {
	images := []image{}
	if s.Info().Name != defaultRuleset || solver.IsLiteral(p) || len(p.Parts()) == 0 {
		return images, nil
	}
	add := func(name string, moved solver.Position, err error) error {
		if err != nil {
			return err
		}
		result, err := s.Solve(ctx, moved, request)
		if err == nil {
			images = append(images, image{name, gameOf(s, moved), result.Outcome})
		}
		return err
	}
	for degrees := 60; degrees < 360; degrees += 60 {
		turned, err := rhombination.Turn(p, degrees)
		if err := add(fmt.Sprintf("turn %d", degrees), turned, err); err != nil {
			return images, err
		}
	}
	for i, player := range playersOf(s.Info()) {
		reflected, err := rhombination.Reflect(p, i)
		if err := add("reflect "+player.Letter, reflected, err); err != nil {
			return images, err
		}
	}
	return images, nil
}
