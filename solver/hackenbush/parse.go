package hackenbush

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

const spaces = " \t\r\n"

// A climb is the path from the ground, which comes first, to the current vertex.
type climb []tree

func (c *climb) descend() {
	path := *c
	top, below := &path[len(path)-1], &path[len(path)-2]
	below.branches = append(below.branches, newTree(top.player, sorted(top.branches)))
	*c = path[:len(path)-1]
}

func (c *climb) land() {
	for len(*c) > 1 {
		c.descend()
	}
}

// Parse also reads + between forests, and 0 for the empty one.
func (r ruleset) Parse(s *solver.Solver, text string) (solver.Position, error) {
	path, edges, start := climb{{}}, 0, 0
	for term := range strings.SplitSeq(text, "+") {
		switch strings.Trim(term, spaces) {
		case "":
			return nil, input.Syntax(text, start+len(term), "a forest is missing; the empty one is written @")
		case "0":
		default:
			if err := r.read(s.Budget(), &path, &edges, term); err != nil {
				return nil, input.Within(text, start, err)
			}
		}
		start += len(term) + 1
	}
	return sorted(path[0].branches), nil
}

func (r ruleset) read(budget *input.Budget, path *climb, edges *int, text string) error {
	for at, symbol := range text {
		switch player := strings.IndexRune(letters, symbol); {
		case player >= r.players:
			return input.Syntax(text, at, "%s has the players A to %c; %c needs --ruleset hackenbush:%d or more",
				r.Info().Name, letters[r.players-1], symbol, player+1)
		case player >= 0:
			*edges++
			budget.Height(*edges) // the game can last a move for each edge
			*path = append(*path, tree{player: player})
		case symbol == '<' && len(*path) == 1:
			return input.Syntax(text, at, "< goes down an edge, but this is the ground")
		case symbol == '<':
			path.descend()
		case symbol == '@':
			path.land()
		case !strings.ContainsRune(spaces, symbol):
			return unexpected(text, at)
		}
	}
	path.land()
	return nil
}

func unexpected(text string, at int) error {
	// Papers write the number of players after the position.
	players, err := strconv.ParseUint(strings.Trim(text[at:], spaces), 10, 8)
	if err == nil && strings.Trim(text[:at], spaces) != "" {
		return input.Syntax(text, at, "the number of players belongs to the ruleset: use --ruleset hackenbush:%d", players)
	}
	symbol, _ := utf8.DecodeRuneInString(text[at:])
	return input.Syntax(text, at, "unexpected %q; a forest is written with capital letters, < and @", symbol)
}
