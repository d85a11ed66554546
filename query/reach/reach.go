// Package reach says how far the answer to a query can be trusted. From PostgreSQL's plan it finds
// the rulesets and the partly filled views that the query reads, and the range in which all of
// them are complete. Claims, the note under cgtdb sql and the console share it. It is not public API.
//
// Whatever it cannot follow is a gap: it may doubt a complete answer, but must not vouch for another.
package reach

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// A Report is the reach of one query.
type Report struct {
	// Range words what is complete of all that the query reads, a line for each ruleset or view.
	Range []string
	// Mistakes are literals that cannot match, and the like. Gaps say what else keeps an empty result from
	// proving anything within Range, and what to run.
	Mistakes, Gaps []string
	Remarks        []string

	// Sources is what the query reads. Its rulesets are in order of name.
	Sources tables.Sources
	// Untracked is set if the result can change while Sources stay as they are.
	Untracked bool
	// Conventions has, for a ruleset that the query reads under just one convention, that one.
	Conventions map[string]solver.Convention

	// TestsTotals is set if a condition depends on a count, a least value or the like, which more rows can change.
	TestsTotals bool

	// ReadsStoredRows is set if the query reads a view of what is stored, and ReadsSurveys if it reads surveys.
	ReadsStoredRows, ReadsSurveys bool
	// Surveyed has the sizes of surveys that Range names, by ruleset.
	Surveyed map[string]query.Sizes
	// RestsOnCopies is set if a gap is that sizes of surveys were copied, and not solved here.
	RestsOnCopies bool
	// NullInSurveys repeats the gap, if there is one, that no survey could fill.
	NullInSurveys string

	complete map[string][]query.Reach // what Range says, by ruleset
	absence  absence
	misleads bool // a mistake can put rows into the result
}

// Lacks returns the reasons why an empty result proves nothing, the most exact first.
func (r Report) Lacks() []string { return slices.Concat(r.Mistakes, r.Gaps) }

// Notes returns all that a reader of the result should know.
func (r Report) Notes() []string { return slices.Concat(r.Mistakes, r.Remarks, r.Range, r.Gaps) }

// A Database is what reports are made of.
type Database struct {
	DB       tables.DB
	Rulesets solver.Registry
	// Stored comes from [query.Reaches]. Read it before the query runs, or an import meanwhile
	// would make the report promise too much.
	Stored []query.Reach
	// Surveys may be left nil for a report that is made before the query runs.
	Surveys *query.Surveys
}

// An inquiry is a report in the making. An error ends it by [abort.On].
type inquiry struct {
	Plan
	Report
	ctx      context.Context
	db       tables.DB
	registry solver.Registry
	stored   []query.Reach
	surveys  query.Surveys // empty unless the query reads them
	rulesets map[string]*ruleset

	partitions func() []partition
	ordered    func() []orderedValue
}

// Report finds the reach of a plan. If about names a ruleset, the query is about that one wherever it names none.
func (d Database) Report(ctx context.Context, plan Plan, about string) (Report, error) {
	q := &inquiry{Plan: plan, ctx: ctx, db: d.DB, registry: d.Rulesets, stored: d.Stored, rulesets: map[string]*ruleset{}}
	q.Report = Report{
		Gaps: slices.Clone(plan.doubts), Untracked: plan.untracked, TestsTotals: plan.testsTotals,
		Conventions: map[string]solver.Convention{}, complete: map[string][]query.Reach{},
		ReadsStoredRows: plan.readsStoredRows(), Surveyed: map[string]query.Sizes{},
	}
	q.partitions, q.ordered = sync.OnceValue(q.loadPartitions), sync.OnceValue(q.loadOrder)
	err := abort.Catch(func() {
		q.loadSurveys(d.Surveys)
		q.run(q.ruleset(about))
	})
	return q.Report, err
}

func (q *inquiry) run(about *ruleset) {
	q.findSources()
	readings := q.readings(about)
	q.checkLiterals(readings)
	q.dropMisspelt(readings)
	q.checkCallRulesets(readings)
	q.checkTypedGames()
	q.checkResults(readings)
	for _, in := range readings {
		q.checkListed(in, readings)
	}
	q.followListed(readings)
	for _, in := range readings {
		q.checkImports(in)
	}
	for _, r := range rulesetsOf(readings) {
		q.findRange(r, readings)
		q.findSurveyedRange(r, readings)
	}
	for _, in := range readings {
		if q.hasOnlySurveys(in.scan) {
			q.checkSurveys(in)
		}
		q.describeView(in, readings)
	}
	for _, alias := range slices.Sorted(maps.Keys(q.tableOf)) {
		q.Range = addOnce(q.Range, "the table "+q.tableOf[alias].name+" is taken as it stands, and limits what is joined with it")
	}
	q.findAbsence(readings)
	abort.On(q.ctx.Err()) // literals are misread once it has ended
}

// findSources ignores what the query is about, since a row of any ruleset can change its result.
func (q *inquiry) findSources() {
	readings := q.readings(nil)
	q.dropMisspelt(readings)
	for _, r := range rulesetsOf(readings) {
		q.Sources.Rulesets = append(q.Sources.Rulesets, r.name)
		var named []solver.Convention
		for _, in := range readings {
			admitted := in.conventionsFor(class{ruleset: r})
			if slices.Contains(in.rulesets, r) && len(admitted) < len(in.conventionsOf(r.Ruleset)) {
				named = append(named, admitted...)
			}
			q.Sources.Analysis = q.Sources.Analysis || in.needsAnalysis(r) || len(in.onRequest(r)) > 0
		}
		slices.Sort(named)
		if len(slices.Compact(named)) == 1 {
			q.Conventions[r.name] = named[0]
		}
	}
	for _, s := range q.scans {
		q.Sources.Files = q.Sources.Files || s.filledBy == files
	}
}

// misleading notes a mistake that can put rows into the result, as well as keep them out.
func (q *inquiry) misleading(format string, args ...any) {
	q.Mistakes = addOnce(q.Mistakes, fmt.Sprintf(format, args...))
	q.misleads = true
}

func (q *inquiry) gap(format string, args ...any) {
	q.Gaps = addOnce(q.Gaps, fmt.Sprintf(format, args...))
}
