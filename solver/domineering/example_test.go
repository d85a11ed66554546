package domineering_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/domineering"
	"github.com/cgtdb/cgtdb/solver/input"
)

func Example() {
	ruleset, _ := domineering.New("")
	s, ctx := solver.New(ruleset, input.Limits{}), context.Background()
	for _, c := range []struct {
		board       string
		outcomeOnly bool
	}{{"2x3", false}, {"2x4", false}, {"../.#+1/2", false}, {"6x6", true}} {
		p, err := s.Parse(ctx, c.board)
		if err != nil {
			log.Fatal(err)
		}
		result, err := s.Solve(ctx, p, solver.Request{OutcomeOnly: c.outcomeOnly})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s is in %s, with value %q\n", c.board, result.Outcome, result.Value)
	}
	// Output:
	// 2x3 is in N, with value "{2|-1/2}"
	// 2x4 is in R, with value "Miny(2)"
	// ../.#+1/2 is in L, with value "1/2*"
	// 6x6 is in N, with value ""
}
