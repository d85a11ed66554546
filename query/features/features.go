// Package features describes a game by numbers, as the SQL function of that name does.
// It is not public API.
//
// A fraction is written as its exact decimal if it has one, as every dyadic fraction does.
// Any other is rounded to at least 30 significant digits.
package features

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
)

// features has every key. Those of a nil group, and the empty ones, do not apply.
type features struct {
	Moves map[string]int `json:"moves"`
	*outline
	*shape
	*twoPlayer
	Lattice  []json.Number `json:"lattice,omitempty"`
	Value    []json.Number `json:"value,omitempty"`
	Estimate []json.Number `json:"estimate,omitempty"`
	Error    []json.Number `json:"error,omitempty"`
}

// twoPlayer has the features of a value in normal play.
type twoPlayer struct {
	LeftStop    json.Number `json:"left_stop"`
	RightStop   json.Number `json:"right_stop"`
	Temperature json.Number `json:"temperature"`
	Mean        json.Number `json:"mean"`
	IsNumber    bool        `json:"is_number"`
	AllSmall    bool        `json:"all_small"`
	// AtomicWeight is a number if it is one, and else the text of a game.
	AtomicWeight any `json:"atomic_weight,omitempty"`
}

// Keys lists all that [Of] can give of a built-in ruleset.
func Keys() (keys []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[features]()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// Of returns a JSON object with the features that apply to a game. If any of them is past the
// solver's limits, it returns only an error.
func Of(ctx context.Context, s *solver.Solver, p solver.Position) ([]byte, error) {
	var found features
	if err := s.Budget().Run(ctx, func() { found = describe(s, p) }); err != nil {
		return nil, err
	}
	object, err := json.Marshal(&found)
	if _, scripted := s.Ruleset().(solver.Scripted); err != nil || !scripted {
		return object, err
	}
	members := map[string]json.RawMessage{}
	if err := json.Unmarshal(object, &members); err != nil {
		return nil, err
	}
	if err := addOwn(ctx, s, p, members); err != nil {
		return nil, err
	}
	return json.Marshal(members)
}

// addOwn adds a script's features of a connected position, in place of any that have their names.
func addOwn(ctx context.Context, s *solver.Solver, p solver.Position, members map[string]json.RawMessage) error {
	script, scripted := s.Ruleset().(solver.Scripted)
	if !scripted || solver.IsLiteral(p) || len(p.Parts()) != 1 {
		return nil
	}
	var object string
	if err := s.Budget().Run(ctx, func() { object = script.Features(s, p) }); err != nil {
		return err
	}
	return json.Unmarshal([]byte(object), &members)
}

// OwnKeys lists the features that a script gives the parts of its example.
func OwnKeys(ctx context.Context, s *solver.Solver) []string {
	example, err := s.Parse(ctx, s.Info().Example)
	if err != nil {
		return nil
	}
	members := map[string]json.RawMessage{}
	for _, part := range example.Parts() {
		_ = addOwn(ctx, s, part, members) // the query itself reports a mistake
	}
	return slices.Sorted(maps.Keys(members))
}

func describe(s *solver.Solver, p solver.Position) (f features) {
	info := s.Info()
	literal := solver.IsLiteral(p)
	convention, letters := info.Convention, info.Letters()
	evaluator, evaluates := s.Ruleset().(solver.Evaluator)
	if evaluates && literal { // a ruleset's own convention is only for its own positions
		convention, letters = solver.DefaultConvention(info.Players), form.PlayerNames(info.Players)
	}

	f.Moves = make(map[string]int, info.Players)
	for player, count := range s.CountMoves(p) {
		f.Moves[letters[player:player+1]] = count
	}
	game, onBoard := s.Ruleset().(solver.BoardGame)
	if onBoard && !literal {
		f.outline, f.shape = measure(game, p)
	}
	if evaluates && !literal {
		f.evaluate(s, evaluator, p)
	}
	switch {
	case info.Formless && !literal:
	case convention.Reduces(info.Players):
		f.twoPlayer = ofValue(s, s.Value(p))
	case info.Players == 3:
		f.Lattice = vector(s.Outcome(s.Form(p), solver.Lattice))
	}
	return f
}

// evaluate adds a ruleset's own value if it comes with an estimate and that estimate's error.
func (f *features) evaluate(s *solver.Solver, evaluator solver.Evaluator, p solver.Position) {
	fields := evaluator.Fields()
	estimate, gap := slices.Index(fields, "estimate"), slices.Index(fields, "error")
	if estimate < 0 || gap < 0 {
		return
	}
	own := evaluator.Evaluate(s, p, false)
	f.Value = vector(own.Value)
	f.Estimate = vector(own.Fields[estimate])
	f.Error = vector(own.Fields[gap])
}

// byValue remembers two-player values, of which a million boards have only thousands.
type byValue map[conway.Value]*twoPlayer

func ofValue(s *solver.Solver, v conway.Value) *twoPlayer {
	known := solver.Cache[byValue](s)
	if f, ok := (*known)[v]; ok {
		return f
	}
	values := s.Values()
	left, right := values.Stops(v)
	f := &twoPlayer{
		LeftStop:    decimal(left),
		RightStop:   decimal(right),
		Temperature: decimal(values.Temperature(v)),
		Mean:        decimal(values.Mean(v)),
		IsNumber:    values.IsNumber(v),
		AllSmall:    values.IsAllSmall(v),
	}
	weight, weighed := values.AtomicWeight(v)
	switch {
	case weighed && values.IsNumber(weight):
		f.AtomicWeight = decimal(values.Mean(weight))
	case weighed:
		f.AtomicWeight = values.Text(weight)
	}
	s.Budget().Spend(10 + (len(f.LeftStop)+len(f.RightStop)+len(f.Temperature)+len(f.Mean))/8)
	if *known == nil {
		*known = byValue{}
	}
	(*known)[v] = f
	return f
}
