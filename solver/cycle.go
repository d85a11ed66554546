package solver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// enter puts a position on the path, until a deferred leave. It fails if play has come round to it.
//
// A walk that is in a cycle goes round it for ever, so its end soon equals its middle, as in
// Floyd's method. That spares a set of the positions on the path.
func (s *Solver) enter(p Position) {
	if len(s.path) == s.budget.Limits().Depth {
		s.blameScriptForDepth()
	}
	s.budget.Enter()
	if len(s.path) > 0 && s.path[len(s.path)/2].String() == p.String() {
		input.Fail(s.cycleError(p))
	}
	s.path = append(s.path, p)
}

func (s *Solver) leave() {
	s.budget.Leave()
	s.path = s.path[:len(s.path)-1]
}

// blameScriptForDepth shows how play began, since a script's game may simply never end.
func (s *Solver) blameScriptForDepth() {
	script, ok := s.ruleset.(Scripted)
	if !ok || s.info.Script == "" { // a built-in game does end
		return
	}
	err := input.Catch(func() error {
		s.budget.Height(len(s.path) + 1)
		return nil
	})
	if err == nil { // no limit is in force
		return
	}
	var first []string
	for _, p := range s.path[:min(len(s.path), 5)] {
		first = append(first, fmt.Sprintf("%.80s", p))
	}
	input.Fail(input.Errorf("%s: every game must end, but play goes %s -> ... until %w", script.Place("moves"), strings.Join(first, " -> "), err))
}

// mostShown is the number of positions of a long cycle that its error lists.
const mostShown = 12

// cycleError prints the first cycle on the path.
func (s *Solver) cycleError(last Position) error {
	var spellings []string
	for _, p := range append(s.path, last) {
		spelling := p.String()
		first := slices.Index(spellings, spelling)
		spellings = append(spellings, spelling)
		if first >= 0 {
			spellings = spellings[first:]
			break
		}
	}
	for i, spelling := range spellings {
		spellings[i] = fmt.Sprintf("%.80s", spelling)
	}
	if len(spellings) > mostShown {
		skipped := fmt.Sprintf("(%d more)", len(spellings)-mostShown)
		spellings = slices.Replace(spellings, mostShown-1, len(spellings)-1, skipped)
	}
	rules := s.info.Name
	if script, ok := s.ruleset.(Scripted); ok {
		rules = script.Place("moves")
	}
	return input.Errorf("%s: every game must end, but these moves go round in a cycle: %s", rules, strings.Join(spellings, " -> "))
}
