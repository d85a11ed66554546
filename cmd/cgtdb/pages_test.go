package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")
	// A command goes on in lines that are indented by four spaces. Its output follows.
	consoleCommand = regexp.MustCompile(`(?m)^\$ (.*\n(?: {4}[^ \d].*\n)*)((?:(?:[^$\n].*)?\n)*)`)
)

// TestPagesShowWhatTheCommandsPrint types each page's console blocks into a shell, on a fresh database.
func TestPagesShowWhatTheCommandsPrint(t *testing.T) {
	for _, page := range []string{"tutorial.md", "your-own-game.md", "equality.md", "claims.md", "solver.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join("../../docs", page))
			if err != nil {
				t.Fatal(err)
			}
			var session strings.Builder
			for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
				session.WriteString(block[1])
			}
			commands := consoleCommand.FindAllStringSubmatch(session.String(), -1)
			if len(commands) == 0 {
				t.Fatal("the page has no command")
			}
			dir, db := t.TempDir(), testdb.Open(t)
			servicetest.Link(t, db, service.DefaultLimits())
			for _, command := range commands {
				var notes strings.Builder
				shell := exec.CommandContext(t.Context(), "sh", "-c", command[1])
				shell.Dir, shell.Stderr, shell.Env = dir, &notes, append(os.Environ(), "CGTDB_DATABASE_URL="+db.URL)
				if got, err := shell.Output(); err != nil || string(got) != command[2] {
					t.Fatalf("$ %s%s%s%v\nThe page shows:\n%s", command[1], got, &notes, err, command[2])
				}
			}
		})
	}
}
