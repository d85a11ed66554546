package solver

import (
	"context"
	"slices"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// JudgeTurn solves one turn of a game in progress. It returns how the game ends from there, and the
// mover's [Solver.Moves], without their names.
//
// Under [Elimination], out lists the players who have left. At least two must remain, the mover among
// them, and a turn of one who has left passes to the next.
func (s *Solver) JudgeTurn(ctx context.Context, p Position, mover Player, out []Player, request Request) (ending Ending, moves []Move, err error) {
	var gone playerSet
	for _, player := range out {
		gone |= 1 << player
	}
	err = s.run(ctx, p, request, func(request Request) {
		c := request.Convention
		outcomeOf := func(p Position) string { return s.solve(p, request).Outcome }
		if len(out) > 0 {
			if !c.Traits().Eliminates || gone.has(mover) || len(out) > s.info.Players-2 {
				input.Fail(input.Errorf("under %s, no game goes on without those players", c))
			}
			outcomeOf = s.outcomesWithout(gone, request.OutcomeOnly)
		}
		ending = c.Ending(s.info, Outcome(outcomeOf(p)), mover)
		moves = s.rankedMoves(p, int(mover), c, outcomeOf)
	})
	if err != nil {
		return Ending{}, nil, err
	}
	return ending, moves, nil
}

// outcomesWithout judges positions under elimination once some players have left.
func (s *Solver) outcomesWithout(gone playerSet, bySearch bool) func(Position) string {
	if bySearch {
		return func(p Position) string { return s.searchWithout(p, gone) }
	}
	known := map[form.Form]form.Form{}
	return func(p Position) string {
		// A player without moves leaves on his first turn, and so is as good as gone if that comes
		// before the others can all be stuck. So the turn begins with those just before the starter.
		winners := s.Outcome(s.formWithout(s.Form(p), gone, known), Elimination)
		outcome := make([]byte, s.info.Players)
		for starter := range outcome {
			first := starter + s.info.Players
			for gone.has(Player((first - 1) % s.info.Players)) {
				first--
			}
			outcome[starter] = winners[first%s.info.Players]
		}
		return string(outcome)
	}
}

// formWithout takes some players' moves out of a whole tree.
func (s *Solver) formWithout(g form.Form, gone playerSet, known map[form.Form]form.Form) form.Form {
	if pruned, ok := known[g]; ok {
		return pruned
	}
	s.budget.Enter()
	defer s.budget.Leave()
	options := make([][]form.Form, s.info.Players)
	for player := range options {
		if gone.has(Player(player)) {
			continue
		}
		for _, option := range slices.Clone(s.forms.Options(g, player)) { // the table grows meanwhile
			s.budget.Spend(1)
			options[player] = append(options[player], s.formWithout(option, gone, known))
		}
	}
	known[g] = s.forms.Make(options)
	return known[g]
}

// searchWithout asks of each player who remains whether he wins against all the others.
func (s *Solver) searchWithout(p Position, gone playerSet) string {
	general := Cache[search](s)
	general.solver = s
	rule := againstAll(nil) // a stuck player leaves, so no game ends with him
	outcome := slices.Repeat([]byte{'Q'}, s.info.Players)
	for starter := range outcome {
		q := question{asked: stuckLeaves, out: uint32(gone), mover: uint8(starter)}
		if gone.has(Player(starter)) {
			q = general.passed(q)
		}
		for hero, name := range []byte(form.PlayerNames(s.info.Players)) {
			q.hero = uint8(hero)
			if !gone.has(Player(hero)) && general.ask(p, q, rule) == yes {
				outcome[starter] = name
				break
			}
		}
	}
	return string(outcome)
}
