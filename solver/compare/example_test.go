package compare_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func ExampleGames() {
	ctx := context.Background()
	ruleset, err := rulesets.Lookup("rhombination")
	if err != nil {
		log.Fatal(err)
	}
	s := solver.New(ruleset, input.Limits{})
	hexagon, err := s.Parse(ctx, "<>/></<>")
	if err != nil {
		log.Fatal(err)
	}
	verdict, err := compare.Games(ctx, s, hexagon, s.Sum(), compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Equal == compare.Yes, verdict.Witness, verdict.GOutcome, verdict.HOutcome)
	// Output: false ><>/<></>.> CRR CRL
}
