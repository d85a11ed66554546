package draw

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// TreeOptions say how much of a tree to draw, and how.
type TreeOptions struct {
	// Convention judges the nodes. Empty means the ruleset's default.
	Convention solver.Convention
	// Depth is the number of moves to follow. 0 means as many as stay readable.
	Depth int
	// Href, if set, gives the address that a node links to.
	Href func(spelling string) string
}

const (
	readableLeaves = 32
	readableDepth  = 12
	// maxNodes bounds a tree whose depth is given.
	maxNodes = 5_000
)

// A treeBuilder builds a tree level by level. Its functions run inside the solver's budget.
type treeBuilder struct {
	s       *solver.Solver
	options TreeOptions
	moves   func(n *node) ([]solver.Move, error)
	// caption, if set, labels a node.
	caption func(n *node) error
}

func (tb treeBuilder) build(ctx context.Context, t *Tree) (*Tree, error) {
	var err error
	stopped := tb.s.Budget().Run(ctx, func() { err = tb.levels(t) })
	return t, cmp.Or(stopped, err)
}

func (tb treeBuilder) levels(t *Tree) (err error) {
	level, nodes, leaves := []*node{t.root}, 1, 1
	for depth := 0; ; depth++ {
		if err := tb.describe(level); err != nil {
			return err
		}
		moves, added := make([][]solver.Move, len(level)), 0
		for i, n := range level {
			moves[i], err = tb.moves(n)
			if err != nil {
				return err
			}
			added += len(moves[i])
			leaves += max(len(moves[i])-1, 0)
		}
		unreadable := tb.options.Depth == 0 && (leaves > readableLeaves || depth == readableDepth)
		switch {
		case added == 0:
			return nil
		case depth == 0 && unreadable:
			moves[0], t.crowded = sample(moves[0], readableLeaves), true
		case unreadable, depth > 0 && depth == tb.options.Depth:
			for i, n := range level {
				n.cut = len(moves[i]) > 0
			}
			t.cutAt = depth
			return nil
		case nodes+added > maxNodes:
			return input.Errorf("the tree has over %d nodes by depth %d: give a smaller depth", maxNodes, depth+1)
		}
		nodes += added
		var next []*node
		for i, n := range level {
			for _, m := range moves[i] {
				child := &node{position: m.To, mover: (m.Player + 1) % len(t.names), optimal: n.optimal && m.Best}
				n.edges = append(n.edges, edge{m.Player, child})
				next = append(next, child)
			}
		}
		level = next
	}
}

// describe gives nodes their pictures, links and captions.
func (tb treeBuilder) describe(nodes []*node) error {
	for _, n := range nodes {
		n.picture, n.winner = Position(tb.s.Ruleset(), n.position), -1
		if tb.options.Href != nil {
			n.href = tb.options.Href(n.picture.spelling)
		}
		if tb.caption == nil {
			continue
		}
		if err := tb.caption(n); err != nil {
			return err
		}
	}
	return nil
}

// sample returns n of the moves in their order: a best one if there is any, and an even spread.
func sample(moves []solver.Move, n int) []solver.Move {
	best := slices.IndexFunc(moves, func(m solver.Move) bool { return m.Best })
	kept := make([]solver.Move, n)
	for i := range kept {
		at := i * len(moves) / n
		if at <= best && best < (i+1)*len(moves)/n {
			at = best
		}
		kept[i] = moves[at]
	}
	return kept
}

// allMoves lists the moves of the first so many players, without solving them.
func allMoves(s *solver.Solver, players int) func(*node) ([]solver.Move, error) {
	return func(n *node) ([]solver.Move, error) {
		var moves []solver.Move
		for player := range players {
			options := map[string]solver.Position{}
			for option := range n.position.Options(player) {
				spelling := option.String()
				s.Budget().Spend(8 + len(spelling)/4)
				options[spelling] = option
			}
			for _, spelling := range slices.Sorted(maps.Keys(options)) {
				moves = append(moves, solver.Move{Player: player, To: options[spelling]})
			}
		}
		return moves, nil
	}
}

// GameTree returns the tree of every player's moves, with each node's birthday and outcome.
func GameTree(ctx context.Context, s *solver.Solver, p solver.Position, options TreeOptions) (*Tree, error) {
	t := &Tree{root: &node{position: p}, names: s.Info().Letters()}
	if s.Info().Formless {
		t.headings = []string{"Every move, with each position's winner."}
	}
	tb := treeBuilder{s: s, options: options, moves: allMoves(s, s.Info().Players), caption: func(n *node) error {
		result, err := s.Solve(ctx, n.position, solver.Request{Convention: options.Convention})
		n.caption = shorten(result.Outcome, maxLabel)
		if result.Birthday >= 0 {
			n.born = fmt.Sprintf("day %d", result.Birthday)
		}
		if t.headings == nil {
			t.headings = []string{fmt.Sprintf("Every move, with each position's outcome (%s) and birthday.", result.Convention)}
			t.key = letterKey(s.Info(), result.Convention)
		}
		return err
	}}
	return tb.build(ctx, t)
}

// Game returns the picture of a position. That of a literal game is its tree, with dots for nodes.
func Game(ctx context.Context, s *solver.Solver, p solver.Position) (Drawing, error) {
	var drawn Picture
	t := &Tree{root: &node{position: p}, names: s.Info().Letters(), bare: true}
	err := s.Budget().Run(ctx, func() {
		drawn = Position(s.Ruleset(), p)
		t.impartial = pictureOf(s.Ruleset(), p) == picture.Tree{}
	})
	if err != nil || drawn.Pictorial() || len(p.Parts()) == 0 || !solver.IsLiteral(p) && !t.impartial {
		return drawn, err
	}
	players := s.Info().Players
	if t.impartial {
		players = 1
	}
	return treeBuilder{s: s, moves: allMoves(s, players)}.build(ctx, t)
}

// PartialTree returns the tree of the games in which the given player starts and all move in turn.
// It marks the lines in which every move is the best for its player.
func PartialTree(ctx context.Context, s *solver.Solver, p solver.Position, starter solver.Player, options TreeOptions) (*Tree, error) {
	info := s.Info()
	convention, err := inTurns(s, options.Convention)
	if err != nil {
		return nil, err
	}
	t := &Tree{root: &node{position: p, mover: int(starter), optimal: true}, names: info.Letters(), marked: true}
	t.headings = []string{fmt.Sprintf("%c starts (%s). Thick edges are the optimal lines.", t.names[starter], convention)}
	if convention.Traits().Eliminates {
		t.headings = append(t.headings, "Each line is drawn until a player drops out.")
	}
	request := solver.Request{Convention: convention, OutcomeOnly: info.Formless}
	tb := treeBuilder{s: s, options: options}
	tb.moves = func(n *node) ([]solver.Move, error) {
		moves, err := s.Moves(ctx, n.position, request)
		if info.Formless && len(moves) > 0 && !slices.ContainsFunc(moves, func(m solver.Move) bool { return m.Player == n.mover }) {
			return nil, input.Errorf("it is %c's turn in %s, so %c cannot start", t.names[moves[0].Player], n.position, t.names[n.mover])
		}
		return slices.DeleteFunc(moves, func(m solver.Move) bool { return m.Player != n.mover }), err
	}
	tb.caption = func(n *node) error {
		result, err := s.Solve(ctx, n.position, request)
		if err == nil {
			ending := result.Convention.Ending(info, solver.Outcome(result.Outcome), solver.Player(n.mover))
			n.winner, n.caption = int(ending.Winner), Verdict(info, result.Convention, ending)
		}
		return err
	}
	return tb.build(ctx, t)
}

// inTurns returns the convention to judge play in turns by: one that names a result for each starter.
func inTurns(s *solver.Solver, asked solver.Convention) (solver.Convention, error) {
	c, err := solver.ParseConvention(s.Ruleset(), string(asked))
	switch {
	case err != nil || c.Traits().ByStarter || s.Info().Formless:
		return c, err
	case asked == "":
		return solver.DefaultConvention(s.Info().Players), nil
	}
	return "", input.Errorf("convention %s has no starter, so it has no partial tree: use podium", c)
}

// Verdict words how a game ends. It gives the players the letters that the ruleset's pictures do.
func Verdict(info solver.Info, c solver.Convention, e solver.Ending) string {
	switch {
	case c.Traits().SafeLists && e.Text == "-":
		return "nobody safe"
	case c.Traits().SafeLists:
		return safeLetters(info, e) + " safe"
	case e.Winner != solver.Nobody:
		return info.Letter(e.Winner) + " wins"
	case e.Decider != solver.Nobody:
		return info.Letter(e.Decider) + " decides"
	case e.Text == "Q":
		return "no sure win"
	}
	return e.Text
}

func safeLetters(info solver.Info, e solver.Ending) (letters string) {
	for player := range solver.Player(info.Players) {
		if e.Wins(player) {
			letters += info.Letter(player)
		}
	}
	return letters
}

// letterKey says in a sentence what a convention's outcomes call the players, if the ruleset's pictures call them something else.
func letterKey(info solver.Info, c solver.Convention) string {
	common := form.PlayerNames(info.Players)
	if c.Traits().Own || info.Letters() == common {
		return ""
	}
	var pairs []string
	for player, name := range common {
		pairs = append(pairs, fmt.Sprintf("%s is %c", info.Letter(solver.Player(player)), name))
	}
	return fmt.Sprintf("In outcomes under %s, player %s.", c, english.WordSeries(pairs, "and"))
}
