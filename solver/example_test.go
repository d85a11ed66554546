package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func Example() {
	ctx := context.Background()
	rules, err := rulesets.Lookup("rhombination")
	if err != nil {
		log.Fatal(err)
	}
	s := solver.New(rules, input.Limits{})
	board, err := s.Parse(ctx, "<>/>")
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Solve(ctx, board, solver.Request{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board, result.Outcome, result.Birthday, s.Forms().Text(result.Form))
	// Output: <>/>. RCR 1 {|0|0}
}

func ExampleSolver_Moves() {
	ctx := context.Background()
	rules, _ := rulesets.Lookup("tree")
	s := solver.New(rules, input.Limits{})
	game, _ := s.Parse(ctx, "{1_C,1_R||}")
	moves, _ := s.Moves(ctx, game, solver.Request{})
	for _, move := range moves {
		fmt.Println(move.To, "lets", move.Winner, "win; best:", move.Best)
	}
	// Output:
	// 1_C lets C win; best: false
	// 1_R lets L win; best: true
}

func ExampleSolver_Enumerate() {
	rules, _ := rulesets.Lookup("rhombination")
	s := solver.New(rules, input.Limits{})
	for p, err := range s.Enumerate(context.Background(), solver.Group{Size: 2, Components: 1}, solver.Shard{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p)
	}
	// Unordered output:
	// >/<
	// <>
	// </>
}
