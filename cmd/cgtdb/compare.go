package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
	"github.com/cgtdb/cgtdb/solver/input"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:      "compare",
		Usage:     "decide whether two games are equal, with a witness if not",
		ArgsUsage: "G H",
		Description: describe(`A witness is a game X such that G+X and H+X have different outcomes: the smallest board that
a short search finds, else a small literal game, else a constructed one. The answer is certain
for two players, and for three under the podium rule. See docs/equality.md.`,
			`cgtdb compare '1_L+1_C+1_R' 0`,
			`cgtdb compare 1_R 0 --player L --boards-only`,
			`cgtdb compare --ruleset domineering 2x2 '+-1'`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			&cli.StringFlag{Name: "convention", Usage: "the `RULE` for who wins a sum", DefaultText: "the ruleset's"},
			&cli.StringFlag{Name: "player", Usage: "seek a witness against G >= H for `PLAYER`, who then wins H+X but not G+X"},
			&cli.BoolFlag{Name: "boards-only", Usage: "take no witness but a connected position of the ruleset, and search further for one"},
			withLeast(1, cli.IntFlag{Name: "max-size", Usage: "try boards up to size `N`", DefaultText: "until the search grows slow"}),
			formatFlag(),
			rawFlag(),
		}, limitFlags()),
		Action: runCompare,
	}
}

func runCompare(c *cli.Context) error {
	if c.NArg() != 2 {
		return input.Errorf("give two games, not %d; see 'cgtdb compare --help'", c.NArg())
	}
	ruleset, err := chosenRuleset(c)
	if err != nil {
		return err
	}
	s := solver.New(ruleset, limits(c))
	convention := solver.Convention(c.String("convention"))
	games, err := query.ParseCompared(c.Context, s, c.Args().Get(0), c.Args().Get(1), convention)
	if err != nil {
		return err
	}
	for _, text := range c.Args().Slice() {
		noteSpelling(c, s, text)
	}
	common := solver.Info{Players: s.Info().Players} // a comparison prefers the common letters to the ruleset's own
	player, err := common.ParsePlayer(c.String("player"))
	if err == nil {
		notePlayer(c, "player", s.Info(), player)
	}
	bar := progress.Start(c.App.ErrWriter, "seeking a witness", "boards", 0)
	reached := 0
	verdict, err := compare.Games(c.Context, s, games[0], games[1], compare.Options{
		Convention: convention, Player: c.String("player"),
		BoardsOnly: c.Bool("boards-only"), MaxSize: c.Int("max-size"),
		Progress: func(size int) {
			bar.Add(1)
			if size > reached {
				reached = size
				bar.SetLabel(fmt.Sprintf("seeking a witness of size %d", size))
			}
		},
	})
	bar.Done()
	if err != nil {
		return err
	}
	fields := verdictFields(c, s.Info(), games, verdict)
	if outputFormat(c).Syntax != query.Table {
		return query.WriteFields(c.App.Writer, outputFormat(c), fields)
	}
	// People get a line for each field, since the row is too wide for a screen.
	var lines strings.Builder
	for _, field := range fields {
		if field.Cell != nil || field.Kind == query.Bool {
			fmt.Fprintf(&lines, "%-12s%s\n", field.Name, cmp.Or(string(field.Cell), "unknown"))
		}
	}
	_, err = fmt.Fprint(c.App.Writer, lines.String())
	return err
}

// verdictFields leaves out the fields that no comparison of this kind would fill.
func verdictFields(c *cli.Context, info solver.Info, games [2]solver.Position, v compare.Verdict) []query.Field {
	return slices.DeleteFunc(query.ComparisonFields(info, games, v), func(f query.Field) bool {
		return f.Name == "order" && !v.Convention.Reduces(info.Players) ||
			f.Name == "at_least" && c.String("player") == "" ||
			strings.HasPrefix(f.Name, "cincotti_") && info.Players != 3
	})
}
