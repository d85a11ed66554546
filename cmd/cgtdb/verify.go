package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/verify"
	"github.com/cgtdb/cgtdb/solver/input"
)

// quickSample is the default of --sample with --quick.
const quickSample = 200

func verifyCommand() *cli.Command {
	return &cli.Command{
		Name:  "verify",
		Usage: "check the stored rows against a plain solver, and name the wrong ones",
		Description: describe(`It checks all counts against coverage, census and the published sequences, rehashes every
form and looks up every option. It then solves a sample again, or everything, with a slow
solver written from the definitions. It prints a row for each fault, and exits 1 if there is one.
It changes nothing, and imports go on meanwhile: it checks the rows that were stored when it began.`,
			`cgtdb verify`,
			`cgtdb verify --quick`,
			`cgtdb verify --all --format csv`),
		Flags: slices.Concat([]cli.Flag{
			countFlag("sample", 1000, "solve `N` random positions and survey examples of each ruleset, and N forms"),
			&cli.BoolFlag{Name: "all", Usage: "solve every position, example and form, and look for every position of a complete group"},
			&cli.BoolFlag{Name: "quick", Usage: fmt.Sprintf("sample every check, and solve %d unless --sample is given", quickSample)},
			countFlag("max-steps", verify.DefaultSteps, "leave a position to the fast solver if the plain one needs more than `N` steps"),
			formatFlag(),
		}, workLimitFlags(input.DefaultLimits())), // a stored position is read whatever its length and depth
		Action: verifyStore,
	}
}

func verifyStore(c *cli.Context) error {
	options := verify.Options{Sample: c.Int64("sample"), Quick: c.Bool("quick"), Steps: c.Int64("max-steps"), Limits: limits(c)}
	switch {
	case c.Bool("all") && c.IsSet("sample"):
		return input.Errorf("give --sample or --all, not both")
	case c.Bool("all") && options.Quick:
		return input.Errorf("give --quick or --all, not both")
	case c.Bool("all"):
		options.Sample = 0
	case options.Quick && !c.IsSet("sample"):
		options.Sample = quickSample
	}
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()

	out := &aboveBar{out: c.App.Writer}
	format := outputFormat(c)
	faults := query.NewWriter(out, format, query.TextColumns("view", "ruleset", "row", "problem"))
	options.Progress = func(label, unit string, total int64) *progress.Bar {
		out.bar = progress.Start(c.App.ErrWriter, label, unit, total)
		return out.bar
	}
	options.Report = func(f verify.Fault) error {
		return faults.Text(f.View).TextOrNull(f.Ruleset).Text(f.Row).Text(f.Problem).End()
	}
	summary, err := verify.Run(c.Context, db, options)
	out.bar = nil
	// The faults found before an interruption are still true.
	if summary.Faults == 0 && (format.Syntax == query.Table || err != nil) {
		faults.Discard()
	} else {
		err = cmp.Or(err, faults.Close())
	}
	if err != nil {
		return err
	}
	for _, line := range summary.Lines() {
		note(c, "%s", line)
	}
	if summary.Faults > 0 {
		return fmt.Errorf("found %s", progress.Counted(summary.Faults, "fault"))
	}
	verdict := "no fault found"
	if options.Quick {
		verdict += " in the samples"
	}
	if format.Syntax == query.Table {
		_, err = fmt.Fprintln(c.App.Writer, verdict)
	}
	return err
}

// aboveBar writes above whichever bar is showing.
type aboveBar struct {
	out io.Writer
	bar *progress.Bar
}

func (a *aboveBar) Write(lines []byte) (int, error) { return a.bar.Above(a.out).Write(lines) }
