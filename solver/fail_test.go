package solver_test

import (
	"errors"
	"iter"
	"strconv"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/plus"
)

var errRules = errors.New("the rules are wrong")

// faulty is the game of taking one counter from a row. Its method of that name fails.
type faulty struct {
	players int
	method  string
}

type row struct {
	rules    *faulty
	counters int
}

func (f *faulty) enter(method string) {
	if f.method == method {
		input.Fail(errRules)
	}
}

func (f *faulty) Info() solver.Info {
	return solver.Info{Name: "faulty", Players: f.players, Convention: solver.DefaultConvention(f.players)}
}

func (f *faulty) Parse(_ *solver.Solver, text string) (solver.Position, error) {
	f.enter("Parse")
	counters, err := strconv.Atoi(text)
	return row{f, counters}, err
}

func (f *faulty) Count(size int) (int64, bool) {
	f.enter("Count")
	return int64(min(size, 1)), true
}

func (f *faulty) Connected(size int, _ solver.Shard) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		f.enter("Connected")
		yield(row{f, size})
	}
}

func (f *faulty) Join(parts []solver.Position) solver.Position {
	f.enter("Join")
	return plus.Join(parts, 0)
}

func (r row) String() string { return strconv.Itoa(r.counters) }
func (r row) Size() int      { return r.counters }

func (r row) Parts() []solver.Position {
	r.rules.enter("Parts")
	return []solver.Position{r}
}

// Options fails only at the bottom of a walk, and after an option, so that much is half done.
func (r row) Options(int) iter.Seq[solver.Position] {
	return func(yield func(solver.Position) bool) {
		if r.counters == 1 {
			defer r.rules.enter("Options")
		}
		if r.counters > 0 {
			yield(row{r.rules, r.counters - 1})
		}
	}
}

func TestARulesetsFailureIsReturned(t *testing.T) {
	ctx, sums := t.Context(), solver.Group{Size: 4, Components: 2}
	calls := []struct {
		name    string
		methods []string
		call    func(s *solver.Solver, p solver.Position) error
	}{
		{"Parse", []string{"Parse"}, func(s *solver.Solver, _ solver.Position) error {
			_, err := s.Parse(ctx, "3")
			return err
		}},
		{"Solve", []string{"Options", "Parts"}, func(s *solver.Solver, p solver.Position) error {
			_, err := s.Solve(ctx, p, solver.Request{})
			return err
		}},
		{"Moves", []string{"Options", "Parts"}, func(s *solver.Solver, p solver.Position) error {
			_, err := s.Moves(ctx, p, solver.Request{})
			return err
		}},
		{"LegalMoves", []string{"Options", "Parts"}, func(s *solver.Solver, p solver.Position) error {
			_, err := s.LegalMoves(ctx, p, solver.Request{})
			return err
		}},
		{"Enumerate", []string{"Options", "Count", "Connected", "Join"}, func(s *solver.Solver, _ solver.Position) (err error) {
			for _, err = range s.Enumerate(ctx, sums, solver.Shard{}) { // the last error is wanted
			}
			return err
		}},
		{"Census", []string{"Options", "Parts", "Count", "Connected", "Join"}, func(s *solver.Solver, _ solver.Position) error {
			_, err := solver.NewCensus(s.Ruleset(), input.Limits{}).Count(ctx, sums)
			return err
		}},
		{"compare", []string{"Options", "Parts", "Parse"}, func(s *solver.Solver, p solver.Position) error {
			_, err := compare.Games(ctx, s, p, row{p.(row).rules, 4}, compare.Options{})
			return err
		}},
	}
	for players, want := range map[int]string{2: "N", 3: "RLC"} {
		for _, c := range calls {
			for _, method := range c.methods {
				rules := &faulty{players, method}
				s, p := solver.New(rules, input.Limits{Depth: 8}), row{rules, 3}
				for range 5 { // the depth of a failed walk must not add up
					if err := c.call(s, p); !errors.Is(err, errRules) {
						t.Fatalf("%d players: %s gives %v when %s fails", players, c.name, err, method)
					}
				}
				rules.method = ""
				if got, err := s.Solve(ctx, p, solver.Request{}); err != nil || got.Outcome != want {
					t.Errorf("%d players: %+v, %v after %s failed in %s", players, got, err, method, c.name)
				}
			}
		}
	}
}

func TestAFailureOutsideABudget(t *testing.T) {
	rules := &faulty{3, "Options"}
	if n, exact := solver.Count(rules, solver.Group{Size: 4, Components: 2}); n < 1 || exact {
		t.Errorf("a group that cannot be counted has %d positions, exactly: %t", n, exact)
	}
	var none *input.Budget
	if err := none.Run(t.Context(), func() { rules.enter("Options") }); !errors.Is(err, errRules) {
		t.Errorf("a nil budget gives %v", err)
	}
	err := input.Catch(func() error {
		for range solver.New(rules, input.Limits{}).Enumerate(t.Context(), solver.Group{Size: 1, Components: 1}, solver.Shard{}) {
			rules.enter("Options")
		}
		return nil
	})
	if !errors.Is(err, errRules) {
		t.Errorf("a failure in the body of an enumeration gives %v", err)
	}
}
