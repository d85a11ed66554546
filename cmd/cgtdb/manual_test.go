package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/docs"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
)

func page(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func blocksOf(text, language string) []string {
	block := regexp.MustCompile("(?s)\n```" + language + "\n(.*?\n)```")
	var blocks []string
	for _, match := range block.FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// fenced returns the blocks of one language in a page, of which there must be some.
func fenced(t *testing.T, name, language string) []string {
	t.Helper()
	blocks := blocksOf(page(t, name), language)
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block", name, language)
	}
	return blocks
}

// shell runs lines as a reader would paste them, and returns their standard output.
// TestMain has put cgtdb on the path.
func shell(t *testing.T, databaseURL, lines string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "bash", "-e", "-o", "pipefail", "-c", lines)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "CGTDB_DATABASE_URL="+databaseURL, "CGTDB_DATA_DIR="+command.Dir)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Errorf("%s\n%v: %s", lines, err, &stderr)
	}
	return string(stdout)
}

func examples(command *cli.Command) []string {
	_, lines, _ := strings.Cut(command.Description, "\nExamples:\n  ")
	return strings.FieldsFunc(strings.ReplaceAll(lines, "\n  ", "\n"), func(r rune) bool { return r == '\n' })
}

func TestEachCommandHasExamplesAndIsInTheManual(t *testing.T) {
	var check func(path string, commands []*cli.Command)
	check = func(path string, commands []*cli.Command) {
		for _, command := range commands {
			name := path + " " + command.Name
			if !strings.Contains(strings.Join(examples(command), "\n"), name) {
				t.Errorf("the help of %s has no example of it", name)
			}
			check(name, command.Subcommands)
		}
	}
	check("cgtdb", commands())
	for _, command := range commands() {
		if !strings.Contains(page(t, "commands.md"), "\n| `"+command.Name+"` |") {
			t.Errorf("commands.md does not list %s", command.Name)
		}
	}
}

func TestExamplesThatNeedNoDatabase(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"solve", "enumerate", "compare", "draw", "rulesets"} {
		shell(t, "", strings.Join(examples(newApp().Command(name)), "\n"))
	}
	for _, block := range fenced(t, "commands.md", "console") {
		for _, shown := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
			line, want, _ := strings.Cut(shown+"\n", "\n")
			if got := shell(t, "", line); got != want {
				t.Errorf("commands.md: %s prints\n%s", line, got)
			}
		}
	}
}

func TestCookbook(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	servicetest.Link(t, db, service.DefaultLimits())
	url := db.URL
	shell(t, url, fenced(t, "cookbook.md", "sh")[0])
	recipes := docs.Cookbook()
	if want := strings.Count(page(t, "cookbook.md"), "\n### "); len(recipes) != want {
		t.Errorf("%d recipes under %d headings", len(recipes), want)
	}
	for _, recipe := range recipes {
		var stdout, stderr strings.Builder
		run(t.Context(), []string{"--database", url, "sql", recipe.SQL}, strings.NewReader(""), &stdout, &stderr)
		if got := stdout.String(); got != recipe.Result || strings.Count(got, "\n") < 3 {
			t.Errorf("%s gives\n%s%s", recipe.Title, got, &stderr)
		}
	}
	// These examples need positions too.
	shell(t, url, fenced(t, "exporting.md", "sh")[0])
	shell(t, url, strings.Join(append(examples(sqlCommand()), examples(exportCommand())...), "\n"))
}

func TestSurveysPage(t *testing.T) {
	t.Parallel()
	got := shell(t, testdb.MigratedURL(t), fenced(t, "importing.md", "sh")[1])
	for _, want := range []string{`(?m)^ +8 +2 +<>\./><>/<><$`, `(?m)^[#./]+ +\*2$`} {
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("no %s in:\n%s", want, got)
		}
	}
}

func TestSchemaPageAndCommentsCoverEveryView(t *testing.T) {
	db, text := testdb.Open(t), page(t, "schema.md")
	const columns = `FROM pg_class v JOIN pg_attribute c ON c.attrelid = v.oid
		WHERE v.relkind = 'v' AND v.relnamespace = current_schema()::regnamespace AND v.relname NOT LIKE 'cgt\_%' `
	for _, bare := range testdb.Lines(t, db, `SELECT v.relname, c.attname `+columns+
		`AND (obj_description(v.oid, 'pg_class') IS NULL OR col_description(v.oid, c.attnum) IS NULL)`) {
		t.Errorf("%s lacks a comment", bare)
	}
	views := testdb.Lines(t, db, `SELECT v.relname, string_agg(c.attname, ' ' ORDER BY c.attnum) `+columns+`GROUP BY 1`)
	for _, view := range views {
		names := strings.Fields(view)
		row := "(?m)^\\| `" + names[0] + "` \\|.*\\| `" + strings.Join(names[1:], "`, `") + "` \\|$"
		if !regexp.MustCompile(row).MatchString(text) {
			t.Errorf("schema.md has no row for %s with the columns %q", names[0], names[1:])
		}
	}
	if listed := len(regexp.MustCompile("(?m)^\\| `\\w+` \\|").FindAllString(text, -1)); listed != len(views) {
		t.Errorf("schema.md lists %d views, and there are %d", listed, len(views))
	}
}
