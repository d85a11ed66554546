package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/solver"
)

func analyzeCommand() *cli.Command {
	return &cli.Command{
		Name:  "analyze",
		Usage: "find the coalition values and lookalikes of stored positions",
		Description: describe(`Fills the view lookalikes, and prints its number of classes for each test size. For three
players it also fills coalition_values and the cincotti and lattice rows of outcomes; for two,
value_order. With --convention misere or unique-loser it first adds those rows to outcomes, and
in misere play for two it does nothing else. Stopped, it resumes when it is run again.
See docs/equality.md.`,
			`cgtdb analyze --max-size 10 --test-size 8`,
			`cgtdb analyze --ruleset nim --convention last-move --max-size 10 --components 10`,
			`cgtdb analyze --convention unique-loser --max-size 8 --test-size 4`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			withLeast(1, cli.IntFlag{Name: "max-size", Required: true, DefaultText: "none", Usage: "analyse the stored positions up to size `N`"}),
			withLeast(1, cli.IntFlag{
				Name: "test-size", DefaultText: "8, or --max-size if that is less",
				Usage: "tell them apart by adding positions up to size `M`",
			}),
			withLeast(1, cli.IntFlag{Name: "components", Value: 1, Usage: "take sums of up to `K` parts too, as subjects and as tests"}),
			&cli.StringFlag{Name: "convention", Usage: "the `RULE` for who wins, in lookalikes and in further rows of outcomes", DefaultText: "the ruleset's"},
			formatFlag(),
		}, limitFlags()),
		Action: runAnalyze,
	}
}

func runAnalyze(c *cli.Context) error {
	rules := newFinder(c)
	defer rules.close()
	ruleset, err := rules.chosen()
	if err != nil {
		return err
	}
	plan := analyze.Plan{
		Ruleset: ruleset, Convention: solver.Convention(c.String("convention")), Limits: limits(c),
		MaxSize: c.Int("max-size"), TestSize: c.Int("test-size"), Components: c.Int("components"),
	}
	if plan.TestSize == 0 {
		plan.TestSize = min(plan.MaxSize, analyze.DefaultTestSize)
	}
	if err := plan.Validate(); err != nil {
		return err
	}
	db, err := rules.store()
	if err != nil {
		return err
	}
	report, err := analyze.Run(c.Context, db, plan, c.App.ErrWriter)
	if err != nil {
		return err
	}
	if !plan.HasLookalikes() {
		return printOutcomesOnly(c, plan, report)
	}
	return printAnalysis(c, plan, report)
}

func printOutcomesOnly(c *cli.Context, plan analyze.Plan, report analyze.Report) error {
	out := newRows(c, slices.Concat(query.TextColumns("ruleset", "convention"), query.Columns(query.Int, "max_size", "positions"))...)
	out.Text(plan.Ruleset.Info().Name).Text(string(plan.Convention)).Int(int64(plan.MaxSize))
	if err := out.Int(report.Outcomes).End(); err != nil {
		return err
	}
	if err := out.Close(); err != nil {
		return err
	}
	note(c, "note: only outcomes has rows under %s: two players' forms are values in normal play, and so have no lookalikes here", plan.Convention)
	noteUnstored(c, plan, report)
	return nil
}

func printAnalysis(c *cli.Context, plan analyze.Plan, report analyze.Report) error {
	info := plan.Ruleset.Info()
	out := newRows(c, slices.Concat(query.TextColumns("ruleset", "convention"),
		query.Columns(query.Int, "max_size", "test_size", "forms", "classes"), query.Columns(query.Bool, "complete"))...)
	for i, classes := range report.Classes {
		out.Text(info.Name).Text(string(plan.Convention)).Int(int64(plan.MaxSize)).Int(int64(i + 1))
		if err := out.Int(int64(report.Forms)).Int(int64(classes)).Bool(report.Complete).End(); err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	switch {
	case plan.Convention.Reduces(info.Players):
		note(c, "note: value_order has the %s born by day %d", progress.Counted(report.OrderedValues, "stored value"), report.OrderedBirthday)
	case info.Players == 3:
		note(c, "note: the forms have %s of coalition values", progress.Counted(report.CoalitionClasses, "triple"))
	}
	if plan.RequestsOutcomes() {
		note(c, "note: outcomes has %s under %s", progress.Counted(report.Outcomes, "position"), plan.Convention)
	}
	noteUnstored(c, plan, report)
	return nil
}

func noteUnstored(c *cli.Context, plan analyze.Plan, report analyze.Report) {
	noteListed(c, plan.Ruleset)
	if !report.Complete && solver.CanEnumerate(plan.Ruleset, 1) == nil {
		note(c, "note: only the stored positions were analysed; 'cgtdb import --ruleset %s --max-size %d --components %d' stores the rest",
			plan.Ruleset.Info().Name, plan.MaxSize, plan.Components)
	}
}
