package reach

import (
	"context"
	"fmt"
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
	from column // of the table
	in   column // of the view
}

const longestList = 10_000

// readList takes the texts of a list as literals, so that they are checked like any others.
func (r *planReader) readList(ctx context.Context, conn *pgconn.PgConn, l list) error {
	sql := fmt.Sprintf(`
		SELECT json_agg(cells ORDER BY text, ruleset)
		FROM (SELECT DISTINCT %s::text AS text, %s::text AS ruleset FROM %s WHERE %[1]s IS NOT NULL LIMIT %[4]d) cells`,
		pgx.Identifier{l.from.name}.Sanitize(), r.rulesetBeside(l), pgx.Identifier{l.schema, l.name}.Sanitize(), longestList+1)
	var cells []struct{ Text, Ruleset string }
	if err := selectJSON(ctx, conn, &cells, sql); err != nil {
		return err
	}
	switch {
	case len(cells) > longestList:
		r.doubt("the table %s lists too much to check that all is stored: import it as a file, and join file_rows", l.name)
	case len(cells) == 0 && !l.forAbsence:
		r.doubt("the table %s lists nothing to look up", l.name)
	default:
		for _, cell := range cells {
			r.addLiterals(literal{column: l.in, negated: l.forAbsence, ruleset: cell.Ruleset}, []string{cell.Text})
		}
	}
	return nil
}

// rulesetBeside returns SQL for the column of a list's table that is joined with the view's ruleset,
// or for the empty text if there is none.
func (r *planReader) rulesetBeside(l list) string {
	sql := "''"
	for _, c := range r.tiedTo(column{l.in.alias, "ruleset"}) {
		if c.alias == l.from.alias && r.kindOf(l.in) != rulesetColumn {
			sql = pgx.Identifier{c.name}.Sanitize()
		}
	}
	return sql
}

// A lookUp is a position of a ruleset, in its stored spelling.
type lookUp struct{ Ruleset, Position string }

// lookUps returns the listed positions that a reading would have, if they were stored.
func (q *inquiry) lookUps(in *reading) (all []lookUp) {
	for _, l := range q.literals {
		if l.column != (column{in.alias, "position"}) || l.negated {
			continue
		}
		for _, r := range in.rulesetsFor(l) {
			isSpelling := in.spell(r, l).stored == l.text
			if isSpelling && in.admits(class{ruleset: r, texts: map[string]string{"position": l.text}}) {
				all = append(all, lookUp{r.name, l.text})
			}
		}
	}
	return all
}

// checkListed asks that each position which a reading looks up is stored. A reading that has no
// others needs no complete group.
func (q *inquiry) checkListed(in *reading, readings []*reading) {
	if in.filledBy != imports || in.columns["position"] != positionColumn {
		return
	}
	tied := q.tiedTo(column{in.alias, "position"})
	needsAnalysis := slices.ContainsFunc(in.rulesets, func(r *ruleset) bool { return in.needsAnalysis(r) || len(q.requestedBy(in, r)) > 0 })
	file := fileAmong(readings, tied)
	if file != nil {
		q.checkFiled(in, file)
		in.isListed = !needsAnalysis
		return
	}
	wanted := q.lookUps(in)
	if len(wanted) == 0 {
		return
	}
	stored := q.storedOf(in, wanted)
	lacking := in.lacking(wanted, stored)
	if len(lacking) > 0 {
		q.adviseFile(in, lacking)
		in.isListed = true // so that no enumeration is advised as well
		return
	}
	isTable := func(c column) bool { return q.tableOf[c.alias] != table{} && !q.tableOf[c.alias].forAbsence }
	isOnlyThose := slices.ContainsFunc(tied, isTable) || !in.admitsAny("position")
	in.isListed = isOnlyThose && len(stored) == len(wanted) && !needsAnalysis
	if in.isListed {
		q.Range = addOnce(q.Range, "the database has the "+progress.Counted(len(stored), "position")+" that the query lists")
	}
}

// storedOf returns those that are stored, with their forms if the reading needs them.
func (q *inquiry) storedOf(in *reading, wanted []lookUp) []lookUp {
	rows, _ := q.db.Query(q.ctx, `
		SELECT * FROM json_to_recordset($1) listed ("Ruleset" text, "Position" text)
		WHERE EXISTS (SELECT FROM positions WHERE ruleset = "Ruleset" AND position = "Position" AND (form_id IS NOT NULL OR NOT $2))`,
		wanted, q.needsForms(in))
	return abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[lookUp]))
}

// lacking returns the look-ups that fail in a ruleset which the query names, or in every ruleset.
func (in *reading) lacking(wanted, stored []lookUp) []lookUp {
	isStored, isInSome := map[lookUp]bool{}, map[string]bool{}
	for _, l := range stored {
		isStored[l], isInSome[l.Position] = true, true
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(l lookUp) bool {
		isNamed := slices.ContainsFunc(in.asked, func(r *ruleset) bool { return r.name == l.Ruleset })
		return isStored[l] || !isNamed && isInSome[l.Position]
	})
}

// adviseFile notes the gap that positions leave, for the first ruleset that lacks any.
func (q *inquiry) adviseFile(in *reading, lacking []lookUp) {
	first := lacking[0]
	others := slices.DeleteFunc(lacking[1:], func(l lookUp) bool { return l.Ruleset != first.Ruleset })
	what := quote(first.Position)
	if len(others) > 0 {
		what += " and " + progress.Counted(len(others), "other")
	}
	advice := "'cgtdb import FILE " + q.ruleset(first.Ruleset).flag() + "' stores a list of positions"
	if q.needsForms(in) {
		advice += ", with their forms unless --outcome-only is given"
	}
	q.gap("the query looks up %s, which the database lacks: %s", what, advice)
}

// needsForms reports whether the query tests a column that --outcome-only leaves NULL.
func (q *inquiry) needsForms(in *reading) bool {
	comesWithForm := func(name string) bool {
		return slices.Contains([]columnKind{formColumn, birthdayColumn, valueColumn}, in.columns[name])
	}
	return slices.ContainsFunc(in.tested, comesWithForm) && !slices.ContainsFunc(in.rulesets, func(r *ruleset) bool { return !hasForms(r.Ruleset) })
}

// followListed finds the readings of forms and options that are joined to listed positions, and so lack nothing either.
func (q *inquiry) followListed(readings []*reading) {
	isKnown := func(c column) bool {
		other := readingAt(readings, c.alias)
		return other != nil && (other.isListed || other.followsListed)
	}
	for range readings { // each round follows one more join
		for _, in := range readings {
			in.followsListed = in.hasEveryOption() && slices.ContainsFunc(q.tiedTo(column{in.alias, "form_id"}), isKnown)
		}
	}
	needsGroups := func(in *reading) bool { return in.view != subquery && in.filledBy != files && in.needsGroups() }
	if slices.ContainsFunc(readings, needsGroups) {
		return
	}
	for _, in := range readings {
		in.followsListed = in.followsListed || in.view == subquery // it has only what the views give it
	}
}

// needsGroups reports whether the reading is complete only as far as whole groups are.
func (in *reading) needsGroups() bool { return !in.isListed && !in.followsListed }
