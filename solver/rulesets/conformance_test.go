package rulesets_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// TestConformance holds every registered ruleset to what the solver, the database and the
// commands assume of it. A new ruleset is tested as soon as it is registered.
func TestConformance(t *testing.T) {
	checks := []struct {
		name string
		run  func(*testing.T, *solver.Solver, []solver.Position)
	}{
		{"is found by its name", checkName},
		{"reads its own spellings", ofEach(conformance.Spelling)},
		{"spells literal games apart from its positions", checkLiteralSpellings},
		{"is made of its parts", ofEach(conformance.Parts)},
		{"enumerates each position once", checkEnumeration},
		{"agrees with the plain solver", ofEach(conformance.Results)},
		{"counts as it solves one by one", checkCounter},
		{"surveys as it solves one by one", checkSurveyor},
		{"solves in bulk as one by one", checkBulkSolver},
		{"gives the same outcome without the form", ofEach(conformance.OutcomeOnly)},
		{"has its options as the moves on its board", checkBoardMoves},
		{"has a named legal move for each way to an option", checkLegalMoves},
		{"blames bad text on the input", checkBadText},
		{"survives a spent budget", checkSpentBudget},
	}
	for _, r := range append(rulesets.All(), sampleScripts(t)...) {
		t.Run(r.Info().Name, func(t *testing.T) {
			samples := sample(t, solver.New(r, input.Limits{}))
			for _, check := range checks {
				t.Run(check.name, func(t *testing.T) { check.run(t, solver.New(r, input.Limits{}), samples) })
			}
		})
	}
}

// smallGroups returns the groups of an enumeration up to the first that is not small.
func smallGroups(r solver.Ruleset) (groups []solver.Group) {
	if solver.CanEnumerate(r, 1) != nil {
		return nil
	}
	components := 3
	if solver.CanEnumerate(r, components) != nil {
		components = 1
	}
	most := int64(1000)
	if _, isScript := r.(solver.Scripted); isScript {
		most = 800 // the 853 graphs on 7 vertices take half a minute in each game
	}
	for g := range solver.Groups(r, 8, components) {
		if n, _ := solver.Count(r, g); n > most {
			break
		}
		groups = append(groups, g)
	}
	return groups
}

func list(t *testing.T, s *solver.Solver, g solver.Group, shard solver.Shard) (positions []solver.Position) {
	t.Helper()
	for p, err := range s.Enumerate(t.Context(), g, shard) {
		if err != nil {
			t.Fatal(err)
		}
		positions = append(positions, p)
	}
	return positions
}

// sample returns the example, a few positions of each small group, and a random play from each.
func sample(t *testing.T, s *solver.Solver) []solver.Position {
	random := rand.New(rand.NewPCG(1, 2))
	samples := []solver.Position{parse(t, s, s.Info().Example)}
	for _, g := range smallGroups(s.Ruleset()) {
		group := list(t, s, g, solver.Shard{})
		random.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
		samples = append(samples, group[:min(len(group), 4)]...)
	}
	for _, p := range samples {
		for range 8 {
			options := slices.Collect(p.Options(random.IntN(s.Info().Players)))
			if len(options) > 0 {
				p = options[random.IntN(len(options))]
				samples = append(samples, p)
			}
		}
	}
	slices.SortStableFunc(samples, func(p, q solver.Position) int { return strings.Compare(p.String(), q.String()) })
	return slices.CompactFunc(samples, func(p, q solver.Position) bool { return p.String() == q.String() })
}

func parse(t *testing.T, s *solver.Solver, text string) solver.Position {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p
}

func solve(t *testing.T, s *solver.Solver, p solver.Position, request solver.Request) solver.Result {
	t.Helper()
	result, err := s.Solve(t.Context(), p, request)
	if err != nil {
		t.Fatalf("%s under %+v: %v", p, request, err)
	}
	return result
}

func spellings(positions []solver.Position) []string {
	texts := make([]string, len(positions))
	for i, p := range positions {
		texts[i] = p.String()
	}
	return texts
}

func checkName(t *testing.T, s *solver.Solver, _ []solver.Position) {
	info := s.Info()
	var found solver.Ruleset
	if info.Script == "" {
		found = lookup(t, info.Name)
	} else {
		found = load(t, info.Name, info.Script)
	}
	if got := found.Info(); got != info {
		t.Errorf("its name finds %+v, not %+v", got, info)
	}
	if info.Summary == "" {
		t.Error("it has no summary")
	}
	if _, own := s.Ruleset().(solver.Evaluator); info.Formless && !own {
		t.Error("it has neither forms nor a convention of its own")
	}
}

// ofEach makes a test of a check that scripts get too.
func ofEach(check func(context.Context, *solver.Solver, solver.Position) error) func(*testing.T, *solver.Solver, []solver.Position) {
	return func(t *testing.T, s *solver.Solver, samples []solver.Position) {
		for _, p := range samples {
			if err := check(t.Context(), s, p); err != nil {
				t.Error(err)
			}
		}
	}
}

// checkLiteralSpellings reads back literal games, their sums with a position, and the options of both.
func checkLiteralSpellings(t *testing.T, s *solver.Solver, samples []solver.Position) {
	info := s.Info()
	if info.Formless {
		return
	}
	texts, request := []string{"*", "2_1"}, solver.Request{Convention: solver.DefaultConvention(info.Players)}
	switch info.Players {
	case 2:
		texts = []string{"{3|}", "{|-3}", "{0|1}", "{2|1}", "{0|*}", "{*|0}", "*2"}
	case 3:
		texts = []string{"*", "2_L"}
	}
	nonempty := slices.DeleteFunc(slices.Clone(samples), func(p solver.Position) bool { return p.Size() == 0 })
	small := slices.MinFunc(nonempty, func(p, q solver.Position) int { return p.Size() - q.Size() })
	for _, text := range texts {
		literal, err := s.ParseLiteral(text)
		if err != nil {
			t.Fatal(err)
		}
		games := []solver.Position{literal, s.Sum(small, literal)}
		for _, p := range games {
			for player := range info.Players {
				games = slices.AppendSeq(games, p.Options(player))
			}
		}
		for _, p := range games {
			got, want := solve(t, s, parse(t, s, p.String()), request), solve(t, s, p, request)
			if got.ID != want.ID {
				t.Errorf("from %s: %s reads back as another game", text, p)
			}
		}
	}
}

func checkEnumeration(t *testing.T, s *solver.Solver, _ []solver.Position) {
	for _, g := range smallGroups(s.Ruleset()) {
		if err := conformance.Enumeration(t.Context(), s, g); err != nil {
			t.Error(err)
		}
		for range s.Enumerate(t.Context(), g, solver.Shard{}) {
			break // the runtime panics if the enumeration goes on
		}
	}
}

// checkBoardMoves holds the editor and play to the solver, on random boards of several parts.
func checkBoardMoves(t *testing.T, s *solver.Solver, _ []solver.Position) {
	game, ok := s.Ruleset().(solver.BoardGame)
	if !ok {
		return
	}
	for _, example := range game.Examples() {
		parse(t, s, example)
	}
	spell := func(p solver.Position) string {
		if p.Size() == 1 && solve(t, s, p, solver.Request{}).Birthday == 0 {
			return "0" // a sum may drop a lone cell
		}
		return p.String()
	}
	notation, random := game.Notation(), rand.New(rand.NewPCG(1, 8))
	pieces := notation.Pieces()[1:]
	const boards = 200
	compared := 0
	for try := 0; try < 100*boards && compared < boards; try++ {
		b := picture.Board{Tiling: notation.Tiling}
		for b.Size() < 12 {
			c := picture.Cell{Row: random.IntN(5), Col: random.IntN(5)}
			if b.Tiling == picture.Strip {
				c = picture.Cell{Col: random.IntN(20)}
			}
			b = b.With(picture.Change{Cell: c, Piece: pieces[random.IntN(len(pieces))]})
		}
		text := notation.Write(b)
		if again, err := notation.Read(text); err != nil || !slices.Equal(slices.Collect(again.Cells()), slices.Collect(b.Cells())) {
			t.Fatalf("%s reads back as %s with error %v", text, notation.Write(again), err)
		}
		if _, err := s.Parse(t.Context(), text); input.IsBad(err) {
			continue // as a board of NoGo may be
		}
		compared++
		for player := range s.Info().Players {
			var got, want []string
			for _, move := range game.BoardMoves(b, player) {
				got = append(got, spell(parse(t, s, notation.Write(b.With(move...)))))
			}
			for option := range parse(t, s, text).Options(player) {
				want = append(want, spell(option))
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(slices.Compact(got), slices.Compact(want)) {
				t.Fatalf("%s, player %d: the board's moves leave %q, and the options are %q", text, player, got, want)
			}
		}
	}
	if compared < boards {
		t.Errorf("only %d random boards are positions", compared)
	}
}

func checkBadText(t *testing.T, s *solver.Solver, _ []solver.Position) {
	example := s.Info().Example
	hasKit := s.Info().Script == "" || strings.Contains(s.Info().Script, "board = ")
	isAnyText := func(text string) bool { return strings.ContainsAny(text, "?é") } // which is a position, without a kit
	for _, text := range []string{"", "?", "\x00", "\xff", "é", "{", example + "+", "?" + example, example + "?"} {
		if p, err := s.Parse(t.Context(), text); !input.IsBad(err) && (hasKit || !isAnyText(text)) {
			t.Errorf("%q reads as %v with error %v, want bad input", text, p, err)
		}
	}
	for end := range len(example) {
		checkText(t, s, example[:end])
		checkText(t, s, example[:end]+example[end+1:])
	}
}

// checkText accepts any reading of a text that reads back, and any refusal that blames the input.
func checkText(t *testing.T, s *solver.Solver, text string) solver.Position {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	if err != nil {
		var syntax *input.SyntaxError
		if !input.IsBad(err) || errors.As(err, &syntax) && (syntax.Offset < 0 || syntax.Offset > len(syntax.Text)) {
			t.Errorf("%q fails with %#v, want bad input at a place in the text", text, err)
		}
		return nil
	}
	var limit *input.LimitError
	if q, err := s.Parse(t.Context(), p.String()); !errors.As(err, &limit) && (err != nil || q.String() != p.String()) {
		t.Errorf("%q is spelled %q, which reads back as %v with error %v", text, p, q, err)
	}
	return p
}

// checkSpentBudget retries on one solver, so that anything half done would be found in its caches.
func checkSpentBudget(t *testing.T, s *solver.Solver, samples []solver.Position) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Solve(cancelled, samples[0], solver.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("solving after cancellation gives %v", err)
	}
	interrupted := solver.New(s.Ruleset(), input.Limits{})
	for _, p := range samples {
		for _, request := range []solver.Request{{OutcomeOnly: true}, {}} {
			want := solve(t, s, p, request)
			got, err := solveByRetries(t.Context(), interrupted, p, request)
			if err != nil || got.Outcome != want.Outcome || got.ID != want.ID || got.Value != want.Value {
				t.Errorf("%s is %+v with error %v after a spent budget, want %+v", p, got, err, want)
			}
		}
	}
}

// solveByRetries leaves each try a little more of the budget, and the last all of it.
func solveByRetries(ctx context.Context, s *solver.Solver, p solver.Position, request solver.Request) (result solver.Result, err error) {
	budget, limits := s.Budget(), s.Budget().Limits()
	for steps := int64(4); steps < limits.Work; steps += steps / 4 {
		stopped := budget.Run(ctx, func() {
			budget.Look(int(limits.Work - steps))
			budget.Visit(int(limits.Search - steps/8))
			result, err = s.Solve(ctx, p, request)
		})
		if _, spent := errors.AsType[*input.LimitError](err); !spent {
			return result, errors.Join(stopped, err)
		}
	}
	return s.Solve(ctx, p, request)
}
