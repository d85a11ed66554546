package solver_test

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/solver/input"
)

func TestPublishedOperations(t *testing.T) {
	for _, ruleset := range []string{"tree:2", "domineering"} {
		s := newSolver(t, ruleset, input.Limits{})
		for _, row := range expected.Rows(t, "operations.tsv") {
			_, got, err := attempt(t.Context(), s, row["expression"])
			if row["value"] == "undefined" {
				if !input.IsBad(err) || !strings.Contains(err.Error(), "all-small") {
					t.Errorf("%s %s: got %s, %v; want a refusal", ruleset, row["expression"], got.Value, err)
				}
				continue
			}
			want, unread := s.Values().Parse(row["value"])
			if err != nil || unread != nil || got.Conway != want {
				t.Errorf("%s %s: got %s, %v; want %s, %v", ruleset, row["expression"], got.Value, err, row["value"], unread)
			}
		}
	}
}

var operationsBesidePositions = []struct{ ruleset, text, want string }{
	{"domineering", "2x2+{2|-1}.Cool(1)", "{2|1||0|-1}"},
	{"domineering", "1/2.Overheat(2,1+2)+2x1", "{4|0}"},
	{"domineering", "2x1+1:+-1", "{3|3/2}"},
	{"domineering", "2x1+-1:1", "{3|-1}"}, // 1 ± (1:1)
	{"domineering", "2x1+ +-1:0", "{2|0}"},
	{"nim:2", "3+(4).LeftStop", "4*3"},
	{"nim:2", "0.Heat(1)+1,2", "*3"},

	{"domineering", "2x3.Cool(1)", "column 4: an operation takes a value, and 2x3 is a position of domineering"},
	{"domineering", "1+(2x3).Cool(1)", "column 8: an operation takes a value, and 2x3 is"},
	{"domineering", "../...Freeze", "column 6: an operation takes a value, and ../.. is"},
	{"domineering", "2x3:1", "column 4: an operation takes a value"},
	{"nim:2", "4.LeftStop", "column 2: an operation takes a value, and 4 is a position of nim:2"},
	{"nim:2", "1:1", "column 2: an operation takes a value"},
	{"domineering", "2x3+1.Warm", `column 7: "Warm" is not an operation`},
	{"domineering", "2x3+-1:*.Cool(*)", "column 15: a game is cooled by a number"},
	{"tree:2", "1+*.Cool(*)", "column 10: a game is cooled by a number"},
}

func TestOperationsBesidePositions(t *testing.T) {
	for _, c := range operationsBesidePositions {
		_, result, err := attempt(t.Context(), newSolver(t, c.ruleset, input.Limits{}), c.text)
		refused := input.IsBad(err) && strings.HasPrefix(err.Error(), c.want)
		if result.Value != c.want && !refused {
			t.Errorf("%s %s: got %q, %v; want %s", c.ruleset, c.text, result.Value, err, c.want)
		}
	}
}
