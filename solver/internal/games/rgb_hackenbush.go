package games

import (
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
)

type rgbHackenbush struct {
	*kit.Game
	kit.Enumeration
	solver.Editor
	twin
}

// NewRGBHackenbush returns Conway's Hackenbush, on trees with green edges as well as blue and red.
func NewRGBHackenbush(string) (solver.Ruleset, error) {
	info := solver.Info{
		Name: "rgb-hackenbush", Summary: "cut an edge of your colour or a green one, and what loses the ground falls", Example: "e(l;rl)",
		Players: 2, Convention: solver.Normal,
	}
	var board kit.Trees
	g := kit.NewGame(info, board, board.Cuts, input.Limits{})
	return rgbHackenbush{g, g.Enumeration(board), board, twinOf("rgb-hackenbush", 2)}, nil
}

// Value uses the colon principle: a tree is the ordinal sum of its lowest edge and the value of what stands on that.
func (rgbHackenbush) Value(s *solver.Solver, part solver.Position) (conway.Value, bool) {
	return forestValue(s.Values(), kit.Trees{}.Forest(s, part.String())), true
}

func forestValue(values *conway.Table, trees kit.Forest) (sum conway.Value) {
	edges := map[kit.EdgeColour]conway.Value{'l': values.Integer(1), 'r': values.Integer(-1), 'e': values.Nimber(1)}
	for _, t := range trees {
		above := forestValue(values, t.Branches)
		tree := values.OrdinalSum(edges[t.Colour], above)
		sum = values.Add(sum, tree)
	}
	return sum
}
