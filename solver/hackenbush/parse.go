package hackenbush

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// A stalk is the path from the ground, which comes first, to the current vertex.
type stalk []tree

func (s *stalk) descend() {
	path := *s
	top, below := &path[len(path)-1], &path[len(path)-2]
	below.branches = append(below.branches, newTree(top.player, sorted(top.branches)))
	*s = path[:len(path)-1]
}

func (s *stalk) toGround() {
	for len(*s) > 1 {
		s.descend()
	}
}

// Parse also reads + between forests, and 0 for the empty one.
func (r ruleset) Parse(s *solver.Solver, text string) (solver.Position, error) {
	path, edges := stalk{{}}, 0
	err := scan.ReadTerms(text, "a forest is missing; the empty one is written @", func(term string) error {
		for at, symbol := range term {
			player := strings.IndexRune(letters, symbol)
			switch {
			case player >= r.players:
				return input.Syntax(term, at, "%s has the players A to %c; %s", r.Info().Name, letters[r.players-1], r.advice(text))
			case player >= 0:
				edges++
				s.Budget().Height(edges) // the game can last a move for each edge
				path = append(path, tree{player: player})
			case symbol == '<' && len(path) == 1:
				return input.Syntax(term, at, "< goes down an edge, but this is the ground")
			case symbol == '<':
				path.descend()
			case symbol == '@':
				path.toGround()
			case !strings.ContainsRune(scan.Spaces, symbol):
				return unexpected(term, at, symbol)
			}
		}
		path.toGround()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sorted(path[0].branches), nil
}

// advice is for a text with a letter past the last player's.
func (r ruleset) advice(text string) string {
	used := strings.Map(func(symbol rune) rune {
		if strings.ContainsRune(letters, symbol) {
			return symbol
		}
		return -1
	}, text)
	areSidesOrColours := strings.Trim(used, "LCRBGE") == "" && strings.ContainsAny(used, "LR")
	switch {
	case areSidesOrColours && r.players == 3:
		return "write A, B and C for the edges of Left, Center and Right, or use the ruleset rgb-hackenbush for two players"
	case areSidesOrColours:
		return "write Left's edges as A and Right's as B, as in AB, or use the ruleset rgb-hackenbush, which has l, r and green e"
	}
	last := slices.Max([]byte(used))
	return fmt.Sprintf("%c needs --ruleset hackenbush:%d or more", last, strings.IndexByte(letters, last)+1)
}

func unexpected(text string, at int, symbol rune) error {
	// Papers write the number of players after the position.
	players, err := strconv.ParseUint(scan.Trim(text[at:]), 10, 8)
	if err == nil && scan.Trim(text[:at]) != "" {
		return input.Syntax(text, at, "the number of players belongs to the ruleset: use --ruleset hackenbush:%d", players)
	}
	return input.Syntax(text, at, "unexpected %q; a forest is written with capital letters, < and @", symbol)
}
