package main

import (
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/cgtdb/cgtdb/query/answers"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func solveCommand() *cli.Command {
	return &cli.Command{
		Name:      "solve",
		Usage:     "find the outcome, birthday and canonical form of games",
		ArgsUsage: "GAME... | -",
		Description: describe(`Prints one row for each game, in order, and stops at the first that it cannot answer.
A game is a position of the ruleset, a literal game, or a sum of those: see docs/notation.md.
With -, it reads one game a line from standard input.`,
			`cgtdb solve '<>/></<>' --moves`,
			`cgtdb solve '<>/>.' --turn 60`,
			`cgtdb solve '1_L+1_C+1_R' --form --convention last-move`,
			`cgtdb solve --ruleset domineering 4x4 --format json`,
			`cgtdb solve --ruleset domineering 5x5 --outcome-only`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			&cli.StringFlag{Name: "convention", Usage: "the `RULE` for who wins, from 'cgtdb rulesets'", DefaultText: "the ruleset's"},
			&cli.BoolFlag{Name: "form", Usage: "print the canonical form"},
			&cli.BoolFlag{Name: "moves", Usage: "list each player's moves with the winner after each, the best marked"},
			&cli.BoolFlag{Name: "outcome-only", Usage: "skip the form, so that a pruned search reaches larger positions"},
			&cli.IntFlag{Name: "turn", DefaultText: "none", Usage: "first turn the board counter-clockwise by `DEGREES`, a multiple of 60 for triangles"},
			&cli.StringFlag{Name: "reflect", Usage: "first reflect the board across the tile of `PLAYER` L, C or R, before any turn"},
			formatFlag(),
			rawFlag(),
		}, limitFlags()),
		Action: solve,
	}
}

func solve(c *cli.Context) error {
	question, err := solveQuestion(c)
	if err != nil {
		return err
	}
	games := c.Args().Slice()
	out := answers.Output{To: c.App.Writer, Format: outputFormat(c), Progress: c.App.ErrWriter, Notes: c.App.ErrWriter}
	switch {
	case len(games) == 0:
		return input.Errorf("give a game, such as '%s', or - for standard input; see 'cgtdb solve --help'", question.Ruleset.Info().Example)
	case !slices.Contains(games, "-"):
		return answers.OfGames(c.Context, question, games, out)
	case len(games) > 1:
		return input.Errorf("give either games or -, not both")
	case isTerminal(c.App.Reader):
		out.Progress = nil // it would overwrite what is being typed
	}
	return answers.OfLines(c.Context, question, c.App.Reader, out)
}

func solveQuestion(c *cli.Context) (q answers.Question, err error) {
	q = answers.Question{
		Limits: limits(c), Form: c.Bool("form"), Moves: c.Bool("moves"),
		Request: solver.Request{OutcomeOnly: c.Bool("outcome-only")},
	}
	if q.Form && q.Request.OutcomeOnly {
		return q, input.Errorf("--outcome-only skips the form that --form asks for: give one of them")
	}
	q.Ruleset, err = chosenRuleset(c)
	if err != nil {
		return q, err
	}
	// Left empty, the convention can differ for a literal game, which a ruleset's own cannot judge.
	if c.String("convention") != "" {
		q.Request.Convention, err = solver.ParseConvention(q.Ruleset, c.String("convention"))
		if err != nil {
			return q, err
		}
	}
	q.Transform, err = symmetry(c, q.Ruleset)
	return q, err
}

func isTerminal(in io.Reader) bool {
	file, ok := in.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
