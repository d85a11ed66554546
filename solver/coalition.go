package solver

import (
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

type coalitions struct {
	values  memo.Map // by form and player
	numbers memo.Map // 1 for Cincotti's numbers, 0 for his other games
}

// Coalition returns the two-player value of g when one player, as Left, faces all the others
// merged. Cincotti's order for that player is Conway's order on these values.
func (s *Solver) Coalition(g form.Form, player int) conway.Value {
	return Cache[coalitions](s).value(s, g, player)
}

func (c *coalitions) value(s *Solver, g form.Form, player int) conway.Value {
	key := uint64(g)<<8 | uint64(player)
	if known, ok := c.values.Get(key); ok {
		return conway.Value(known)
	}
	var own, others []conway.Value
	for p := range s.info.Players {
		s.budget.Spend(len(s.forms.Options(g, p)))
		for _, option := range s.forms.Options(g, p) {
			if v := c.value(s, option, player); p == player {
				own = append(own, v)
			} else {
				others = append(others, v)
			}
		}
	}
	v := s.Values().Make(own, others)
	c.values.Put(key, uint32(v))
	return v
}

var cincottiSigns = map[string]string{"L": ">", "R": "<", "P": "=", "N": "|"}

func (s *Solver) cincotti(g form.Form) string {
	c := Cache[coalitions](s)
	signs := ""
	for p := range s.info.Players {
		signs += cincottiSigns[s.Values().Outcome(c.value(s, g, p))]
	}
	if c.isNumber(s, g) {
		return signs + ":number"
	}
	return signs + ":game"
}

// isNumber reports whether every option is a number that is strictly worse than g for its owner.
func (c *coalitions) isNumber(s *Solver, g form.Form) bool {
	if known, ok := c.numbers.Get(uint64(g)); ok {
		return known == 1
	}
	for p := range s.info.Players {
		for _, option := range s.forms.Options(g, p) {
			// An option is never equal to its game, so <= is <.
			if !c.isNumber(s, option) || !s.Values().LessEq(c.value(s, option, p), c.value(s, g, p)) {
				c.numbers.Put(uint64(g), 0)
				return false
			}
		}
	}
	c.numbers.Put(uint64(g), 1)
	return true
}
