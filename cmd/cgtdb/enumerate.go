package main

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

func enumerateCommand() *cli.Command {
	return &cli.Command{
		Name:  "enumerate",
		Usage: "list all positions up to a size, or count them by outcome",
		Description: describe(`Lists the positions that 'cgtdb import' would store, by size, without a database.
With --census it solves them on all cores, and prints how many have each size, outcome and birthday.`,
			`cgtdb enumerate --max-size 4 --components 2`,
			`cgtdb enumerate --max-size 10 --census --format csv`),
		Flags: slices.Concat([]cli.Flag{
			rulesetFlag(),
			withLeast(0, cli.IntFlag{Name: "max-size", Required: true, DefaultText: "none", Usage: "list the positions of size up to `N`"}),
			withLeast(1, cli.IntFlag{Name: "components", Value: 1, Usage: "add the sums of up to `K` connected positions"}),
			&cli.BoolFlag{Name: "census", Usage: "solve each position, and print only counts"},
			formatFlag(),
			rawFlag(),
		}, limitFlags()),
		Action: enumerate,
	}
}

func enumerate(c *cli.Context) error {
	r, err := chosenRuleset(c)
	if err != nil {
		return err
	}
	if err := solver.CanEnumerate(r, c.Int("components")); err != nil {
		return err
	}
	groups, total, err := groupsToList(c.Context, r, c.Int("max-size"), c.Int("components"))
	if err != nil {
		return err
	}
	label, write := "listing", listPositions
	columns := []query.Column{{Name: "position"}, {Name: "size", Kind: query.Int}}
	if c.Bool("census") {
		label, write = "solving", takeCensus
		columns = []query.Column{columns[1], {Name: "outcome"}, {Name: "birthday", Kind: query.Int}, {Name: "positions", Kind: query.Int}}
	}
	bar := progress.Start(c.App.ErrWriter, label, "positions", total)
	defer bar.Done()
	rows := query.NewWriter(bar.Above(c.App.Writer), outputFormat(c), columns)
	if err := write(c, r, groups, rows, bar); err != nil {
		if rows.Rows() > 0 {
			_ = rows.Flush() // the rows so far are right, and err is what to report
		}
		return err
	}
	return rows.Close()
}

// No machine gets through more positions than this, or needs more groups.
const (
	mostListed = math.MaxInt64 >> 13
	mostGroups = 1 << 20
)

// groupsToList returns the groups of an enumeration, and about how many positions they have.
func groupsToList(ctx context.Context, r solver.Ruleset, maxSize, components int) (groups []solver.Group, total int64, err error) {
	for g := range solver.Groups(r, maxSize, components) {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		n, _ := solver.Count(r, g)
		if n > mostListed-total || len(groups) == mostGroups {
			return nil, 0, input.Errorf("%s has too many positions to list from size %d on: lower --max-size", r.Info().Name, g.Size)
		}
		groups = append(groups, g)
		total += n
	}
	return groups, total, nil
}

func listPositions(c *cli.Context, r solver.Ruleset, groups []solver.Group, rows *query.Writer, bar *progress.Bar) error {
	s := solver.New(r, limits(c))
	for _, g := range groups {
		for p, err := range s.Enumerate(c.Context, g, solver.Shard{}) {
			if err != nil {
				return err
			}
			if err := rows.Text(p.String()).Int(int64(g.Size)).End(); err != nil {
				return err
			}
			bar.Add(1)
			s.Trim()
		}
	}
	return nil
}

func takeCensus(c *cli.Context, r solver.Ruleset, groups []solver.Group, rows *query.Writer, bar *progress.Bar) error {
	census := solver.NewCensus(r, limits(c))
	census.Progress = bar.Add
	counts := map[solver.Class]int64{}
	for i, g := range groups {
		found, err := census.Count(c.Context, g)
		if err != nil {
			return err
		}
		for class, n := range found {
			counts[class] += n
		}
		if i+1 < len(groups) && groups[i+1].Size == g.Size {
			continue
		}
		if err := writeCensus(rows, g.Size, counts); err != nil {
			return err
		}
		clear(counts)
		// A table waits for its widest count; the other formats show each size as it ends.
		if outputFormat(c).Syntax != query.Table {
			if err := rows.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func writeCensus(rows *query.Writer, size int, counts map[solver.Class]int64) error {
	classes := slices.SortedFunc(maps.Keys(counts), func(a, b solver.Class) int {
		return cmp.Or(cmp.Compare(a.Outcome, b.Outcome), cmp.Compare(a.Birthday, b.Birthday))
	})
	for _, class := range classes {
		if err := rows.Int(int64(size)).Text(class.Outcome).IntOrNull(class.Birthday).Int(counts[class]).End(); err != nil {
			return err
		}
	}
	return nil
}
