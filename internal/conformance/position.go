// Package conformance holds a ruleset to what the solver and the database assume of it. The tests run
// it on every built-in ruleset, and the commands on scripts. It is not public API.
package conformance

import (
	"context"
	"errors"
	"slices"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Spelling checks that a position reads back as itself.
func Spelling(ctx context.Context, s *solver.Solver, p solver.Position) error {
	for _, text := range []string{p.String(), " " + p.String() + " "} {
		q, err := s.Parse(ctx, text)
		if err != nil {
			return err
		}
		if q.String() != p.String() || q.Size() != p.Size() || len(q.Parts()) != len(p.Parts()) {
			return input.Errorf("%q, of size %d and %d parts, reads back as %q, of size %d and %d parts",
				text, p.Size(), len(p.Parts()), q, q.Size(), len(q.Parts()))
		}
	}
	return nil
}

// Parts checks that a position is made of its parts.
func Parts(_ context.Context, s *solver.Solver, p solver.Position) error {
	parts, size := slices.Clone(p.Parts()), 0
	for i, part := range parts {
		size += part.Size()
		if len(part.Parts()) != 1 {
			return input.Errorf("the part %s of %s is not connected", part, p)
		}
		if i > 0 && part.Size() < parts[i-1].Size() {
			return input.Errorf("the parts of %s are not in order of size", p)
		}
	}
	if size != p.Size() {
		return input.Errorf("%s has size %d, but its parts total %d", p, p.Size(), size)
	}
	slices.Reverse(parts)
	joiner, joins := s.Ruleset().(solver.Joiner)
	if joins && len(parts) > 1 && joiner.Join(parts).String() != p.String() {
		return input.Errorf("the parts of %s join as %s", p, joiner.Join(parts))
	}
	return nil
}

// Results checks a position's form and outcomes against the plain solver. That catches a wrong shortcut
// by following the ruleset's moves, and a wrong move by any rules that were written apart.
func Results(ctx context.Context, s *solver.Solver, p solver.Position) error {
	return input.Catch(func() error { return results(ctx, s, p) })
}

func results(ctx context.Context, s *solver.Solver, p solver.Position) error {
	info := s.Info()
	solve := func(c solver.Convention) solver.Result {
		return abort.Must(s.Solve(ctx, p, solver.Request{Convention: c}))
	}
	if info.Formless && solve("").HasForm {
		return input.Errorf("a formless ruleset gives a form")
	} else if info.Formless {
		return nil
	}
	plain := naive.NewTable(info.Players)
	g := naive.Walk(plain, abort.Must(ByMovesAlone(ctx, s, p)))
	want := plain.Form(g)
	if info.Script == "" {
		read, err := plain.Read(info.Name, p.String())
		if !errors.Is(err, naive.ErrNoRules) && (err != nil || plain.Form(read) != want) {
			return input.Errorf("%s has other moves by the plain solver's rules (error: %v)", p, err)
		}
	}
	for _, c := range solver.Conventions(s.Ruleset()) {
		got := solve(c)
		isSameForm := got.ID == want.ID && got.Birthday == int64(want.Birthday)
		if c.HasForms(info.Players) && !isSameForm {
			return input.Errorf("%s has form %s of birthday %d, but by its moves %x of %d", p, got.ID, got.Birthday, want.ID, want.Birthday)
		}
		if c.Traits().Own {
			continue
		}
		outcome := plain.Outcome(g, string(c))
		if got.Outcome != outcome {
			return input.Errorf("%s is %s under %s, but by its moves %s", p, got.Outcome, c, outcome)
		}
	}
	return nil
}

// withScript is a script, or a ruleset in Go that has one as its twin.
type withScript interface{ Plain() solver.Ruleset }

// HasTwin reports whether a ruleset is solved in Go, and has its moves written again as a script.
func HasTwin(r solver.Ruleset) bool {
	_, hasScript := r.(withScript)
	_, isScript := r.(solver.Scripted)
	return hasScript && !isScript
}

// Plain returns the game that a ruleset's script or twin defines by its moves alone, or nil if it has neither.
func Plain(r solver.Ruleset) solver.Ruleset {
	script, ok := r.(withScript)
	if !ok {
		return nil
	}
	return script.Plain()
}

// ByMovesAlone returns a position as one of its [Plain] game, or as it is if there is none.
func ByMovesAlone(ctx context.Context, s *solver.Solver, p solver.Position) (solver.Position, error) {
	game := Plain(s.Ruleset())
	if game == nil || solver.IsLiteral(p) {
		return p, nil
	}
	plain := solver.Cache[*solver.Solver](s)
	if *plain == nil {
		*plain = solver.New(game, s.Budget().Limits())
	}
	return (*plain).Parse(ctx, p.String())
}

// OutcomeOnly checks that skipping the form changes no outcome.
func OutcomeOnly(ctx context.Context, s *solver.Solver, p solver.Position) error {
	for _, c := range solver.Conventions(s.Ruleset()) {
		got, err := s.Solve(ctx, p, solver.Request{Convention: c, OutcomeOnly: true})
		if err != nil {
			return err
		}
		want, err := s.Solve(ctx, p, solver.Request{Convention: c})
		if err != nil {
			return err
		}
		if got.Outcome != want.Outcome || got.Outcome == "" {
			return input.Errorf("%s is %q under %s, but %q without the form", p, want.Outcome, c, got.Outcome)
		}
	}
	return nil
}

// Enumeration checks that a group lists each of its positions once, whole and in shards.
func Enumeration(ctx context.Context, s *solver.Solver, g solver.Group) error {
	return input.Catch(func() error { return enumeration(ctx, s, g) })
}

func enumeration(ctx context.Context, s *solver.Solver, g solver.Group) error {
	list := func(shard solver.Shard) (spellings []string) {
		for p, err := range s.Enumerate(ctx, g, shard) {
			abort.On(err)
			if p.Size() != g.Size || len(p.Parts()) != g.Components {
				abort.On(input.Errorf("%+v lists %s, of size %d and %d parts", g, p, p.Size(), len(p.Parts())))
			}
			spellings = append(spellings, p.String())
		}
		return spellings
	}
	whole := list(solver.Shard{})
	n, exact := solver.Count(s.Ruleset(), g)
	if exact && n != int64(len(whole)) {
		return input.Errorf("%+v counts %d positions and lists %d", g, n, len(whole))
	}
	if !slices.Equal(list(solver.Shard{}), whole) {
		return input.Errorf("%+v has no fixed order", g)
	}
	slices.Sort(whole)
	for i := 1; i < len(whole); i++ {
		if whole[i] == whole[i-1] {
			return input.Errorf("%+v lists %s twice", g, whole[i])
		}
	}
	var dealt []string
	for index := range 3 {
		dealt = append(dealt, list(solver.Shard{Index: index, Count: 3})...)
	}
	slices.Sort(dealt)
	if !slices.Equal(dealt, whole) {
		return input.Errorf("the shards of %+v hold %d positions, which are not its %d", g, len(dealt), len(whole))
	}
	return nil
}
