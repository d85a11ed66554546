package claims

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// requireFor asks for a claim's needs of the stored rows, of surveys, or of both, as its query reads them.
func (s *Search) requireFor(report reach.Report, size int) {
	if report.ReadsStoredRows || !report.ReadsSurveys {
		s.Require(size, 1)
	}
	solved, _ := s.surveys.Of(s.Info().Name)
	if report.ReadsSurveys && solved.Unbroken() < size {
		s.Lacks("too little is surveyed: it needs 'cgtdb survey --ruleset %s --max-size %d'", s.Info().Name, size)
	}
}

// surveyedSizes words those of the claim's ruleset, for a fingerprint. It is empty if there are none.
func (s *Search) surveyedSizes() []string {
	solved, copied := s.surveys.Of(s.Info().Name)
	if len(solved)+len(copied) == 0 {
		return nil
	}
	return []string{solved.String(), copied.String()}
}

// searchSurveys goes on from the search of the stored positions, to the surveyed sizes that it has not covered.
// A copied size can refute the claim, since its example is solved again, but adds nothing to where it holds.
func (s *Search) searchSurveys(claim Claim) {
	stored := s.Reach(1)
	if slices.ContainsFunc(s.evidence, func(e Counterexample) bool { return s.sizeOf(e) <= stored }) {
		return // nothing smaller is left to find
	}
	isNew := func(size int) bool { return size > stored || len(s.lacking) > 0 }
	solved, copied := s.surveys.Of(s.Info().Name)
	solved, copied = solved.Where(isNew), copied.Where(isNew)
	if len(solved)+len(copied) == 0 {
		return
	}
	test := *claim.classes
	s.refuteByClasses(test, slices.Concat(solved, copied))
	if len(copied) > 0 {
		s.remarks = append(s.remarks, query.DescribeCopied(copied, s.Info().Name))
	}
	switch {
	case len(solved) > 0 && test.part != "":
		s.Covered("%s, for the connected positions %s", test.part, query.DescribeSurveyed(solved, s.Info()))
	case len(solved) > 0:
		s.Covered("the connected positions %s", query.DescribeSurveyed(solved, s.Info()))
	}
	if slices.ContainsFunc(s.evidence, func(e Counterexample) bool { return slices.Contains(copied, s.sizeOf(e)) }) {
		s.Covered("the examples of a copied survey")
	}
	if test.part == "" && solved.Unbroken() >= max(1, claim.Needs) {
		s.lacking = nil // the survey stands in for the stored positions
	}
}

// refuteByClasses adds the examples that break a test to the evidence, and keeps the smallest.
func (s *Search) refuteByClasses(test classTest, sizes []int) {
	s.readSurveys = true
	rows := s.selectRows(fmt.Sprintf(`
		SELECT example, %s FROM %s WHERE ruleset = $1 AND size = ANY ($2) AND (%s) ORDER BY size, example LIMIT $3`,
		test.detail, s.surveys.View, test.breaks), sizes, maxEvidence)
	for _, found := range abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[struct{ Example, Detail string }])) {
		if !slices.ContainsFunc(s.evidence, func(e Counterexample) bool { return e.G == found.Example }) {
			s.evidence = append(s.evidence, Counterexample{Ruleset: s.Info().Name, G: found.Example, Detail: found.Detail})
		}
	}
	slices.SortStableFunc(s.evidence, func(a, b Counterexample) int {
		return cmp.Or(cmp.Compare(s.sizeOf(a), s.sizeOf(b)), cmp.Compare(a.G, b.G))
	})
	s.evidence = s.evidence[:min(len(s.evidence), maxEvidence)]
}

// sizeOf puts last the evidence that has no game, or one past the limits.
func (s *Search) sizeOf(e Counterexample) int {
	p, err := s.Parse(s.ctx, e.G)
	if e.G == "" || err != nil {
		return math.MaxInt
	}
	return p.Size()
}

// A surveyedExample is what surveys says of a position.
type surveyedExample struct {
	Ruleset, Example   string
	Size               int
	Outcome            string
	Birthday           int64
	Value, Temperature string
	SolvedHere         bool
}

func (e surveyedExample) agreesWith(p solver.Position, solved solver.Result, s *solver.Solver) bool {
	temperature, hasOne := new(big.Rat).SetString(e.Temperature)
	isAsHot := !hasOne || solved.HasForm && solved.Convention.Reduces(s.Info().Players) &&
		temperature.Cmp(s.Values().Temperature(solved.Conway)) == 0
	isInGroup := p.Size() == e.Size && len(p.Parts()) == 1
	return isInGroup && isAsHot && e.Outcome == solved.Outcome && e.Birthday == solved.Birthday && e.Value == solved.Value
}

// replayExamples solves again each game of the evidence that is a survey's example, so that none rests on a wrong class.
func (s *Search) replayExamples() {
	if !s.readSurveys || s.surveys.View == "" || len(s.evidence) == 0 {
		return
	}
	var rulesets, games []string
	for _, e := range s.evidence {
		rulesets = append(rulesets, e.Ruleset, e.Ruleset)
		games = append(games, e.G, e.X)
	}
	rows, _ := s.db.Pool.Query(s.ctx, `
		SELECT ruleset, example, size, outcome, coalesce(birthday, -1), coalesce(value, ''), coalesce(temperature::text, ''), solved_here
		FROM `+s.surveys.View+` WHERE (ruleset, example) IN (SELECT * FROM unnest($1::text[], $2::text[]))`, rulesets, games)
	solvers := solvers{search: s}
	for _, e := range abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[surveyedExample])) {
		s.replayExample(solvers.of(e.Ruleset), e)
	}
}

func (s *Search) replayExample(own *solver.Solver, e surveyedExample) {
	var solved solver.Result
	p, err := own.Parse(s.ctx, e.Example)
	if err == nil {
		solved, err = own.Solve(s.ctx, p, solver.Request{})
	}
	_, isPastLimits := errors.AsType[*input.LimitError](err)
	switch {
	case isPastLimits && e.SolvedHere: // its survey had higher limits
	case err != nil:
		abort.On(fmt.Errorf("the evidence %.60s cannot be replayed under %s: %w", e.Example, e.Ruleset, err))
	case !e.agreesWith(p, solved, own):
		abort.On(fmt.Errorf("the evidence %.60s is surveyed otherwise than the solver finds it: run 'cgtdb verify'", e.Example))
	}
}
