package claims

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Search is one check of one claim. The claim is refuted if the search calls [Search.Refute].
// Otherwise it holds if the search covered something and lacked nothing.
//
// An error ends the whole search by [abort.On], which leaves only the mathematics in each claim's code.
type Search struct {
	*solver.Solver // of the claim's ruleset

	ctx      context.Context
	db       *store.Store
	reaches  []query.Reach // read before the search, so that an import meanwhile cannot inflate them
	surveys  query.Surveys // likewise
	evidence []Counterexample
	covered  []string
	lacking  []string
	remarks  []string
	done     bool // set by a search that wants no more evidence
	// convention is that of the evidence to come. If empty, it is the ruleset's default.
	convention solver.Convention

	readRows    bool // whether the search has looked at what is stored
	readSurveys bool // and at surveys
	basis       basis
	unchanged   bool // the last check had the same basis, so this one has done nothing
}

// Refute records a counterexample. X may be empty.
func (s *Search) Refute(g, x, detail string, args ...any) {
	if !s.Enough() {
		s.evidence = append(s.evidence, Counterexample{
			Ruleset: s.Info().Name, G: g, X: x, Detail: fmt.Sprintf(detail, args...), Convention: s.convention,
		})
	}
}

// Enough reports whether no more counterexamples would be kept.
func (s *Search) Enough() bool { return s.done || len(s.evidence) >= maxEvidence }

// Covered records a range that was searched, such as "numbers (x,y,z) with entries up to 8".
func (s *Search) Covered(format string, args ...any) {
	s.covered = append(s.covered, fmt.Sprintf(format, args...))
}

// Lacks records why there is too little data for the claim to hold.
func (s *Search) Lacks(format string, args ...any) {
	s.lacking = append(s.lacking, fmt.Sprintf(format, args...))
}

// EvidenceOnly keeps a claim that no search could refute from seeming to have survived one.
func (s *Search) EvidenceOnly(why string) {
	if len(s.lacking) == 0 {
		s.Lacks("evidence only: no search can refute it, since %s; it is borne out by %s", why, joinNotes(s.covered))
	}
}

// Reach returns the size up to which all positions of exactly so many components are stored.
func (s *Search) Reach(components int) int {
	s.readRows = true
	for _, r := range s.reaches {
		if r.Components == components {
			return r.Size
		}
	}
	return 0
}

// Require reports whether all positions up to a size and a number of components are stored.
// If they are not, the claim cannot hold.
func (s *Search) Require(size, components int) bool {
	for k := 1; k <= min(size, components); k++ {
		if s.Reach(k) < size {
			command := fmt.Sprintf("cgtdb import --ruleset %s --max-size %d", s.Info().Name, size)
			if components > 1 {
				command += fmt.Sprintf(" --components %d", components)
			}
			s.Lacks("too little is stored: it needs '%s'", command)
			return false
		}
	}
	return true
}

func (s *Search) solverOf(ruleset string) *solver.Solver {
	return solver.New(abort.Must(s.db.Rulesets.Lookup(ruleset)), input.Limits{})
}

// selectRows runs SQL in which $1 is the claim's ruleset.
func (s *Search) selectRows(sql string, args ...any) pgx.Rows {
	s.readRows = true
	return abort.Must(s.db.Pool.Query(s.ctx, sql, append([]any{s.Info().Name}, args...)...))
}

// solve reads a game and solves it.
func (s *Search) solve(game string, request solver.Request) solver.Result {
	p, err := s.Parse(s.ctx, game)
	if err != nil {
		abort.On(fmt.Errorf("%.60s: %w", game, err))
	}
	return abort.Must(s.Solve(s.ctx, p, request))
}

// outcome returns a game's outcome class, by a pruned search if the ruleset has one.
// An empty convention is the ruleset's default.
func (s *Search) outcome(game string, c solver.Convention) string {
	return s.solve(game, solver.Request{Convention: c, OutcomeOnly: true}).Outcome
}

// expect refutes the claim unless a game's result is the wanted one. The detail formats both.
func (s *Search) expect(game, got, want, detail string) {
	if got != want {
		s.Refute(game, "", detail, got, want)
	}
}

// Each visits the stored positions up to a size and a number of components, with their outcomes, in
// order of size, components and bytes, until there is enough evidence. It records the range that it covered.
//
// Each visit runs inside the solver's budget. No form or value outlives it, but positions do.
func (s *Search) Each(maxSize, maxComponents int, visit func(p solver.Position, outcome string)) {
	rows := s.selectRows(`
		SELECT size, components FROM coverage
		WHERE ruleset = $1 AND size <= $2::bigint AND components <= $3::bigint AND positions > 0 ORDER BY 1, 2`,
		maxSize, maxComponents)
	groups := abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[solver.Group]))
	var visited, skipped int64
	whole, last := maxSize, 0
	for _, group := range groups {
		n, tooLarge := s.eachIn(group, visit)
		visited += n
		skipped += tooLarge
		if n > 0 {
			last = group.Size
		}
		if tooLarge > 0 || s.Enough() {
			whole = min(whole, group.Size-1)
		}
		if s.Enough() {
			break
		}
	}
	if visited == 0 {
		s.Lacks("no position that it is about is stored")
		return
	}
	text := fmt.Sprintf("%s up to size %d", progress.Counted(visited, "stored position"), last)
	if s.Enough() {
		text = "the first " + text
	}
	within := s.reachesWithin(whole, maxComponents)
	if len(within) > 0 {
		text += " (" + query.DescribeReach(within, s.Info()) + ")"
	}
	if skipped > 0 {
		text += ", leaving out " + humanize.Comma(skipped) + " past the solver's limits"
	}
	s.Covered("%s", text)
}

func (s *Search) eachIn(group solver.Group, visit func(p solver.Position, outcome string)) (visited, tooLarge int64) {
	rows := s.selectRows(`
		SELECT position, outcome FROM positions WHERE ruleset = $1 AND size = $2 AND components = $3 ORDER BY position`,
		group.Size, group.Components)
	defer rows.Close()
	for !s.Enough() && rows.Next() {
		var spelling, outcome string
		abort.On(rows.Scan(&spelling, &outcome))
		s.Trim()
		p, err := s.Parse(s.ctx, spelling)
		if err == nil {
			err = s.Budget().Run(s.ctx, func() { visit(p, outcome) })
		}
		// A file may have brought a position that was solved under higher limits.
		_, limited := errors.AsType[*input.LimitError](err)
		switch {
		case limited:
			tooLarge++
		case err != nil:
			abort.On(fmt.Errorf("%.60s: %w", spelling, err))
		default:
			visited++
		}
	}
	abort.On(rows.Err())
	return visited, tooLarge
}

// reachesWithin returns the complete part of what is stored up to a size and a number of components.
func (s *Search) reachesWithin(size, components int) []query.Reach {
	within := slices.Clone(s.reaches)
	for i := range within {
		within[i].Size, within[i].Beyond = min(within[i].Size, size), 0
	}
	return slices.DeleteFunc(within, func(r query.Reach) bool { return r.Components > min(components, r.Size) })
}

func joinNotes(notes []string) string { return strings.Join(notes, "; ") }
