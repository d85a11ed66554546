package reach

import (
	"slices"
	"strings"
	"testing"
)

func TestStatementsEndOnlyAtTheirOwnSemicolons(t *testing.T) {
	for script, want := range map[string][]string{
		" ; -- nothing":                       nil,
		"SELECT 1;SELECT 2; -- ; x":           {"SELECT 1", "SELECT 2"},
		`SELECT ';''', ";", E'\';'; TABLE t`:  {`SELECT ';''', ";", E'\';'`, "TABLE t"},
		"DO $x$ $$; $x$; /* ; /* ; */ ; */ a": {"DO $x$ $$; $x$", "a"},
		"SELECT a$b$; SELECT $1; é":           {"SELECT a$b$", "SELECT $1", "é"},
	} {
		got := Statements(script)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func FuzzStatements(f *testing.F) {
	f.Add("SELECT 'a;', $$;$$ /* /* */ ; */; E'\\'' \xff \"")
	f.Fuzz(func(t *testing.T, script string) {
		for _, statement := range Statements(script) {
			if !strings.Contains(script, statement) || len(tokens(statement)) == 0 || !strings.HasSuffix(statement, queryIn(statement)) {
				t.Errorf("%q is no statement of %q", statement, script)
			}
		}
	})
}

// A filter that is misread must leave both answers open, or choose one: it may not rule out every row unseen.
func FuzzCondition(f *testing.F) {
	f.Add(`((p.ruleset = ANY ('{nim,"nim:2"}'::text[])) AND (NOT (4 < p.size)) OR ((p.value)::text IS NOT NULL))`)
	f.Add(`(CASE p.outcome WHEN 'N'::text THEN true END) ) ( p.size >=`)
	f.Fuzz(func(t *testing.T, filter string) {
		reader := newPlanReader()
		reader.readCondition(filter)
		got := parseExpression(filter).condition().truth(func(c comparison) truth { return c.ofNumber(4) })
		if !got.mayHold && !got.mayFail {
			t.Errorf("%q neither holds nor fails", filter)
		}
	})
}
