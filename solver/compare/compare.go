// Package compare decides whether two games are equal, and proves a difference with a witness:
// a game X such that G+X and H+X have different outcome classes.
//
// It always decides for two players in normal play, by Conway's theory, and for three under the podium rule,
// where games are equal exactly when their forms are. Elsewhere one form still proves equality
// and a witness a difference, but there may be neither.
package compare

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Options say what kind of witness is wanted. The zero Options take any.
type Options struct {
	// Convention is empty for the default of [Convention].
	Convention solver.Convention
	// Player, such as "L", asks for a witness against G >= H for him: one with which, for some
	// starter, he wins H+X but not G+X.
	Player string
	// BoardsOnly takes no witness but a connected position of the ruleset, and searches further for one.
	BoardsOnly bool
	// MaxSize is the size of the largest board to try. Zero stops where the search grows slow.
	MaxSize int
	// Progress, if set, is called for each board that is tried, with its size.
	Progress func(size int)
}

// An Answer is a yes or a no that may be missing.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

// A Kind says where a witness comes from.
type Kind string

// The kinds of witness, in the order in which they are sought.
const (
	Board       Kind = "board"       // 0 or a connected position; none of a smaller size works
	Literal     Kind = "literal"     // a small literal game
	Constructed Kind = "constructed" // built by the proof; for two players, the negative of G or H
)

// A Verdict is the result of a comparison of G with H.
type Verdict struct {
	Convention solver.Convention
	Equal      Answer
	// AtLeast says whether G >= H for Options.Player, if there is one.
	AtLeast Answer

	// Witness is one term of the solver's notation, or empty if there is none. GOutcome and
	// HOutcome are the classes of G+Witness and H+Witness, solved afresh from that text.
	Witness            string
	Kind               Kind
	GOutcome, HOutcome string
	// Searched is the size up to which no board is a witness, or 0.
	Searched int

	// Order is <, =, > or || for two players.
	Order string
	// Cincotti is the same in Cincotti's order for each of three players.
	Cincotti [3]string
	// Note says why a witness or an answer is missing, and which boards Searched is about if not all.
	Note string
}

// Convention checks that sums can be compared under the named convention. An empty name is the
// ruleset's default or, if that names no winner for each starter, normal play or the podium rule.
func Convention(r solver.Ruleset, name solver.Convention) (solver.Convention, error) {
	info := r.Info()
	c, err := solver.ParseConvention(r, string(name))
	switch {
	case err != nil:
		return "", err
	case info.Formless:
		return "", input.Errorf("positions of %s have no forms and cannot be added, so nothing compares them", info.Name)
	case c.Traits().ByStarter:
		return c, nil
	case name != "":
		return "", input.Errorf("sums are compared by who wins for each starter, which convention %s does not say; use podium", c)
	}
	return solver.DefaultConvention(info.Players), nil
}

// Games compares g with h. It may call s.Trim.
//
// If ctx ends during the search for a witness, its error comes with the verdict so far, which is
// right but has no witness. With any other error the verdict is zero.
func Games(ctx context.Context, s *solver.Solver, g, h solver.Position, options Options) (verdict Verdict, err error) {
	err = input.Catch(func() error {
		verdict, err = games(ctx, s, g, h, options)
		return err
	})
	return verdict, err
}

func games(ctx context.Context, s *solver.Solver, g, h solver.Position, options Options) (Verdict, error) {
	c, err := newComparison(s, g, h, options)
	if err != nil {
		return Verdict{}, err
	}
	if err := s.Budget().Run(ctx, c.decide); err != nil {
		return Verdict{}, err
	}
	if c.Equal == Yes || c.AtLeast == Yes {
		return c.Verdict, nil
	}
	var interruption error
	err = c.findWitness(ctx)
	limit, isLimit := errors.AsType[*input.LimitError](err)
	switch {
	case err == nil:
	case isLimit:
		c.Note = fmt.Sprintf("no witness within the %s limit of %d; raise it with --max-%[1]s", limit.Limit, limit.Max)
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		c.Note = "the search for a witness was stopped before it found one"
		interruption = err
	default:
		return Verdict{}, err
	}
	listed := s.Info().Listed
	if listed != "" && c.Searched > 0 {
		if c.Note != "" {
			c.Note += "; "
		}
		c.Note += "only " + listed + " were tried"
	}
	return c.Verdict, interruption
}

// A comparison is a verdict in the making.
type comparison struct {
	Verdict
	s       *solver.Solver
	options Options
	games   [2]solver.Position
	player  int // -1 for any

	forms  [2]form.Form
	values [2]conway.Value
	looks  int64 // the work on boards that has kept no memory
}

// parsePlayer prefers the common letters to a ruleset's own, since a comparison's outcomes have those.
func parsePlayer(info solver.Info, name string) (int, error) {
	common := solver.Info{Players: info.Players}
	player, err := common.ParsePlayer(name)
	if err != nil {
		player, err = info.ParsePlayer(name)
	}
	if err != nil {
		return 0, input.Errorf("%.40q is not a player: they are %s", name, strings.Join(strings.Split(common.Letters(), ""), ", "))
	}
	return int(player), nil
}

func newComparison(s *solver.Solver, g, h solver.Position, options Options) (_ *comparison, err error) {
	c := &comparison{s: s, options: options, games: [2]solver.Position{g, h}, player: -1}
	c.Convention, err = Convention(s.Ruleset(), options.Convention)
	if err != nil {
		return nil, err
	}
	if options.Player != "" {
		c.player, err = parsePlayer(s.Info(), options.Player)
		if err != nil {
			return nil, err
		}
	}
	if !c.Convention.HasForms(s.Info().Players) && (solver.IsLiteral(g) || solver.IsLiteral(h)) {
		return nil, input.Errorf("convention %s cannot compare literal values, which are reduced as they are read", c.Convention)
	}
	if options.BoardsOnly && !c.hasBoards() {
		return nil, input.Errorf("ruleset %s lists no positions that can be added to a game, so a witness cannot be one", s.Info().Name)
	}
	return c, nil
}

// reduced reports whether the games are compared as Conway values, not as forms.
func (c *comparison) reduced() bool { return c.Convention.Reduces(c.s.Info().Players) }

// solve finds the two forms, at first and again after Trim.
func (c *comparison) solve() {
	for i, p := range c.games {
		if c.reduced() {
			c.values[i] = c.s.Value(p)
		} else {
			c.forms[i] = c.s.Form(p)
		}
	}
}

// decide answers what theory can without a witness.
func (c *comparison) decide() {
	c.solve()
	three := c.s.Info().Players == 3
	switch {
	case c.reduced():
		c.Order = c.s.Values().Order(c.values[0], c.values[1])
		c.settle(answer(c.Order == "="), answer(c.Order == "=" || c.player >= 0 && c.Order == "><"[c.player:c.player+1]))
	case c.forms[0] == c.forms[1]:
		c.settle(Yes, Yes)
	case three && c.Convention == solver.Podium:
		c.settle(No, No)
	}
	if three {
		for p := range c.Cincotti {
			c.Cincotti[p] = c.s.Values().Order(c.s.Coalition(c.forms[0], p), c.s.Coalition(c.forms[1], p))
		}
	}
}

func (c *comparison) settle(equal, atLeast Answer) {
	c.Equal = equal
	if c.player >= 0 {
		c.AtLeast = atLeast
	}
}

func answer(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}
