// Package expected gives tests the tables in testdata/expected. It is not public API.
package expected

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Rows reads a tab- or comma-separated table, such as "hackenbush.tsv", as maps from column name to
// field. A lone - stands for none, and is read as empty.
func Rows(t testing.TB, name string) []map[string]string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(moduleRoot(t), "testdata", "expected", name))
	if err != nil {
		t.Fatal(err)
	}
	separator := "\t"
	if filepath.Ext(name) == ".csv" {
		separator = ","
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(lines) < 2 {
		t.Fatalf("%s has no rows", name)
	}
	columns := strings.Split(lines[0], separator)
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, field := range strings.Split(line, separator) {
			if field != "-" {
				row[columns[i]] = field
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func moduleRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above the working directory (%v)", err)
	return ""
}
