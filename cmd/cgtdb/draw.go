package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func drawCommand() *cli.Command {
	return &cli.Command{
		Name:      "draw",
		Usage:     "draw a position, its tree, its thermograph, or the order among games",
		ArgsUsage: "GAME | --hasse GAME... | -",
		Description: describe(`Prints text, or writes SVG or TikZ. A tree too large to read is cut at a depth that it
states. See docs/drawing.md.`,
			`cgtdb draw '<>/></<>'`,
			`cgtdb draw '<>./><>/<><' --starter L --out tree.svg`,
			`cgtdb draw --hasse --player L 0 1_L 1_C '*' '<>/></<>' --out order.tex`,
			`cgtdb draw --ruleset tree:2 --thermograph '{3|2||1}'`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			&cli.BoolFlag{Name: "tree", Usage: "draw the full game tree, with birthdays"},
			&cli.StringFlag{Name: "starter", Usage: "draw the partial tree in which `PLAYER` starts, with the optimal lines marked"},
			withLeast(1, cli.IntFlag{Name: "depth", Usage: "follow `N` moves down a tree", DefaultText: "as many as stay readable"}),
			&cli.StringFlag{Name: "convention", Usage: "judge a tree's positions by the convention `NAME`", DefaultText: "the ruleset's"},
			&cli.BoolFlag{Name: "hasse", Usage: "draw the Hasse diagram of the games"},
			&cli.BoolFlag{Name: "thermograph", Usage: "draw the thermograph"},
			&cli.StringFlag{Name: "player", Usage: "with three or more players, order or cool the games as `PLAYER` against the rest"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print in this `FORMAT`: text, svg or tikz"},
			&cli.StringFlag{Name: "out", Usage: "write to a `FILE` that ends in .svg, .tex or .txt"},
		}, limitFlags()),
		Action: runDraw,
	}
}

func runDraw(c *cli.Context) error {
	render, err := drawFormat(c)
	if err != nil {
		return err
	}
	if err := checkDrawFlags(c); err != nil {
		return err
	}
	ruleset, err := chosenRuleset(c)
	if err != nil {
		return err
	}
	s := solver.New(ruleset, limits(c))
	games, err := gamesToDraw(c, s)
	if err != nil {
		return err
	}
	drawing, err := drawingOf(c, s, games)
	if err != nil {
		return err
	}
	write := func(out io.Writer) error {
		_, err := io.WriteString(out, render(drawing))
		return err
	}
	if writesFile(c) {
		return query.WriteFile(c.String("out"), write)
	}
	return write(c.App.Writer)
}

func drawFormat(c *cli.Context) (func(draw.Drawing) string, error) {
	format, path := c.String("format"), c.String("out")
	if writesFile(c) {
		if c.IsSet("format") {
			return nil, errFormatOfFile
		}
		endings := map[string]string{".svg": "svg", ".tex": "tikz", ".txt": "text"}
		format = endings[strings.ToLower(filepath.Ext(path))]
		if format == "" {
			return nil, input.Errorf("--out %q must end in .svg, .tex or .txt", path)
		}
	}
	switch format {
	case "text":
		return draw.Drawing.Text, nil
	case "svg":
		return func(d draw.Drawing) string { return d.Figure().SVG() }, nil
	case "tikz":
		return func(d draw.Drawing) string { return d.Figure().TikZ() }, nil
	}
	return nil, input.Errorf("unknown format %.40q: the formats of a drawing are text, svg and tikz", format)
}

func checkDrawFlags(c *cli.Context) error {
	tree, hasse, thermograph := c.Bool("tree") || c.IsSet("starter"), c.Bool("hasse"), c.Bool("thermograph")
	switch {
	case tree && (hasse || thermograph), hasse && thermograph:
		return input.Errorf("choose one of a tree (--tree, --starter), --hasse and --thermograph")
	case !tree && (c.IsSet("depth") || c.IsSet("convention")):
		return input.Errorf("--depth and --convention need --tree or --starter")
	case !hasse && !thermograph && c.IsSet("player"):
		return input.Errorf("--player needs --hasse or --thermograph; who moves first in a tree is --starter")
	}
	return nil
}

// maxGamesToDraw stops an endless pipe.
const maxGamesToDraw = 10_000

func gamesToDraw(c *cli.Context, s *solver.Solver) ([]solver.Position, error) {
	texts, place := c.Args().Slice(), "argument"
	if c.NArg() == 1 && texts[0] == "-" {
		texts, place = nil, "line"
		lines := bufio.NewScanner(interruptible(c.Context, c.App.Reader))
		lines.Buffer(nil, limits(c).Length+len("\r\n"))
		for len(texts) <= maxGamesToDraw && lines.Scan() {
			line := strings.TrimPrefix(lines.Text(), byteOrderMark)
			texts = append(texts, strings.Split(line, "\r")...) // a lone CR would join lines as rows or as heaps
		}
		if err := lines.Err(); err != nil {
			return nil, input.Errorf("line %d: %w", len(texts)+1, err)
		}
	}
	if len(texts) > maxGamesToDraw {
		return nil, input.Errorf("a drawing has room for %d games, and these are more", maxGamesToDraw)
	}
	var games []solver.Position
	for i, text := range texts {
		if place == "line" && strings.TrimSpace(text) == "" {
			continue
		}
		p, err := s.ParseUnder(c.Context, text, solver.Convention(c.String("convention")))
		if err != nil {
			return nil, fmt.Errorf("%s %d: %w", place, i+1, err)
		}
		noteSpelling(c, s, text)
		games = append(games, p)
	}
	switch {
	case len(games) == 0:
		return nil, input.Errorf("give a game to draw; see 'cgtdb draw --help'")
	case len(games) > 1 && !c.Bool("hasse"):
		return nil, input.Errorf("only --hasse draws several games, and %d were given: join the terms of a sum with +", len(games))
	}
	return games, nil
}

func drawingOf(c *cli.Context, s *solver.Solver, games []solver.Position) (_ draw.Drawing, err error) {
	player := solver.Nobody
	for _, flag := range []string{"starter", "player"} {
		if c.IsSet(flag) {
			player, err = s.Info().ParsePlayer(c.String(flag))
			if err != nil {
				return nil, err
			}
			notePlayer(c, flag, s.Info(), player)
		}
	}
	options := draw.TreeOptions{Convention: solver.Convention(c.String("convention")), Depth: c.Int("depth")}
	switch {
	case c.IsSet("starter"):
		return draw.PartialTree(c.Context, s, games[0], player, options)
	case c.Bool("tree"):
		return draw.GameTree(c.Context, s, games[0], options)
	case c.Bool("hasse"):
		return draw.Hasse(c.Context, s, games, player)
	case c.Bool("thermograph"):
		return draw.Thermograph(c.Context, s, games[0], player)
	}
	return draw.Game(c.Context, s, games[0])
}
