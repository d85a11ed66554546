// Package answers solves a list or a stream of games and prints a row for each, in order.
// It is the work of "cgtdb solve", and not public API.
package answers

import (
	"context"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Question is what to find out about each game.
type Question struct {
	Ruleset solver.Ruleset
	Limits  input.Limits
	Request solver.Request
	Form    bool // spell out the form
	Moves   bool // list the moves
	// Transform, if set, replaces each position before it is solved.
	Transform func(solver.Position) (solver.Position, error)
}

// An answer is plain text, so it outlives its solver's tables and can leave its goroutine.
// An empty string is unknown.
type answer struct {
	convention               solver.Convention
	position, outcome, value string
	birthday                 int64
	facts                    *formFacts
	fields                   []string
	moves                    []move
}

// formFacts is the text that all positions of one form share.
type formFacts struct{ id, temperature, mean, text string }

var noForm = &formFacts{}

type move struct {
	Player  string  `json:"player"`
	To      string  `json:"to"`
	Outcome string  `json:"outcome"`
	Winner  *string `json:"winner"`
	Best    bool    `json:"best"`
	Move    string  `json:"move"`
}

// An answerer puts a question to one solver.
type answerer struct {
	Question
	solver  *solver.Solver
	visited int64 // by the search in progress, as last reported
}

// newAnswerer counts the positions that pruned searches visit on a bar, which may be nil.
func newAnswerer(q Question, searched *progress.Bar) *answerer {
	a := &answerer{Question: q, solver: solver.New(q.Ruleset, q.Limits)}
	a.solver.Budget().Progress = func(visited int64) {
		searched.Add(visited - a.visited)
		a.visited = visited
	}
	return a
}

func (a *answerer) answer(ctx context.Context, game string) (answer, error) {
	a.solver.Trim()
	p, err := a.solver.ParseUnder(ctx, game, a.Request.Convention)
	if err == nil && a.Transform != nil {
		p, err = a.Transform(p)
	}
	if err != nil {
		return answer{}, err
	}
	a.visited = 0
	result, err := a.solver.Solve(ctx, p, a.Request)
	if err != nil {
		return answer{}, err
	}
	found := answer{
		convention: result.Convention, position: p.String(), outcome: result.Outcome,
		value: result.Value, birthday: result.Birthday, fields: result.Fields,
	}
	found.facts, err = a.facts(ctx, &result)
	if err == nil && a.Moves {
		found.moves, err = a.moves(ctx, p, result.Convention)
	}
	return found, err
}

// valueFacts remembers two-player values, of which a million boards have only thousands.
type valueFacts map[conway.Value]*formFacts

func (a *answerer) facts(ctx context.Context, result *solver.Result) (*formFacts, error) {
	if !result.HasForm {
		return noForm, nil
	}
	if !result.Convention.Reduces(a.solver.Info().Players) {
		facts := &formFacts{id: result.ID.String()}
		if !a.Form {
			return facts, nil
		}
		return facts, a.solver.Budget().Run(ctx, func() { facts.text = a.solver.Forms().Text(result.Form) })
	}
	known, v := solver.Cache[valueFacts](a.solver), result.Conway
	if facts, ok := (*known)[v]; ok {
		return facts, nil
	}
	facts, values := &formFacts{}, a.solver.Values()
	if !result.ID.IsZero() {
		facts.id = result.ID.String()
	}
	err := a.solver.Budget().Run(ctx, func() {
		facts.temperature, facts.mean = values.Temperature(v).RatString(), values.Mean(v).RatString()
		if a.Form {
			facts.text = values.Plain(v)
		}
	})
	if err != nil {
		return nil, err
	}
	if *known == nil {
		*known = valueFacts{}
	}
	(*known)[v] = facts
	return facts, nil
}

// PlayerLetters has a letter for each player, as the outcomes of a convention name them.
func PlayerLetters(info solver.Info, c solver.Convention) string {
	if c == info.Convention {
		return info.Letters()
	}
	return form.PlayerNames(info.Players)
}

func (a *answerer) moves(ctx context.Context, p solver.Position, c solver.Convention) ([]move, error) {
	a.visited = 0
	found, err := a.solver.Moves(ctx, p, a.Request)
	names := PlayerLetters(a.solver.Info(), c)
	moves := make([]move, 0, len(found))
	for _, m := range found {
		listed := move{Player: names[m.Player : m.Player+1], To: m.To.String(), Outcome: m.Outcome, Best: m.Best, Move: m.Name}
		if m.Winner != "" {
			listed.Winner = &m.Winner
		}
		moves = append(moves, listed)
	}
	return moves, err
}
