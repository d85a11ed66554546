package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
)

var (
	// A command goes on in lines that are indented by four spaces. Its output follows.
	consoleCommand = regexp.MustCompile(`(?m)^\$ (.*\n(?: {4}[^ \d].*\n)*)((?:(?:[^$\n].*)?\n)*)`)
	noteLine       = regexp.MustCompile(`(?m)^note: .*\n`)
	// These take a minute or more, or never end.
	slowCommand = regexp.MustCompile(`(?m)^(make|cgtdb (serve|nightly|import --max-size 16)) .*\n`)
)

func TestPagesShowWhatTheCommandsPrint(t *testing.T) {
	for _, name := range []string{"equality.md", "claims.md", "solver.md", "two-player.md"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			followPage(t, name, testdb.Open(t))
		})
	}
}

// Each of these pages starts from what 'make run' leaves, so each gets a copy of that.
func TestReadmeAndTutorialsShowWhatTheCommandsPrint(t *testing.T) {
	t.Parallel()
	starterSet := testdb.MigratedURL(t)
	shell(t, starterSet, "cgtdb import")
	for _, name := range []string{"../README.md", "ask-a-question.md", "watch-a-conjecture.md", "add-a-game.md", "publish.md"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			db := testdb.OpenCopy(t, starterSet)
			followPage(t, name, db)

			// A block of sh shows no output, so its commands need only succeed.
			for _, block := range blocksOf(page(t, name), "sh") {
				quickCommands := slowCommand.ReplaceAllString(block, "")
				shell(t, db.URL, quickCommands)
			}
		})
	}
}

// followPage types a page's console blocks into a shell. A page shows all of the standard
// output, and may show notes from standard error.
func followPage(t *testing.T, name string, db *store.Store) {
	t.Helper()
	session := strings.Join(fenced(t, name, "console"), "")
	commands := consoleCommand.FindAllStringSubmatch(session, -1)
	if len(commands) == 0 {
		t.Fatal("the page has no command")
	}
	servicetest.Link(t, db, service.DefaultLimits())
	dir := dirWithProgram(t)
	for _, command := range commands {
		typed, shown := command[1], command[2]
		var stderr strings.Builder
		sh := exec.CommandContext(t.Context(), "sh", "-c", typed)
		sh.Dir = dir
		sh.Stderr = &stderr
		sh.Env = append(os.Environ(), "CGTDB_DATABASE_URL="+db.URL)
		stdout, err := sh.Output()

		want := noteLine.ReplaceAllString(shown, "")
		if err != nil || string(stdout) != want {
			t.Fatalf("$ %s%s%s%v\nThe page shows:\n%s", typed, stdout, &stderr, err, shown)
		}
		notes := stderr.String()
		for _, note := range noteLine.FindAllString(shown, -1) {
			if !strings.Contains(notes, note) {
				t.Errorf("$ %s%sThe page shows:\n%s", typed, notes, note)
			}
		}
	}
}

// dirWithProgram returns a directory that has bin/cgtdb, as a checkout does after 'make run'.
func dirWithProgram(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	program := abort.Must(exec.LookPath("cgtdb"))
	if err := os.Symlink(filepath.Dir(program), filepath.Join(dir, "bin")); err != nil {
		t.Fatal(err)
	}
	return dir
}
