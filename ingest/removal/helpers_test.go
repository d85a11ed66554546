package removal_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/ingest/fileimport"
	"github.com/cgtdb/cgtdb/ingest/files"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver"
)

type database struct {
	*store.Store
	t *testing.T
}

func open(t *testing.T) database { return database{testdb.Open(t), t} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (d database) lines(sql string) []string {
	d.t.Helper()
	return testdb.Lines(d.t, d.Store, sql)
}

func (d database) want(sql string, want ...string) {
	d.t.Helper()
	if got := d.lines(sql); !slices.Equal(got, want) {
		d.t.Fatalf("%s\ngives %.2000q\n want %.2000q", sql, got, want)
	}
}

func (d database) ruleset(name string) solver.Ruleset {
	d.t.Helper()
	r, err := d.Rulesets.Lookup(name)
	must(d.t, err)
	return r
}

func (d database) plan(ruleset string, size, components int) ingest.Plan {
	return ingest.Plan{Ruleset: d.ruleset(ruleset), MaxSize: size, Components: components}
}

func (d database) enumerate(ruleset string, size, components int) {
	d.t.Helper()
	_, err := ingest.Import(d.t.Context(), d.Store, d.plan(ruleset, size, components), ingest.WorkOptions{})
	must(d.t, err)
}

func (d database) queue(ruleset string, size, components int) {
	d.t.Helper()
	_, err := ingest.Enqueue(d.t.Context(), d.Store, d.plan(ruleset, size, components))
	must(d.t, err)
}

func (d database) work() {
	d.t.Helper()
	must(d.t, ingest.Work(d.t.Context(), d.Store, ingest.WorkOptions{UntilDone: true}))
}

func (d database) importFile(ruleset string, outcomeOnly bool, games ...string) {
	d.t.Helper()
	_, err := fileimport.Import(d.t.Context(), d.Store, fileimport.File("file", strings.NewReader(strings.Join(games, "\n"))), fileimport.Options{
		Rulesets: d.Rulesets, Ruleset: d.ruleset(ruleset), OutcomeOnly: outcomeOnly,
		Bad:         func(row files.Row) error { return row.Err },
		Unconfirmed: func(files.Row, fileimport.Unconfirmed) error { return nil },
	})
	must(d.t, err)
}

func (d database) importDataset(dir string) {
	d.t.Helper()
	_, err := dataset.Import(d.t.Context(), d.Store, dir, dataset.ImportOptions{})
	must(d.t, err)
}

// remove also checks what must hold after any removal.
func (d database) remove(target removal.Target) removal.Plan {
	d.t.Helper()
	plan, err := removal.Remove(d.t.Context(), d.Store, target, nil)
	must(d.t, err)
	d.wantSound()
	return plan
}

func (d database) wantSound() {
	d.t.Helper()
	_, err := verify.Run(d.t.Context(), d.Store, verify.Options{Report: func(fault verify.Fault) error {
		return fmt.Errorf("verify finds a fault: %+v", fault)
	}})
	must(d.t, err)
	d.want(`SELECT form_id AS orphan FROM forms EXCEPT (SELECT form_id FROM positions UNION SELECT option_id FROM options)`)
	d.want(`SELECT run_id FROM runs r WHERE positions_added <> (SELECT count(*) FROM positions p WHERE p.run_id = r.run_id)`)
	d.want(`SELECT position FROM positions JOIN runs USING (run_id) WHERE status = 'removed'`)
	d.want(`SELECT ruleset, position FROM file_rows EXCEPT SELECT ruleset, position FROM positions`)
}

// wantContentsOf compares all that imports store, the runs aside.
func (d database) wantContentsOf(undisturbed database) {
	d.t.Helper()
	for _, rows := range []string{
		`SELECT ruleset, position, size, components, form_id, birthday, outcome, value FROM positions`,
		`TABLE forms`, `TABLE options`, `TABLE sums`, `TABLE details`, `TABLE coverage`, `TABLE census`,
	} {
		sql := `SELECT r::text FROM (` + rows + `) r ORDER BY 1`
		d.want(sql, undisturbed.lines(sql)...)
	}
}
