package claims

import (
	"slices"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/solver"
)

// boards returns this project's own conjectures on Rhombination.
func boards() []Claim {
	return []Claim{
		fromFile("boards-are-rigid"),
		{
			Name: "boards-separate-boards", Statement: "Boards with different forms are told apart by adding a board.",
			Source: "cgtdb; unproved", Ruleset: "rhombination", Needs: hexagon, Search: boardsSeparate,
		},
	}
}

// boardsSeparate finds the size up to which the stored boards bear its claim out.
func boardsSeparate(s *Search) {
	const largestTest = 12
	size := min(s.Reach(1), solvedAgain)
	boards := abort.Must(analyze.LoadSubjects(s.ctx, s.db.Pool, s.Solver, size, 1)).Positions
	classes := analyze.NewClasses(s.Solver, solver.Podium, boards, nil)
	testSize := 0
	for _, test := range boards {
		if classes.Discrete() || test.Size() > largestTest {
			break
		}
		abort.On(classes.Refine(s.ctx, test))
		testSize = test.Size()
	}
	for i, first := range classes.Firsts() {
		if first != i {
			size = min(size, boards[i].Size()-1)
		}
	}
	apart := slices.DeleteFunc(boards, func(p solver.Position) bool { return p.Size() > size })
	if len(apart) > 1 {
		s.Covered("the %s of connected boards up to size %d, which boards up to size %d tell apart",
			progress.Counted(len(apart), "form"), size, testSize)
		s.EvidenceOnly("a larger board might always tell two forms apart")
	}
}
