package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A large position reaches hundreds of forms, all of which are stored with it.
const (
	usualMostStored = 1_000
	mostStored      = 100_000
)

func surveyCommand() *cli.Command {
	return &cli.Command{
		Name:  "survey",
		Usage: "solve every connected position up to a size, and keep only counts and examples",
		Description: describe(`The view surveys gets a row for each class: the positions of one size, outcome, birthday,
value and temperature. A size appears whole or not at all. Like an import, a survey uses all
cores, can be stopped at any time, and goes on from there when it is run again.

--where is an SQL condition on those columns. The positions that meet it are stored as
ordinary rows, up to --max-stored of each size. See docs/importing.md.`,
			`cgtdb survey --max-size 14`,
			`cgtdb survey --ruleset domineering --max-size 10 --where 'temperature >= 1.5'`,
			`cgtdb survey --max-size 16 --queue`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			withLeast(0, cli.IntFlag{Name: "max-size", Required: true, DefaultText: "none", Usage: "survey the positions of size up to `N`"}),
			&cli.StringFlag{Name: "where", Usage: "store the positions whose class meets this SQL `CONDITION`"},
			withRange(1, mostStored, cli.IntFlag{Name: "max-stored", Value: usualMostStored, Usage: "store at most `N` of those for each size"}),
			&cli.BoolFlag{Name: "queue", Usage: "only queue the work, for 'cgtdb worker'"},
			workersFlag(),
		}, limitFlags(), databaseFlags()),
		Action: survey,
	}
}

func surveyPlan(c *cli.Context, rules *finder) (ingest.SurveyPlan, error) {
	plan := ingest.SurveyPlan{MaxSize: c.Int("max-size"), Limits: limits(c)}
	condition := strings.TrimSpace(c.String("where"))
	switch {
	case c.IsSet("where") && condition == "":
		return plan, input.Errorf("--where needs a condition, such as 'birthday >= 9'")
	case c.IsSet("max-stored") && condition == "":
		return plan, input.Errorf("--max-stored goes with --where, without which no position is stored")
	case condition != "":
		plan.Filter = tables.Filter{Condition: condition, MostStored: c.Int("max-stored")}
	}
	r, err := rules.chosen()
	if err != nil {
		return plan, err
	}
	plan.Ruleset = r
	return plan, solver.CanEnumerate(r, 1)
}

func survey(c *cli.Context) error {
	rules := newFinder(c)
	defer rules.close()
	plan, err := surveyPlan(c, rules)
	if err != nil {
		return err
	}
	db, err := rules.store()
	if err != nil {
		return err
	}
	if err := refuseUnmeetable(c.Context, db, plan); err != nil {
		return err
	}
	if c.Bool("queue") {
		queued, err := ingest.EnqueueSurvey(c.Context, db, plan)
		if err == nil {
			noteQueued(c, plan, queued)
		}
		return err
	}

	started := time.Now()
	bar := progress.Start(c.App.ErrWriter, "surveying", "positions", 0)
	added, err := ingest.Survey(c.Context, db, plan, ingest.WorkOptions{Workers: c.Int("workers"), Bar: bar})
	bar.Done()
	noteIfStopped(c, err)
	if err != nil {
		return err
	}
	return reportSurvey(c, db, plan, added, time.Since(started))
}

// refuseUnmeetable finds a literal that is stored under another spelling, and the like. A survey that
// stored nothing for that reason would pass for a proof that there is no such position.
func refuseUnmeetable(ctx context.Context, db *store.Store, plan ingest.SurveyPlan) error {
	if plan.Condition == "" {
		return nil
	}
	view, err := tables.SurveysView(ctx, db.Pool)
	if err != nil {
		return err
	}
	name := strings.ReplaceAll(plan.Ruleset.Info().Name, "'", "''")
	report, err := reachOf(ctx, db, fmt.Sprintf("SELECT FROM %s WHERE ruleset = '%s' AND (%s\n)", view, name, plan.Condition))
	switch {
	case err != nil:
		return err
	case len(report.Mistakes) > 0:
		return input.Errorf("--where: %s", report.Mistakes[0])
	case report.NullInSurveys != "":
		return input.Errorf("--where: %s", report.NullInSurveys)
	}
	return nil
}

func reportSurvey(c *cli.Context, db *store.Store, plan ingest.SurveyPlan, added int64, took time.Duration) error {
	sizes, err := plan.Surveyed(c.Context, db.Pool)
	if err != nil {
		return err
	}
	var positions, selected int64
	for _, s := range sizes {
		positions += s.Positions
		selected += s.Selected
	}
	note(c, "%s is surveyed up to size %d, after %s: the view surveys counts %s",
		plan.Ruleset.Info().Name, plan.MaxSize, progress.Duration(took), progress.Counted(positions, "position"))
	if plan.Condition != "" {
		note(c, "the condition holds for %s; added %s", progress.Counted(selected, "position"), humanize.Comma(added))
	}
	for _, s := range sizes {
		if s.Selected > int64(plan.MostStored) {
			warn(c, "size %d has %s such positions, and --max-stored keeps only %s of them",
				s.Size, humanize.Comma(s.Selected), humanize.Comma(int64(plan.MostStored)))
		}
	}
	noteListed(c, plan.Ruleset)
	return nil
}
