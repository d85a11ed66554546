package conway_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/conway"
)

func parse(t testing.TB, table *conway.Table, text string) conway.Value {
	t.Helper()
	g, err := table.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return g
}

func TestDayThreeAgreesWithCGSuite(t *testing.T) {
	table := conway.NewTable(nil)
	for _, row := range expected.Rows(t, "born-by-day-3.tsv") {
		g := parse(t, table, row["plain"])
		if parse(t, table, row["cgsuite"]) != g {
			t.Errorf("%s and %s are read as different values", row["plain"], row["cgsuite"])
		}
		birthday, _ := table.Birthday(g)
		left, right := table.Stops(g)
		for column, got := range map[string]string{
			"birthday": strconv.FormatInt(birthday, 10), "outcome": table.Outcome(g),
			"left_stop": left.RatString(), "right_stop": right.RatString(),
			"mean": table.Mean(g).RatString(), "temperature": table.Temperature(g).RatString(),
			"cgsuite": table.Text(g),
		} {
			if got != row[column] {
				t.Errorf("%s: %s is %s, want %s", row["plain"], column, got, row[column])
			}
		}
	}
}
