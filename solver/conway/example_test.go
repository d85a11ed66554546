package conway_test

import (
	"fmt"

	"github.com/cgtdb/cgtdb/solver/conway"
)

func Example() {
	table := conway.NewTable(nil)
	star := table.Nimber(1)
	up := table.Make([]conway.Value{0}, []conway.Value{star})
	upStar := table.Add(up, star)

	fmt.Println(table.Text(up), table.Outcome(up))
	fmt.Println(table.Text(upStar), table.Outcome(upStar))
	fmt.Println(table.LessEq(star, up), table.LessEq(star, table.Add(up, up)))
	// Output:
	// ^ L
	// ^* N
	// false true
}

func ExampleTable_Parse() {
	table := conway.NewTable(nil)
	for _, text := range []string{"{{3|2}|1}", "3+-1", "{0||0|-2}", "{3|2|1}"} {
		if g, err := table.Parse(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(table.Text(g), "=", table.Plain(g))
		}
	}
	// Output:
	// {3|2||1} = {{3|2}|1}
	// {4|2} = {4|2}
	// Tiny(2) = {0|{0|-2}}
	// column 5: ambiguous bars: give the outer game more of them, as in {3|2||1} or {3||2|1}, or use braces
}

func ExampleTable_Thermograph() {
	table := conway.NewTable(nil)
	g, _ := table.Parse("{3|2||1}")
	fmt.Println("mean", table.Mean(g), "temperature", table.Temperature(g))
	for _, corner := range table.Thermograph(g).Left {
		fmt.Println("at", corner.Temperature.RatString(), "the left wall is at", corner.Value.RatString())
	}
	// Output:
	// mean 7/4 temperature 3/4
	// at -1 the left wall is at 2
	// at 1/2 the left wall is at 2
	// at 3/4 the left wall is at 7/4
}
