package form_test

import (
	"testing"

	"github.com/cgtdb/cgtdb/solver/form"
)

// A table sorts long lists of options by another method than short ones.
func TestTableHashesAsHashDoes(t *testing.T) {
	table := form.NewTable(3, nil)
	var (
		options []form.Form
		ids     []form.ID
	)
	for n := range 40 {
		g := table.FreeMoves(1, n)
		options, ids = append(options, g, g), append(ids, table.ID(g))
		if got, want := table.ID(table.Make([][]form.Form{nil, options, {0}})), form.Hash([][]form.ID{nil, ids, {table.ID(0)}}); got != want {
			t.Fatalf("%d options: got %s, want %s", n+1, got, want)
		}
	}
}

func FuzzParseID(f *testing.F) {
	f.Add("4546aae5-6f19-e1a2-c3d5-5223a8aa34f9")
	f.Add("4546aae5")
	f.Fuzz(func(t *testing.T, text string) {
		id, err := form.ParseID(text)
		if err != nil {
			return
		}
		if again, err := form.ParseID(id.String()); err != nil || again != id {
			t.Fatalf("%s reads back as %s (%v)", id, again, err)
		}
	})
}
