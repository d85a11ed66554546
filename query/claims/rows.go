package claims

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// smallest keeps the smallest counterexamples among a query's rows.
type smallest struct {
	claim   Claim
	report  reach.Report
	columns []string
	// rulesets has those that a row which names none may be of, the likeliest first.
	rulesets []string
	solvers  solvers

	rows    int64
	isWhole bool // they are all that the query has
	kept    []sized
	beyond  int64  // rows outside the range that may be due to missing ones
	doubt   string // why some other row is no evidence, and yet keeps the claim from holding
	// withoutForms has the rows' conventions under which fewer groups are complete than the plan shows.
	withoutForms []solver.Convention
}

type sized struct {
	Counterexample
	size int
}

// comesBefore breaks ties by spelling, since the order of a query's rows depends on how they were stored.
func (a sized) comesBefore(b sized) bool {
	return cmp.Or(cmp.Compare(a.size, b.size), cmp.Compare(a.G, b.G), cmp.Compare(a.X, b.X), cmp.Compare(a.Ruleset, b.Ruleset)) < 0
}

func newSmallest(s *Search, claim Claim, report reach.Report) *smallest {
	f := &smallest{claim: claim, report: report, solvers: solvers{search: s}}
	usual := s.Info().Name
	f.rulesets = slices.DeleteFunc(slices.Clone(report.Sources.Rulesets), func(name string) bool { return name == usual })
	if claim.Ruleset != "" || len(f.rulesets) == 0 || slices.Contains(report.Sources.Rulesets, usual) {
		f.rulesets = slices.Insert(f.rulesets, 0, usual)
	}
	return f
}

func (f *smallest) has(column string) bool { return slices.Contains(f.columns, column) }

func (f *smallest) cell(row [][]byte, column string) string {
	at := slices.Index(f.columns, column)
	if at < 0 {
		return ""
	}
	return string(row[at])
}

// rulesetOf returns the ruleset of a row's games, or "" if they could be of several.
func (f *smallest) rulesetOf(ctx context.Context, row [][]byte) string {
	named, game := f.cell(row, "ruleset"), cmp.Or(f.cell(row, "g"), f.cell(row, "x"))
	if named != "" || len(f.rulesets) == 1 || f.claim.Ruleset != "" && f.has("expected") {
		return cmp.Or(named, f.rulesets[0])
	}
	// Most rulesets read some of another's spellings, but few would store them so.
	var reading, storing []string
	meanings := map[string]string{} // a literal game is the same in all rulesets with as many players
	for _, name := range f.rulesets {
		s := f.solvers.of(name)
		p, err := s.Parse(ctx, game)
		if err != nil {
			continue
		}
		reading, meanings[name] = append(reading, name), name
		if p.String() == game {
			storing = append(storing, name)
		}
		if solver.IsLiteral(p) {
			meanings[name] = fmt.Sprint(s.Info().Players)
		}
	}
	if len(storing) > 0 {
		reading = storing
	}
	if len(reading) == 0 {
		return f.rulesets[0]
	}
	differs := slices.ContainsFunc(reading, func(name string) bool { return meanings[name] != meanings[reading[0]] })
	if differs && reading[0] != f.claim.Ruleset {
		f.doubt = fmt.Sprintf("its query finds %.60s, which may be of %s: give it a column ruleset", game, strings.Join(reading, " or "))
		return ""
	}
	return reading[0]
}

// conventionOf returns the convention of a row's outcomes.
func (f *smallest) conventionOf(row [][]byte, r solver.Ruleset) solver.Convention {
	text := f.cell(row, "convention")
	c, err := solver.ParseConvention(r, text)
	if f.has("expected") {
		return abort.Must(c, err)
	}
	if err == nil && text != "" {
		return c
	}
	return cmp.Or(f.report.Conventions[r.Info().Name], r.Info().Convention)
}

func (f *smallest) add(ctx context.Context, row [][]byte) {
	ruleset := f.rulesetOf(ctx, row)
	if ruleset == "" {
		return
	}
	s := f.solvers.of(ruleset)
	e := sized{Counterexample: Counterexample{Ruleset: s.Info().Name}}
	shown := []string{"ruleset", "detail", "expected"} // the columns that the detail need not repeat
	e.Convention = f.conventionOf(row, s.Ruleset())
	if !e.Convention.HasForms(s.Info().Players) && !slices.Contains(f.withoutForms, e.Convention) {
		f.withoutForms = append(f.withoutForms, e.Convention)
	}
	var games []solver.Position
	read := func(column string, spelling *string) error {
		p, err := s.ParseUnder(ctx, f.cell(row, column), e.Convention)
		if err == nil {
			*spelling = p.String()
			e.size += p.Size()
			games, shown = append(games, p), append(shown, column)
		}
		return err
	}
	// What is not a game stays in the detail, unless it has to be solved.
	if err := read("g", &e.G); err != nil && f.has("expected") {
		abort.On(fmt.Errorf("g is %.60q, not a game of %s (a column ruleset or --ruleset names another): %w", f.cell(row, "g"), e.Ruleset, err))
	}
	_ = read("x", &e.X)
	abort.On(ctx.Err())
	if !f.has("expected") && !f.stands(e, games) {
		return
	}

	at := len(f.kept)
	for at > 0 && e.comesBefore(f.kept[at-1]) {
		at--
	}
	if at == maxEvidence {
		return
	}
	var details []string
	if f.has("expected") {
		result := abort.Must(s.Solve(ctx, games[0], solver.Request{Convention: e.Convention, OutcomeOnly: true}))
		want := expectedOutcome(f.cell(row, "expected"), result, s.Info().Players)
		if result.Outcome == want {
			return
		}
		details = append(details, fmt.Sprintf("g is in %s, not %s", result.Outcome, want))
	}
	details = append(details, f.describe(row, shown)...)
	e.Detail = cmp.Or(strings.Join(details, ", "), "a row of the query")
	if !slices.Contains(f.kept, e) {
		f.kept = slices.Insert(f.kept, at, e)
		f.kept = f.kept[:min(len(f.kept), maxEvidence)]
	}
}

// stands reports whether a row would still be there if everything were stored.
func (f *smallest) stands(e sized, games []solver.Position) bool {
	standing, why := f.report.StandingOf(e.Ruleset, games)
	switch standing {
	case reach.Beyond:
		f.beyond++
	case reach.InDoubt:
		f.doubt = cmp.Or(f.doubt, fmt.Sprintf("its query finds %.60s, but %s", cmp.Or(e.G, "a row"), why))
	case reach.Stands:
	}
	return standing == reach.Stands
}

// expectedOutcome reads a cell of the column expected. A mistyped class would refute the claim with
// every row, so only the stored spelling will do, or the letter of a three-player class.
func expectedOutcome(text string, solved solver.Result, players int) string {
	want, ok := solved.Convention.ParseOutcome(text, players)
	isLetter := players == 3 && slices.Contains([]string{"L", "C", "R", "N", "O", "P"}, text)
	if !ok || string(want) != text && !isLetter {
		abort.On(input.Errorf("expected is %.40q, which is not an outcome under %s such as %s", text, solved.Convention, solved.Outcome))
	}
	return string(want)
}

func (f *smallest) describe(row [][]byte, shown []string) (details []string) {
	detail := f.cell(row, "detail")
	if detail != "" {
		details = append(details, fmt.Sprintf("%.1000s", detail))
	}
	for i, column := range f.columns {
		if row[i] != nil && !slices.Contains(shown, column) {
			details = append(details, fmt.Sprintf("%s = %.1000s", column, row[i]))
		}
	}
	return details
}
