package claims

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// maxEvidence is how many counterexamples a claim keeps.
const maxEvidence = 10

// A Counterexample is one piece of evidence. G and X are empty, or games that solve reads under Ruleset.
type Counterexample struct {
	Ruleset, G, X, Detail string
	Convention            solver.Convention
	Outcome               string `json:"replayed_outcome"` // of G
}

// String puts the evidence on one line.
func (e Counterexample) String() string {
	var parts []string
	if e.G != "" {
		parts = append(parts, "g = "+e.G)
	}
	if e.X != "" {
		parts = append(parts, "x = "+e.X)
	}
	parts = append(parts, e.Detail)
	switch {
	case e.G == "" && e.X == "":
	case e.Convention == "":
		parts = append(parts, "("+e.Ruleset+")")
	default:
		parts = append(parts, fmt.Sprintf("(%s under %s)", e.Ruleset, e.Convention))
	}
	return strings.Join(parts, "  ")
}

// replayEvidence solves each game again with a new solver, so that no evidence rests on a wrong row.
func (s *Search) replayEvidence() {
	solvers := solvers{search: s}
	for i := range s.evidence {
		e := &s.evidence[i]
		own := solvers.of(e.Ruleset)
		e.Convention = cmp.Or(e.Convention, own.Info().Convention)
		if e.G != "" {
			e.Outcome = s.replay(own, e.G, e.Convention)
		}
		if e.X != "" {
			s.replay(own, e.X, e.Convention)
		}
	}
}

// A storedGame is what the views say of a position.
type storedGame struct {
	Outcome            string
	FormID             pgtype.UUID
	Birthday           int64
	Value, Temperature string
}

func (g storedGame) agreesWith(solved solver.Result, s *solver.Solver) bool {
	if g.Outcome != solved.Outcome {
		return false
	}
	if !g.FormID.Valid || !solved.Convention.HasForms(s.Info().Players) {
		return true
	}
	isSameValue := g.Value == "" || g.Value == solved.Value
	temperature, hasOne := new(big.Rat).SetString(g.Temperature)
	isAsHot := !hasOne || temperature.Cmp(s.Values().Temperature(solved.Conway)) == 0
	return g.FormID.Bytes == solved.ID && g.Birthday == solved.Birthday && isSameValue && isAsHot
}

// replay returns a game's outcome, or nothing if a file brought it from past the limits.
func (s *Search) replay(own *solver.Solver, game string, c solver.Convention) (outcome string) {
	rows, _ := s.db.Pool.Query(s.ctx, `
		SELECT o.outcome, p.form_id, coalesce(p.birthday, -1),
		       CASE WHEN p.convention = $3 THEN coalesce(p.value, '') ELSE '' END, coalesce(f.temperature::text, '')
		FROM positions p JOIN outcomes o USING (ruleset, position) LEFT JOIN forms f USING (form_id)
		WHERE (ruleset, position, o.convention) = ($1, $2, $3)`,
		own.Info().Name, game, c)
	stored := abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[storedGame]))
	hasForm := len(stored) > 0 && stored[0].FormID.Valid && c.HasForms(own.Info().Players)

	var solved solver.Result
	p, err := own.Parse(s.ctx, game)
	if err == nil {
		solved, err = own.Solve(s.ctx, p, solver.Request{Convention: c, OutcomeOnly: !hasForm})
	}
	if _, limited := errors.AsType[*input.LimitError](err); limited {
		return ""
	} else if err != nil {
		abort.On(fmt.Errorf("the evidence %.60s cannot be replayed under %s: %w", game, own.Info().Name, err))
	}
	for _, row := range stored {
		if !row.agreesWith(solved, own) {
			abort.On(fmt.Errorf("the evidence %.60s is stored otherwise than the solver finds it: run 'cgtdb verify'", game))
		}
	}
	return solved.Outcome
}

// solvers has one for each ruleset that some evidence is of.
type solvers struct {
	search *Search
	byName map[string]*solver.Solver
}

// of returns a solver whose earlier forms may have been dropped.
func (s *solvers) of(ruleset string) *solver.Solver {
	if s.byName == nil {
		s.byName = map[string]*solver.Solver{}
	}
	if s.byName[ruleset] == nil {
		s.byName[ruleset] = s.search.solverOf(ruleset)
	}
	s.byName[ruleset].Trim()
	return s.byName[ruleset]
}
