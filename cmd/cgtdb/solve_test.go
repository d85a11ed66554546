package main

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
)

// csvOf runs a command in this process, and returns its rows by column name.
func csvOf(t *testing.T, args ...string) []map[string]string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := run(t.Context(), append(args, "--format", "csv"), strings.NewReader(""), &stdout, &stderr); status != exitDone {
		t.Fatalf("%q: exit status %d: %s", args, status, &stderr)
	}
	records, err := csv.NewReader(&stdout).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%q: got %q, %v", args, records, err)
	}
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestSolveSpellsTheExpectedTables(t *testing.T) {
	type row = map[string]string
	for _, table := range []struct {
		file   string
		args   func(row) []string
		fields row // the table's column for each field of solve
	}{
		{
			"rhombination-games.tsv", func(r row) []string { return []string{r["game"]} },
			row{"outcome": "outcome", "birthday": "birthday", "form_id": "form_id"},
		},
		{
			"hackenbush.tsv", func(r row) []string { return []string{r["position"], "--ruleset", "hackenbush:" + r["players"]} },
			row{"outcome": "leaders", "value": "real_sum", "estimate": "estimate", "error": "error", "conway": "conway"},
		},
		{
			"monotonic.tsv", func(r row) []string { return []string{r["position"], "--ruleset", "monotonic"} },
			row{"outcome": "winner", "value": "C", "to_move": "to_move", "best_moves": "best_moves"},
		},
	} {
		t.Run(table.file, func(t *testing.T) {
			for _, want := range expected.Rows(t, table.file) {
				args := append([]string{"solve"}, table.args(want)...)
				got := csvOf(t, args...)[0]
				for field, column := range table.fields {
					if got[field] != want[column] {
						t.Errorf("%q: %s is %q, want %q", args, field, got[field], want[column])
					}
				}
			}
		})
	}
}

func TestEachListedRulesetSolvesItsExampleUnderEachConvention(t *testing.T) {
	for _, listed := range csvOf(t, "rulesets") {
		for i, convention := range strings.Fields(listed["conventions"]) {
			args := []string{"solve", listed["example"], "--ruleset", listed["ruleset"], "--moves"}
			if i > 0 {
				args = append(args, "--convention", convention)
			}
			got := csvOf(t, args...)[0]
			if got["ruleset"] != listed["ruleset"] || got["convention"] != convention || got["outcome"] == "" || !strings.HasPrefix(got["moves"], "[{") {
				t.Errorf("%q: got %q", args, got)
			}
		}
	}
}
