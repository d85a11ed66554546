package verify

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A formChecker rebuilds stored trees in the plain solver, on one goroutine.
type formChecker struct {
	*audit
	connection tables.Snapshot
	plain      plainSolver
	games      map[naive.ID]*naive.Game // nil for a tree with a damaged or missing row, which has been reported
}

// checkFormResults works out again all that is stored about each form of the sample.
func (a *audit) checkFormResults(ctx context.Context) error {
	sample := a.sampleOf(a.summary.Forms.Stored)
	bar := a.start("solving forms", "forms", sample.Size)
	defer bar.Done()
	checkers := make([]formChecker, len(a.snapshots))
	for i, snapshot := range a.snapshots {
		checkers[i] = formChecker{audit: a, connection: snapshot}
	}
	return a.snapshot.SampleForms(ctx, sample, func(forms []tables.StoredForm) error {
		const together = 50 // forms whose subgames are fetched at once
		jobs := slices.Collect(slices.Chunk(forms, together))
		return inParallel(ctx, len(checkers), len(jobs), func(ctx context.Context, worker, job int) error {
			defer bar.Add(int64(len(jobs[job])))
			return checkers[worker].checkAll(ctx, jobs[job])
		})
	})
}

func (c *formChecker) checkAll(ctx context.Context, forms []tables.StoredForm) error {
	if c.plain.trim() {
		c.games = map[naive.ID]*naive.Game{}
	}
	trees, err := c.fetch(ctx, forms)
	if err != nil {
		return err
	}
	for _, f := range forms {
		err := c.plain.meter.Run(ctx, c.Steps, func() error {
			g := c.build(f.ID, trees)
			if g != nil {
				c.check(f, g)
				atomic.AddInt64(&c.summary.Forms.Plain, 1)
			}
			return nil
		})
		if errors.Is(err, naive.ErrTooLarge) {
			atomic.AddInt64(&c.summary.Forms.Unsolved, 1)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// fetch returns the options of the forms and of all their subgames that are not built yet, level by level.
func (c *formChecker) fetch(ctx context.Context, forms []tables.StoredForm) (map[naive.ID][][]naive.ID, error) {
	trees, wanted := map[naive.ID][][]naive.ID{}, map[naive.ID]bool{}
	take := func(n tables.Node) {
		trees[n.ID], _ = sidesOf(n, nil)
		for _, option := range slices.Concat(trees[n.ID]...) {
			wanted[option] = true
		}
	}
	for _, f := range forms {
		take(f.Node)
	}
	for {
		maps.DeleteFunc(wanted, func(id naive.ID, _ bool) bool {
			_, built := c.games[id]
			_, fetched := trees[id]
			return built || fetched
		})
		if len(wanted) == 0 {
			return trees, nil
		}
		ids := slices.Collect(maps.Keys(wanted))
		for _, id := range ids {
			trees[id] = nil // unless it is stored
		}
		if err := c.connection.Nodes(ctx, ids, take); err != nil {
			return nil, err
		}
	}
}

// build cannot meet a cycle, since it follows only options that hash to their form's id.
func (c *formChecker) build(id naive.ID, trees map[naive.ID][][]naive.ID) *naive.Game {
	g, built := c.games[id]
	if built || trees[id] == nil {
		return g
	}
	options := make([][]*naive.Game, len(trees[id]))
	for player, side := range trees[id] {
		for _, optionID := range side {
			option := c.build(optionID, trees)
			if option != nil && len(option.Options) != len(options) {
				c.formRow("options", id).fault("its option %s has another number of players", form.ID(optionID))
				option = nil
			}
			if option == nil {
				c.games[id] = nil
				return nil
			}
			options[player] = append(options[player], option)
		}
	}
	g = c.plain.table(len(options)).Make(options)
	c.games[id] = g
	return g
}

func (c *formChecker) check(f tables.StoredForm, g *naive.Game) {
	row, t := c.formRow("forms", f.ID), c.plain.table(len(g.Options))
	if f.Players == 2 {
		c.checkValue(row, t, f, g)
		return
	}
	row.expect("value", f.Value, "")
	row.expect("temperature", f.Temperature, "")
	conventions := solver.StoredConventions(len(g.Options))
	rest := f.Outcomes
	for i, convention := range conventions {
		stored := rest
		if i < len(conventions)-1 {
			stored = rest[:min(len(rest), len(g.Options))]
		}
		rest = strings.TrimPrefix(rest, stored)
		row.expect("the outcome under "+string(convention), stored, t.Outcome(g, string(convention)))
	}
	if f.Players == 3 {
		c.checkAnalysis(t, f, g)
	}
}

func (c *formChecker) checkValue(row checkedRow, t *naive.Table, f tables.StoredForm, g *naive.Game) {
	if t.Form(g) != g {
		row.fault("it has a dominated or reversible option")
		return
	}
	row.expect("outcome", f.Outcomes, t.Outcome(g, string(solver.Normal)))
	c.plain.expectValue(row, "value", f.Value, g)
	temperature := f.Temperature
	if x, ok := new(big.Rat).SetString(temperature); ok {
		temperature = x.RatString()
	}
	row.expect("temperature", temperature, t.Temperature(g).RatString())
}

func (c *formChecker) checkAnalysis(t *naive.Table, f tables.StoredForm, g *naive.Game) {
	if f.Analyzed != [2]string{} {
		for i, convention := range solver.AnalyzedConventions(3) {
			c.formRow("outcomes", f.ID).expect("the outcome under "+string(convention), f.Analyzed[i], t.Outcome(g, string(convention)))
		}
	}
	if f.Coalition != [3]string{} {
		for player, column := range []string{"left_value", "center_value", "right_value"} {
			c.plain.expectValue(c.formRow("coalition_values", f.ID), column, f.Coalition[player], t.Coalition(g, player))
		}
	}
}
