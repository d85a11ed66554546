package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
)

func TestCensus(t *testing.T) {
	const largest = 11
	want := "size,outcome,birthday,boards\n"
	for _, row := range expected.Rows(t, "rhombination-census.csv") {
		if size, err := strconv.Atoi(row["size"]); err != nil || size <= largest {
			want += fmt.Sprintf("%s,%s,%s,%s\n", row["size"], row["outcome"], row["birthday"], row["boards"])
		}
	}
	var out strings.Builder
	status := run([]string{strconv.Itoa(largest)}, &out, &out)
	if status != 0 || out.String() != want {
		t.Errorf("exit status %d and\n%s", status, &out)
	}
}

// Outcomes alone would not show that two forms were taken for one, which would save time.
func TestFormsAreCountedAsInTheTable(t *testing.T) {
	s := newSolver()
	for i, row := range expected.Rows(t, "rhombination-counts.csv")[:11] {
		forms := map[form]bool{}
		eachPolyiamond(i+1, func(b *board) {
			g := s.solve(b)
			s.pieces[b.key()] = g
			forms[g] = true
		})
		if strconv.Itoa(len(forms)) != row["forms"] {
			t.Errorf("size %s has %d forms, want %s", row["size"], len(forms), row["forms"])
		}
	}
}

func TestUsage(t *testing.T) {
	for _, args := range []string{"", "0", "21", "ten", "3 4"} {
		var stdout, stderr strings.Builder
		status := run(strings.Fields(args), &stdout, &stderr)
		if status != 2 || stdout.Len() > 0 || !strings.HasPrefix(stderr.String(), "usage") {
			t.Errorf("%q: exit status %d, %q and %q", args, status, &stdout, &stderr)
		}
	}
}
