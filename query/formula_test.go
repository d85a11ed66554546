package query

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFormulasAreGuarded(t *testing.T) {
	for _, cell := range []string{
		"=1+1", "=A1", "+SUM(A1:A9)", "-SUM(A1:A9)", "@SUM(A1)", "-1+A1", "+-1+A1", "-2*B2", "===:number+A1",
		"\t=1+1", "\r=1+1", "\n=1+1", "-1\n=1+1", "- a note",
	} {
		for raw, want := range map[bool]string{false: "'" + cell, true: cell} {
			text, _ := written(Format{Syntax: CSV, Raw: raw}, TextColumns(cell), []string{cell})
			records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
			if err != nil || records[0][0] != want || records[1][0] != want {
				t.Errorf("raw %v: got %q, %v; want %q as header and cell", raw, records, err, want)
			}
		}
	}
}

func TestNotationIsNotGuarded(t *testing.T) {
	var guard formulaGuard
	cells := []string{"-3", "-0.25", "-1e-05", "-Infinity", "=", "==<", "-1823437481924", "+-{3|1}", "-1/2,0"}
	tables, _ := filepath.Glob("../testdata/expected/*.tsv")
	for _, table := range tables {
		text, err := os.ReadFile(table)
		if err != nil {
			t.Fatal(err)
		}
		cells = append(cells, strings.FieldsFunc(string(text), func(r rune) bool { return r == '\t' || r == '\n' })...)
	}
	risky := 0
	for _, cell := range cells {
		if cell == "-" { // the tables' mark for none
			continue
		}
		if startsFormula[cell[0]] {
			risky++
		}
		if guard.wouldRun([]byte(cell)) {
			t.Errorf("%q is guarded", cell)
		}
	}
	if risky < 1000 {
		t.Errorf("only %d cells begin as formulas do", risky)
	}
}
