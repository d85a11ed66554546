package reach

import (
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
)

// filesRead returns the runs of the files that a reading of file_rows admits.
func (q *inquiry) filesRead(in *reading) (runs []int) {
	var run int
	var source, ruleset string
	rows, _ := q.db.Query(q.ctx, `SELECT DISTINCT run_id, coalesce(source, ''), ruleset FROM file_rows`)
	abort.Must(pgx.ForEachRow(rows, []any{&run, &source, &ruleset}, func() error {
		isRead := slices.Contains(in.rulesets, q.ruleset(ruleset))
		if isRead && in.admits(class{numbers: map[string]int{"run_id": run}, texts: map[string]string{"source": source, "ruleset": ruleset}}) {
			runs = addOnce(runs, run)
		}
		return nil
	}))
	return runs
}

// fileAmong returns the reading of file_rows that lists what some columns hold, or nil.
func fileAmong(readings []*reading, columns []column) *reading {
	for _, c := range columns {
		in := readingAt(readings, c.alias)
		if in != nil && in.filledBy == files && !in.forAbsence {
			return in
		}
	}
	return nil
}

// checkFiled asks that a file's positions are stored in each named ruleset that they are looked up in.
// In the file's own they always are.
func (q *inquiry) checkFiled(in, file *reading) {
	if q.haveOneRuleset(in, file) {
		return
	}
	runs := q.filesRead(file)
	for _, r := range in.asked {
		rows, _ := q.db.Query(q.ctx, `
			SELECT DISTINCT $1::text, position FROM file_rows f
			WHERE run_id = ANY ($2) AND NOT EXISTS (
				SELECT FROM positions p WHERE p.ruleset = $1 AND p.position = f.position AND (form_id IS NOT NULL OR NOT $3))
			ORDER BY 2`, r.name, runs, q.needsForms(in))
		lacking := abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[lookUp]))
		if len(lacking) > 0 {
			q.adviseFile(in, lacking)
		}
	}
}

// describeFiles counts the files that are read, and asks for their forms if the query needs any.
func (q *inquiry) describeFiles(in *reading, all []*reading) {
	runs := q.filesRead(in)
	if len(runs) == 0 {
		q.gap("file_rows has no file that the query asks for: run 'cgtdb import FILE'")
		return
	}
	q.Range = addOnce(q.Range, "file_rows has the rows of "+progress.Counted(len(runs), "imported file"))
	stops, _ := q.db.Query(q.ctx, `
		SELECT format('%s is stored only up to %s, its member %s', source, label, line)
		FROM runs r, LATERAL (SELECT label, line FROM file_rows f WHERE f.run_id = r.run_id ORDER BY line DESC LIMIT 1) last
		WHERE run_id = ANY ($1) AND starts_with(source, 'family ') AND error IS NOT NULL ORDER BY run_id`, runs)
	for _, stop := range abort.Must(pgx.CollectRows(stops, pgx.RowTo[string])) {
		q.Range = addOnce(q.Range, stop)
	}
	if !slices.ContainsFunc(all, func(other *reading) bool { return other.hasRuleset() && q.needsForms(other) }) {
		return
	}
	rows, _ := q.db.Query(q.ctx, `
		SELECT coalesce(source, 'a file') FROM file_rows f JOIN positions USING (ruleset, position)
		WHERE f.run_id = ANY ($1) AND form_id IS NULL LIMIT 1`, runs)
	for _, file := range abort.Must(pgx.CollectRows(rows, pgx.RowTo[string])) {
		q.gap("positions of %s have no form, birthday or value: import it again without --outcome-only", file)
	}
}
