package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func showRulesetCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "print a ruleset as a script to copy",
		ArgsUsage: "NAME",
		Description: describe(`NAME is a built-in ruleset, or a script that the database keeps. Domineering, Rhombination, Nim
and the textbook games are written out; the script of any other opens the built-in one. See docs/scripts.md.`,
			`cgtdb rulesets show domineering > mine.star`),
		Action: showRuleset,
	}
}

func showRuleset(c *cli.Context) error {
	if c.NArg() != 1 {
		return input.Errorf("give the name of one ruleset, as in 'cgtdb rulesets show domineering'")
	}
	source, err := sourceOf(c, c.Args().First())
	if err != nil {
		return err
	}
	_, err = io.WriteString(c.App.Writer, source)
	return err
}

// sourceOf does not run a script of the database, which the user may want to read first.
func sourceOf(c *cli.Context, name string) (string, error) {
	if scripts.IsPath(name) {
		return "", input.Errorf("give a ruleset's name, such as %s, and not a path", scripts.NameOf(name))
	}
	rules := newFinder(c)
	defer rules.close()
	if err := rules.readScripts(name); err != nil {
		return "", err
	}
	if source, found := rules.Source(name); found {
		return source, nil
	}
	r, err := rules.Lookup(name)
	if err != nil {
		return "", err
	}
	return rulesets.Twin(r)
}

func checkRulesetCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "look in a script for what would store wrong rows",
		ArgsUsage: "FILE.star [GAME...]",
		Description: describe(`Solves the script's positions by their moves alone, from the smallest up, and holds its parts,
normalise, size, positions and symmetries to that. It stops after some seconds, or at --max-size.
Then it checks the script's example and any GAME. A fault names a smallest position, and exits 2.`,
			`cgtdb rulesets check mine.star --max-size 6`),
		Flags: slices.Concat([]cli.Flag{
			withLeast(0, cli.IntFlag{Name: "max-size", DefaultText: "as far as some seconds reach", Usage: "check every position up to size `N`"}),
		}, limitFlags()),
		Action: checkRuleset,
	}
}

func checkRuleset(c *cli.Context) error {
	path := c.Args().First()
	if !scripts.IsPath(path) {
		return input.Errorf("give the path of a script, which ends in .star")
	}
	r, err := openScript(c, path)
	if err != nil {
		return err
	}
	options := conformance.Options{Work: conformance.FullWork, MaxSize: math.MaxInt, Limits: limits(c), Games: c.Args().Tail()}
	if c.IsSet("max-size") {
		options.Work, options.MaxSize = math.MaxInt64, c.Int("max-size")
	}
	report, err := conformance.Script(c.Context, r, options)
	if err != nil {
		return err
	}
	for _, game := range report.TooLarge {
		warn(c, "%.80s is too large to check", game)
	}
	isListed := solver.CanEnumerate(r, 1) == nil
	switch {
	case report.Positions == 0 && len(report.TooLarge) > 0:
		return input.Errorf("%s: nothing was checked; name a smaller game", path)
	case report.Positions == 0:
		return input.Errorf("%s runs, but gives no position to check: define positions(size) or example, or name some games after the file", path)
	case isListed && c.IsSet("max-size") && report.Size < options.MaxSize:
		return input.Errorf("%s: no fault up to size %d, but the next is past a limit when it is solved by its moves alone; raise --max-work", path, report.Size)
	}
	reach := ""
	if isListed && report.Size > 0 {
		reach = fmt.Sprintf(", with all up to size %d,", report.Size)
	}
	_, err = fmt.Fprintf(c.App.Writer, "%s: no fault in %s%s or the %s that they reach\n",
		path, progress.Counted(report.Positions, "position"), reach, progress.Counted(report.Texts, "text"))
	return err
}
