package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// findDuckDB looks where scripts/install puts it.
func findDuckDB(t *testing.T) string {
	t.Helper()
	for _, name := range []string{abort.Must(filepath.Abs("../../bin/duckdb")), "duckdb"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("DuckDB is missing: run scripts/install duckdb")
	return ""
}

func TestDuckDBReadsTheExportedFolderAsPostgreSQLDoesItsView(t *testing.T) {
	t.Parallel()
	duckdb := findDuckDB(t)
	url := testdb.MigratedURL(t)
	// Size 10 comes after 6 only if the folders' names are read as numbers.
	shell(t, url, `cgtdb import --max-size 6 --components 2; echo '<>/></<>/></<>' | cgtdb import -`)
	blocks := fenced(t, "exporting.md", "sh")
	export, ask := blocks[1], blocks[2]
	withoutUserSettings := fmt.Sprintf(`duckdb() { %q -init /dev/null "$@"; }; `, duckdb)
	got := shell(t, url, export+withoutUserSettings+ask)

	sql := strings.Split(ask, `"`)[1]
	sql = regexp.MustCompile(`read_parquet\(.*\)`).ReplaceAllString(sql, "positions")
	want := shell(t, url, `cgtdb sql --format csv "`+sql+`"`)
	if got != want || !strings.Contains(want, "\nrhombination,6,RLC,") || !strings.Contains(want, "\nrhombination,10,") {
		t.Errorf("DuckDB answers\n%s\nand PostgreSQL\n%s", got, want)
	}
}
