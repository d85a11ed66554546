package rhombination_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rhombination"
)

func ExampleTurn() {
	rules, _ := rhombination.New("")
	leftsMove, err := solver.New(rules, input.Limits{}).Parse(context.Background(), ">/<")
	if err != nil {
		log.Fatal(err)
	}
	centersMove, _ := rhombination.Turn(leftsMove, 60)
	fmt.Println(centersMove)
	// Output: <>
}
