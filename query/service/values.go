package service

import (
	"fmt"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
)

// ofValues answers a question about two-player values, which are its arguments.
func ofValues(answer func(reply []byte, table *conway.Table, values []conway.Value) []byte) func(call, []byte) ([]byte, error) {
	return func(c call, reply []byte) ([]byte, error) {
		literals, err := c.workers.Rulesets.Literals(2)
		if err != nil {
			return nil, err
		}
		err = c.workers.use(c.ctx, literals.Info().Name, func(s *solver.Solver) error {
			var games []solver.Position
			for _, text := range c.arguments {
				p, err := s.Parse(c.ctx, text.String)
				if err != nil {
					return gameError{err, fmt.Sprintf("The game is %.80q, read as a two-player value.", text.String)}
				}
				games = append(games, p)
			}
			return s.Budget().Run(c.ctx, func() {
				var values []conway.Value
				for _, p := range games {
					values = append(values, s.Value(p))
				}
				reply = answer(reply, s.Values(), values)
			})
		})
		return reply, err
	}
}

func appendValue(reply []byte, table *conway.Table, values []conway.Value) []byte {
	return append(reply, table.Text(values[0])...)
}

func appendSum(reply []byte, table *conway.Table, values []conway.Value) []byte {
	sum := table.Add(values[0], values[1])
	return append(reply, table.Text(sum)...)
}

func appendDifference(reply []byte, table *conway.Table, values []conway.Value) []byte {
	difference := table.Add(values[0], table.Neg(values[1]))
	return append(reply, table.Text(difference)...)
}

func appendOrder(reply []byte, table *conway.Table, values []conway.Value) []byte {
	return append(reply, table.Order(values[0], values[1])...)
}
