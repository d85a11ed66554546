package answers

import (
	"bytes"
	"io"
	"testing"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// subsets returns every Domineering board within a rectangle, one a line.
func subsets(rows, columns int) []byte {
	var text []byte
	for board := range 1 << (rows * columns) {
		for cell := range rows * columns {
			if cell > 0 && cell%columns == 0 {
				text = append(text, '/')
			}
			text = append(text, "#."[board>>cell&1])
		}
		text = append(text, '\n')
	}
	return text
}

func BenchmarkSubsetsOf4x5(b *testing.B) {
	domineering, err := rulesets.Lookup("domineering")
	if err != nil {
		b.Fatal(err)
	}
	boards := subsets(4, 5)
	b.ReportAllocs()
	for b.Loop() {
		out := Output{To: io.Discard, Format: query.Format{Syntax: query.CSV}}
		if err := OfLines(b.Context(), Question{Ruleset: domineering}, bytes.NewReader(boards), out); err != nil {
			b.Fatal(err)
		}
	}
}
