package claims

import (
	"context"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver/input"
)

// maxFound is how many rows are read, once there is a counterexample, in search of smaller ones.
const maxFound = 200_000

const fetchRows = 1000

func (c Claim) withinTimeLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.TimeLimit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, c.TimeLimit)
}

// checkQuery checks a claim whose counterexamples are rows.
func (s *Search) checkQuery(claim Claim, db reach.Database, last string) {
	limited, cancel := claim.withinTimeLimit(s.ctx)
	defer cancel()
	c := store.Cursor{Conn: abort.Must(s.db.OwnConn(s.ctx)).PgConn()}
	defer c.Close(false) // pgx cancels the query when its context ends
	s.db.RecoverSolver(s.ctx)
	plan := reach.Read(limited, c.Conn, claim.Query)
	report := abort.Must(db.Report(s.ctx, plan, claim.Ruleset))
	s.requireFor(report, claim.Needs)
	s.readSurveys = report.ReadsSurveys
	s.basis = s.basisOf(claim, report.Sources, slices.Concat(report.Notes(), s.lacking, []string{plan.Text})...)
	if report.Untracked {
		s.basis = basis{}
	}
	s.unchanged = last != "" && last == s.basis.fingerprint
	if s.unchanged {
		return
	}

	found := newSmallest(s, claim, report)
	err := abort.Catch(func() { found.read(limited, c) })
	timedOut := err != nil && limited.Err() != nil && s.ctx.Err() == nil
	if !timedOut {
		abort.On(err)
	} else if len(found.kept) == 0 {
		abort.On(input.Errorf("the query did not finish within its time limit of %s; add it with a larger --time-limit", claim.TimeLimit))
	}
	if len(found.withoutForms) > 0 {
		found.report = abort.Must(db.Report(s.ctx, plan.SolvedUnder(found.withoutForms), claim.Ruleset))
	}
	s.judge(found)
}

// read takes the query's rows until there are no more, or enough.
func (f *smallest) read(ctx context.Context, c store.Cursor) {
	abort.On(c.Begin(ctx, 2*f.claim.TimeLimit))
	f.columns = abort.Must(query.DeclareSelect(ctx, c, f.claim.Query, "a claim's query"))
	if f.has("expected") && !f.has("g") {
		abort.On(input.Errorf("a query with a column expected needs a column g, the game to solve"))
	}
	for f.wantsMore() {
		result := c.Fetch(ctx, fetchRows).Read()
		abort.On(query.Blame("", result.Err))
		for _, row := range result.Rows {
			if err := abort.Catch(func() { f.add(ctx, row) }); err != nil {
				abort.On(fmt.Errorf("row %d of the query: %w", f.rows+1, err))
			}
			f.rows++
		}
		f.isWhole = len(result.Rows) < fetchRows
	}
}

func (f *smallest) wantsMore() bool {
	mayYetHold := len(f.kept) == 0 && f.doubt == ""
	mayFindSmaller := f.rows < maxFound && (f.has("g") || f.has("x"))
	return !f.isWhole && (mayYetHold || mayFindSmaller)
}

// judge records what the rows show, given the query's reach.
func (s *Search) judge(found *smallest) {
	for _, e := range found.kept {
		s.evidence = append(s.evidence, e.Counterexample)
	}
	report := found.report
	s.remarks = slices.Concat(report.Mistakes, report.Remarks)
	isSolved := found.has("expected") && found.rows > 0
	hasGaps := len(report.Gaps) > 0 && !isSolved // games that were solved were checked, whatever else is missing
	switch {
	case len(s.evidence) > 0:
		// The shipped queries use totals only in ways that more rows cannot undo.
		if report.TestsTotals && !isShipped(found.claim.Name) && !found.has("expected") {
			s.remarks = append(s.remarks, "its query tests a total over the stored rows, so a later import may undo the refutation")
		}
	case len(report.Mistakes) > 0, len(s.lacking) > 0:
		return
	case found.doubt != "":
		s.Lacks("%s", found.doubt)
	case hasGaps || report.RestsOnCopies:
		s.Lacks("%s", joinNotes(report.Gaps))
	case found.has("expected") && !isSolved:
		s.Lacks("its query lists no game to solve")
	case found.beyond > 0:
		s.remarks = append(s.remarks, progress.Counted(found.beyond, "row")+" beyond that range may be due only to what is not stored")
	}
	if len(s.evidence) > 0 || len(s.lacking) == 0 {
		s.Covered("%s", found.describeRange())
	}
}

func (f *smallest) describeRange() string {
	what := "its query over the stored positions"
	switch {
	case !f.isWhole:
		what = "the first " + progress.Counted(f.rows, "row") + " of its query"
	case f.has("expected") && f.claim.Lists != "":
		what = f.claim.Lists + ": " + progress.Counted(f.rows, "game")
	case f.has("expected"):
		what = "the " + progress.Counted(f.rows, "game") + " that its query lists"
	case len(f.report.Sources.Rulesets) == 0:
		what = "its query, which reads no stored position"
	case f.report.ReadsSurveys && f.report.ReadsStoredRows:
		what += " and the surveyed classes"
	case f.report.ReadsSurveys:
		what = "its query over the surveyed classes"
	}
	if len(f.report.Range) == 0 || len(f.report.Lacks()) > 0 {
		return what
	}
	notes := f.report.Range
	if f.has("expected") && f.report.ReadsSurveys && !slices.Contains(notes, reach.OnlyExamples) {
		notes = append(slices.Clip(notes), reach.OnlyExamples)
	}
	return what + " (" + joinNotes(notes) + ")"
}
