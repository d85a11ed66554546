package solver

import (
	"errors"

	"github.com/cgtdb/cgtdb/solver/input"
)

// outcomeOnly finds an outcome by the cheapest way. A game that reduces is judged as normal play.
func (s *Solver) outcomeOnly(p Position, c Convention) string {
	if c.Reduces(s.info.Players) {
		byValue := func() string { return s.Values().Outcome(s.Value(p)) }
		return c.row().respell(s.searchOr(p, Normal, byValue))
	}
	return s.searchOr(p, c, func() string { return s.Outcome(s.Form(p), c) })
}

// searchOr prefers the ruleset's own search.
func (s *Solver) searchOr(p Position, c Convention, byForm func() string) string {
	if c.row().search == nil || IsLiteral(p) {
		return byForm()
	}
	searcher, searches := s.ruleset.(Searcher)
	_, mixed := p.(*sum)
	if !searches || mixed {
		return s.takeTurns(p, c, byForm)
	}
	outcome, ok := searcher.Search(s, p, c)
	_, onKit := p.(meteredPosition) // whose own search can be stopped by the shape of a small game
	switch {
	case ok:
		return outcome
	case !onKit && s.searchesUnder(searcher, c): // so the position is too large for it, and hopeless for a slower search
		return byForm()
	}
	return s.takeTurns(p, c, byForm)
}

// searchesUnder reports whether a ruleset's own search knows a convention: its default, or one that it answers its example under.
func (s *Solver) searchesUnder(searcher Searcher, c Convention) bool {
	if c == s.info.Convention {
		return true
	}
	example, err := s.ruleset.Parse(s, s.info.Example)
	if err != nil {
		return false
	}
	_, ok := searcher.Search(s, example, c)
	return ok
}

// firstAllowance is the work, a few milliseconds' worth, that the form gets before any search.
const firstAllowance = 1 << 15

// takeTurns gives the form and the general search more and more work, until one has the outcome. Nobody
// can tell beforehand which is cheaper: a search prunes, but a form takes sums apart. Each goes on from
// what it has remembered. The forms of one request share the work limit.
func (s *Solver) takeTurns(p Position, c Convention, byForm func() string) (outcome string) {
	limit := s.budget.Limits().Work
	least := min(firstAllowance, limit)
	var searchErr error
	for allowance := least; ; allowance += min(allowance, limit-allowance) {
		left := max(limit-s.formWork, least) // even then, a form may be at hand
		used, err := s.budget.Apart(min(allowance, left), func() { outcome = byForm() })
		s.formWork += used
		if err == nil {
			return outcome
		}
		if searchErr == nil {
			outcome, searchErr = s.searchWithin(allowance, p, c)
		}
		if outcome != "" {
			return outcome
		}
		if searchErr == nil || allowance < left {
			continue
		}
		if errors.As(err, new(*input.Error)) { // it names the line of a script that never ends
			input.Fail(err)
		}
		input.Fail(searchErr)
	}
}

// searchWithin charges its work to the search limit. It returns no outcome if it needs more, and then
// an error if more cannot help.
func (s *Solver) searchWithin(allowance int64, p Position, c Convention) (outcome string, err error) {
	general := Cache[search](s)
	general.solver = s
	answered := general.answered
	err = input.Catch(func() error {
		used, pastAllowance := s.budget.Apart(allowance, func() { outcome = general.outcome(p, c.row()) })
		if pastAllowance == nil {
			return nil
		}
		s.budget.Visit(int(used))
		if allowance == s.budget.Limits().Work && general.answered == answered {
			return pastAllowance // as when a script's moves never end
		}
		return nil
	})
	_, pastLimit := errors.AsType[*input.LimitError](err)
	if err != nil && !pastLimit {
		input.Fail(err)
	}
	return outcome, err
}
