package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cgtdb/cgtdb/internal/testdb"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cgtdb": main})
}

// TestScripts runs testdata/script/*.txtar. Besides testscript's own commands, a script has:
//
//	exits N cgtdb ARGS...   run the program and require the exit status N
//	database [empty]        point CGTDB_DATABASE_URL at a fresh database, migrated unless empty
//
// $EXPECTED is the directory of expected tables, and $REPO the top of the repository.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("REPO", repo)
			env.Setenv("EXPECTED", filepath.Join(repo, "testdata", "expected"))
			// No script may reach the private server of whoever runs the tests.
			env.Setenv("CGTDB_DATA_DIR", filepath.Join(env.WorkDir, "data"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":    exits,
			"database": database,
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits N PROGRAM ARGS...")
	}
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// testKey finds a script's own test among its values.
type testKey struct{}

func database(ts *testscript.TestScript, negated bool, args []string) {
	t := ts.Value(testKey{}).(testing.TB)
	switch {
	case !negated && len(args) == 0:
		ts.Setenv("CGTDB_DATABASE_URL", testdb.MigratedURL(t))
	case !negated && len(args) == 1 && args[0] == "empty":
		ts.Setenv("CGTDB_DATABASE_URL", testdb.URL(t))
	default:
		ts.Fatalf("usage: database [empty]")
	}
}
