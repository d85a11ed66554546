package pgserver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
)

// dirWith returns a new directory with a program that runs one line.
func dirWith(t *testing.T, name, line string) string {
	dir := t.TempDir()
	abort.On(os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+line+"\n"), 0o755))
	return dir
}

func TestTheHintNamesOnlyAPackageThatAptHas(t *testing.T) {
	cache := dirWith(t, "apt-cache", `[ "$2" = postgresql-15 ] && printf 'Package: %s\nFilename: pool/main\n' "$2"`)
	t.Setenv("PATH", dirWith(t, "apt-get", "")+":"+cache)
	for major, want := range map[int]string{15: "apt-get install postgresql-15", 14: "cgtdb-postgresql-14 -c conda-forge postgresql=14"} {
		if got := installCommand(t.Context(), major); !strings.HasSuffix(got, want) {
			t.Errorf("for %d the hint is %s", major, got)
		}
	}
}

func TestAClientIsTheOldestThatSuitsTheServer(t *testing.T) {
	var dirs []string
	for _, version := range []string{"90.1", "93.1", "92.1"} {
		dirs = append(dirs, dirWith(t, "pg_dump", "echo 'pg_dump (PostgreSQL) "+version+"'"))
	}
	t.Setenv(binVariable, "")
	t.Setenv("PATH", strings.Join(dirs, ":"))
	got, err := Client(t.Context(), "pg_dump", 91)
	if err != nil || filepath.Dir(got) != dirs[2] {
		t.Errorf("got %s, %v; want the one in %s", got, err, dirs[2])
	}
	_, err = Client(t.Context(), "pg_dump", 94)
	if err == nil || !strings.Contains(err.Error(), "needs pg_dump 94 or later") {
		t.Errorf("got %v", err)
	}
}
