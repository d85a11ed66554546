package service

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/answers"
	"github.com/cgtdb/cgtdb/query/features"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
)

// A question is what one SQL function asks.
type question struct {
	arguments int // at least
	// answer appends the answer to a reply.
	answer func(c call, reply []byte) ([]byte, error)
}

var questions = map[string]question{
	"outcome":    {1, ofGame(appendOutcome)},
	"solve":      {1, ofGame(appendSolution)},
	"solve each": {1, appendSolutions},
	"moves":      {1, ofGame(appendMoves)},
	"features":   {1, ofGame(appendFeatures)},
	"normalise":  {1, ofGame(appendSpelling)},
	"compare":    {3, appendComparison},
	"value":      {1, ofValues(appendValue)},
	"sum":        {2, ofValues(appendSum)},
	"difference": {2, ofValues(appendDifference)},
	"order":      {2, ofValues(appendOrder)},
}

// A call is a request that is being answered.
type call struct {
	ctx context.Context
	request
	workers *workers
}

// A game is a position with all that it takes to solve it.
type game struct {
	ctx      context.Context
	solver   *solver.Solver
	text     string
	position solver.Position
	request  solver.Request
}

// withGame reads a text as the request's ruleset does, and has work done on it.
func (c call) withGame(text string, work func(game) error) error {
	return c.workers.use(c.ctx, c.ruleset, func(s *solver.Solver) (err error) {
		g := game{ctx: c.ctx, solver: s, text: text}
		// Left empty, the convention can differ for a literal game, which a ruleset's own cannot judge.
		if c.convention != "" {
			g.request.Convention, err = solver.ParseConvention(s.Ruleset(), c.convention)
			if err != nil {
				return err
			}
		}
		g.position, err = s.ParseUnder(c.ctx, text, g.request.Convention)
		if err == nil {
			err = work(g)
		}
		if err != nil {
			return gameError{err, fmt.Sprintf("The game is %.80q, read as %s.", text, s.Info().Name)}
		}
		return nil
	})
}

func ofGame(answer func(g game, reply []byte) ([]byte, error)) func(call, []byte) ([]byte, error) {
	return func(c call, reply []byte) ([]byte, error) {
		err := c.withGame(c.arguments[0].String, func(g game) (err error) {
			reply, err = answer(g, reply)
			return err
		})
		return reply, err
	}
}

func appendOutcome(g game, reply []byte) ([]byte, error) {
	outcome, err := query.Outcome(g.ctx, g.solver, g.position, g.request.Convention)
	return append(reply, outcome...), err
}

func appendSolution(g game, reply []byte) ([]byte, error) {
	row, err := g.solution(nil)
	return append(reply, row...), err
}

func (g game) solution(row record) (record, error) {
	result, err := g.solver.Solve(g.ctx, g.position, g.request)
	if err != nil {
		return nil, err
	}
	var id, temperature, mean string
	if !result.ID.IsZero() {
		id = result.ID.String()
	}
	if result.HasForm && result.Convention.Reduces(g.solver.Info().Players) {
		values := g.solver.Values()
		err = g.solver.Budget().Run(g.ctx, func() {
			temperature = values.Temperature(result.Conway).RatString()
			mean = values.Mean(result.Conway).RatString()
		})
	}
	p := g.position
	row = row.text(g.text).text(p.String()).count(int64(p.Size())).count(int64(len(p.Parts())))
	row = row.text(result.Outcome).count(result.Birthday).text(id).text(result.Value)
	return row.text(temperature).text(mean).end(), err
}

// appendSolutions takes the number of games in the array's earlier batches, and then this batch.
func appendSolutions(c call, reply []byte) ([]byte, error) {
	earlier, err := strconv.Atoi(c.arguments[0].String)
	if err != nil {
		return nil, err
	}
	games := c.arguments[1:]
	return appendArray(reply, len(games), func(i int, row record) (record, error) {
		if !games[i].Valid {
			return row, nil
		}
		err := c.withGame(games[i].String, func(g game) (err error) {
			row, err = g.solution(row)
			return err
		})
		if _, isAboutGame := errors.AsType[gameError](err); isAboutGame {
			return nil, fmt.Errorf("game %d (%.40q): %w", earlier+i+1, games[i].String, err)
		}
		return row, err
	})
}

func appendMoves(g game, reply []byte) ([]byte, error) {
	result, err := g.solver.Solve(g.ctx, g.position, g.request)
	if err != nil {
		return nil, err
	}
	moves, err := g.solver.LegalMoves(g.ctx, g.position, g.request)
	if err != nil {
		return nil, err
	}
	letters := answers.PlayerLetters(g.solver.Info(), result.Convention)
	return appendArray(reply, len(moves), func(i int, row record) (record, error) {
		m := moves[i]
		row = row.text(letters[m.Player : m.Player+1]).text(m.Name)
		row = row.text(m.To.String()).count(int64(m.ToSize)).count(int64(m.ToComponents))
		return row.text(m.Outcome).text(m.Winner).text(strconv.FormatBool(m.Best)).end(), nil
	})
}

func appendFeatures(g game, reply []byte) ([]byte, error) {
	object, err := features.Of(g.ctx, g.solver, g.position)
	return append(reply, object...), err
}

func appendSpelling(g game, reply []byte) ([]byte, error) {
	return append(reply, g.position.String()...), nil
}

func appendComparison(c call, reply []byte) ([]byte, error) {
	var row record
	err := c.workers.use(c.ctx, c.ruleset, func(shared *solver.Solver) (err error) {
		// The search for a witness stops by the work that it has done, so what earlier games
		// left in a solver would change the answer.
		s := solver.New(shared.Ruleset(), shared.Budget().Limits())
		options := compare.Options{Convention: solver.Convention(c.convention), Player: c.arguments[2].String}
		games, err := query.ParseCompared(c.ctx, s, c.arguments[0].String, c.arguments[1].String, options.Convention)
		if err != nil {
			return err
		}
		verdict, err := compare.Games(c.ctx, s, games[0], games[1], options)
		if err != nil {
			return gameError{err, fmt.Sprintf("The games are %.80q and %.80q, read as %s.", games[0], games[1], s.Info().Name)}
		}
		for _, field := range query.ComparisonFields(s.Info(), games, verdict) {
			row = row.text(string(field.Cell))
		}
		return nil
	})
	return append(reply, row.end()...), err
}
