package reach

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
)

// A table is one of the user's, as a plan reads it.
type table struct {
	schema, name string
	forAbsence   bool
}

// A list is a column of such a table whose texts are looked up in a view.
type list struct {
	table
	column string
	in     column
}

const longestList = 10_000

// readList takes the texts of a list as literals, so that they are checked like any others.
func (r *planReader) readList(ctx context.Context, conn *pgconn.PgConn, l list) error {
	sql := fmt.Sprintf(`SELECT json_agg(cell ORDER BY cell) FROM (SELECT DISTINCT %s::text AS cell FROM %s WHERE %[1]s IS NOT NULL LIMIT %[3]d) cells`,
		pgx.Identifier{l.column}.Sanitize(), pgx.Identifier{l.schema, l.name}.Sanitize(), longestList+1)
	var texts []string
	if err := selectJSON(ctx, conn, &texts, sql); err != nil {
		return err
	}
	switch {
	case len(texts) > longestList:
		r.doubt("the table %s lists too much to check that all is stored: import it as a file, and join file_rows", l.name)
	case len(texts) == 0 && !l.forAbsence:
		r.doubt("the table %s lists nothing to look up", l.name)
	default:
		r.addLiterals(literal{column: l.in, negated: l.forAbsence}, texts)
	}
	return nil
}

// listedPositions returns those that a reading looks up by their stored spellings.
func (q *inquiry) listedPositions(in *reading) (listed []string) {
	for _, l := range q.literals {
		isSpelling := func(r *ruleset) bool { return in.spell(r, l).stored == l.text }
		if l.column == (column{in.alias, "position"}) && !l.negated && slices.ContainsFunc(in.rulesets, isSpelling) {
			listed = append(listed, l.text)
		}
	}
	return listed
}

// checkListed asks that each position which a reading looks up is stored. A reading that has no
// others needs no complete group.
func (q *inquiry) checkListed(in *reading) {
	if in.filledBy != imports || in.columns["position"] != positionColumn {
		return
	}
	isFiled := func(c column) bool {
		return q.scanOf(c) != nil && q.scanOf(c).filledBy == files && !q.scanOf(c).forAbsence
	}
	tied := q.tiedTo(column{in.alias, "position"})
	needsAnalysis := slices.ContainsFunc(in.rulesets, in.needsAnalysis)
	if slices.ContainsFunc(tied, isFiled) {
		in.isListed = !needsAnalysis
		return
	}
	listed := q.listedPositions(in)
	if len(listed) == 0 || !q.areStored(in, listed) {
		return
	}
	isTable := func(c column) bool { return q.tableOf[c.alias] != table{} && !q.tableOf[c.alias].forAbsence }
	isOnlyThose := slices.ContainsFunc(tied, isTable) || !in.admits(class{texts: map[string]string{"position": unheardOf}})
	// Of several rulesets that the query names, only one may have them.
	isOfOneRuleset := in.open || len(in.rulesets) == 1
	in.isListed = isOnlyThose && isOfOneRuleset && !needsAnalysis
	if in.isListed {
		q.Range = addOnce(q.Range, "the database has the "+progress.Counted(len(listed), "position")+" that the query lists")
	}
}

// areStored notes a gap if they are not.
func (q *inquiry) areStored(in *reading, listed []string) bool {
	var names []string
	for _, r := range in.rulesets {
		names = append(names, r.name)
	}
	needsForms := q.needsForms(in)
	rows, _ := q.db.Query(q.ctx, `
		SELECT listed FROM unnest($1::text[]) listed
		WHERE NOT EXISTS (SELECT FROM positions WHERE ruleset = ANY ($2) AND position = listed AND (form_id IS NOT NULL OR NOT $3))`,
		listed, names, needsForms)
	missing := abort.Must(pgx.CollectRows(rows, pgx.RowTo[string]))
	if len(missing) == 0 {
		return true
	}
	what := quote(missing[0])
	if len(missing) > 1 {
		what += " and " + progress.Counted(len(missing)-1, "other")
	}
	advice := "'cgtdb import FILE --ruleset " + q.likeliest(in.rulesets).name + "' stores a list of positions"
	if needsForms {
		advice += ", with their forms unless --outcome-only is given"
	}
	q.gap("the query looks up %s, which the database lacks: %s", what, advice)
	in.isListed = true // so that no enumeration is advised as well
	return false
}

// needsForms reports whether the query tests a column that --outcome-only leaves NULL.
func (q *inquiry) needsForms(in *reading) bool {
	comesWithForm := func(name string) bool {
		return slices.Contains([]columnKind{formColumn, birthdayColumn, valueColumn}, in.columns[name])
	}
	return slices.ContainsFunc(in.tested, comesWithForm) && !slices.ContainsFunc(in.rulesets, func(r *ruleset) bool { return !hasForms(r.Ruleset) })
}

// describeFiles counts the files that a scan of file_rows admits.
func (q *inquiry) describeFiles(in *reading, all []*reading) {
	var run int
	var source, ruleset string
	read := map[int]bool{}
	rows, _ := q.db.Query(q.ctx, `SELECT DISTINCT run_id, coalesce(source, ''), ruleset FROM file_rows`)
	abort.Must(pgx.ForEachRow(rows, []any{&run, &source, &ruleset}, func() error {
		isRead := slices.Contains(in.rulesets, q.ruleset(ruleset))
		if isRead && in.admits(class{numbers: map[string]int{"run_id": run}, texts: map[string]string{"source": source, "ruleset": ruleset}}) {
			read[run] = true
		}
		return nil
	}))
	if len(read) == 0 {
		q.gap("file_rows has no file that the query asks for: run 'cgtdb import FILE'")
		return
	}
	q.Range = addOnce(q.Range, "file_rows has the rows of "+progress.Counted(len(read), "imported file"))
	if !slices.ContainsFunc(all, func(other *reading) bool { return other.hasRuleset() && q.needsForms(other) }) {
		return
	}
	rows, _ = q.db.Query(q.ctx, `
		SELECT coalesce(source, 'a file') FROM file_rows f JOIN positions USING (ruleset, position)
		WHERE f.run_id = ANY ($1) AND form_id IS NULL LIMIT 1`, slices.Collect(maps.Keys(read)))
	for _, file := range abort.Must(pgx.CollectRows(rows, pgx.RowTo[string])) {
		q.gap("positions of %s have no form, birthday or value: import it again without --outcome-only", file)
	}
}

// followListed finds the readings of forms and options that are joined to listed positions, and so lack nothing either.
func (q *inquiry) followListed(readings []*reading) {
	isKnown := func(c column) bool {
		at := slices.Index(q.scans, q.scanOf(c))
		return at >= 0 && (readings[at].isListed || readings[at].followsListed)
	}
	for range readings { // each round follows one more join
		for _, in := range readings {
			in.followsListed = in.hasEveryOption() && slices.ContainsFunc(q.tiedTo(column{in.alias, "form_id"}), isKnown)
		}
	}
}
