package form_test

import (
	"fmt"

	"github.com/cgtdb/cgtdb/solver/form"
)

func ExampleTable() {
	t := form.NewTable(3, nil)
	left := t.FreeMoves(0, 1)
	sum := t.Add(left, t.Turn(left))
	fmt.Println(t.Short(sum), t.Text(sum), t.Podium(sum), t.Birthday(sum))
	fmt.Println(t.ID(0))
	// Output:
	// {1_C|1_L|} {{|0|}|{0||}|} CCC 2
	// 4546aae5-6f19-e1a2-c3d5-5223a8aa34f9
}
