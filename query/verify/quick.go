package verify

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// This file has what a quick run does in place of the checks that read every row.

// lookUpsOf is the sample of so many rows that is looked up, but not solved.
func (a *audit) lookUpsOf(rows int64) tables.Sample {
	return tables.Sample{Size: min(a.bounds.lookUps, rows), Of: rows, FromFewPages: true}
}

// sampleCounts counts some groups in full, and of the others the positions on some pages.
func (a *audit) sampleCounts(ctx context.Context) error {
	bar := a.start("counting positions", "groups", 0)
	defer bar.Done()
	stored, err := a.snapshot.CountClassesOnPages(ctx, a.bounds.samplePages)
	if err != nil {
		return err
	}
	_, groups, err := a.snapshot.CompareCounts(ctx, stored)
	if err != nil {
		return err
	}
	counted, uncounted := a.chooseGroups(groups)
	stored = slices.DeleteFunc(stored, func(c tables.ClassCount) bool { return !uncounted[c.RulesetGroup] })
	for _, g := range counted {
		classes, err := a.snapshot.CountClassesOf(ctx, g.Ruleset, g.Group)
		if err != nil {
			return err
		}
		stored = append(stored, classes...)
		a.summary.Quick.CountedGroups++
		for _, c := range classes {
			a.summary.Quick.Counted += c.Stored
		}
	}
	return a.compareCounts(ctx, stored, uncounted, bar)
}

// chooseGroups takes groups in a random order, and passes over those that would make too many positions.
func (a *audit) chooseGroups(groups []tables.GroupCount) (counted []tables.GroupCount, uncounted map[tables.RulesetGroup]bool) {
	uncounted = map[tables.RulesetGroup]bool{}
	room := a.bounds.counted
	for _, i := range rand.Perm(len(groups)) {
		g := groups[i]
		cost := max(g.Counted, a.bounds.counted/mostCountedGroups)
		if cost > room {
			uncounted[g.RulesetGroup] = true
			continue
		}
		room -= cost
		counted = append(counted, g)
	}
	return counted, uncounted
}

// mostCountedGroups bounds the statements, of which each group takes one.
const mostCountedGroups = 2_000

// checkUncountedGroup has in g.Stored only the positions of a sample.
func (a *audit) checkUncountedGroup(ctx context.Context, r *storedRuleset, g tables.GroupCount) error {
	a.summary.Quick.InCensus += g.Stored
	if g.InCensus != g.Counted {
		a.groupRow(g).fault("it counts %d, but its rows of census add up to %d", g.Counted, g.InCensus)
	}
	canList, _ := a.checkCompleteness(r, g, g.Counted)
	if !canList {
		return nil
	}
	listed, err := a.sampleListing(ctx, r.Ruleset, g)
	if err != nil {
		return err
	}
	a.summary.Quick.Listed += int64(len(listed))
	stored, err := a.snapshot.CountCopies(ctx, g.Ruleset, listed)
	if err != nil {
		return err
	}
	for _, position := range listed {
		isStored := slices.ContainsFunc(stored, func(c tables.Copies) bool { return c.Position == position })
		if !isStored {
			a.faultMissing(g, position)
		}
	}
	return nil
}

// sampleListing returns the first positions of a random shard. An enumeration cannot begin just anywhere.
func (a *audit) sampleListing(ctx context.Context, r solver.Ruleset, g tables.GroupCount) (listed []string, err error) {
	const positions, mostShards = 200, 64
	shards := int(min(max(*g.Listed/positions, 1), mostShards))
	for p, err := range solver.New(r, a.Limits).Enumerate(ctx, g.Group, solver.Shard{Index: rand.N(shards), Count: shards}) {
		if err != nil {
			return nil, listingError(g, err)
		}
		listed = append(listed, p.String())
		if len(listed) == positions {
			break
		}
	}
	return listed, nil
}

// sampleFormStructure rehashes a sample of the forms, and looks up their options and their copies.
func (a *audit) sampleFormStructure(ctx context.Context) error {
	forms, exact, err := a.snapshot.EstimateForms(ctx, a.bounds.samplePages)
	if err != nil {
		return err
	}
	a.summary.Forms.Stored, a.summary.Quick.AreFormsEstimated = forms, !exact
	sample := a.lookUpsOf(forms)
	bar := a.start("rehashing forms", "forms", sample.Size)
	defer bar.Done()
	return a.snapshot.SampleForms(ctx, sample, func(forms []tables.StoredForm) error {
		a.summary.Quick.Rehashed += int64(len(forms))
		jobs := slices.Collect(slices.Chunk(forms, lookedUpTogether))
		return inParallel(ctx, len(a.snapshots), len(jobs), func(ctx context.Context, worker, job int) error {
			defer bar.Add(int64(len(jobs[job])))
			return a.checkStructureOf(ctx, a.snapshots[worker], jobs[job])
		})
	})
}

func (a *audit) checkStructureOf(ctx context.Context, snapshot tables.Snapshot, forms []tables.StoredForm) error {
	var nodes []tables.Node
	var ids []naive.ID
	for _, f := range forms {
		nodes = append(nodes, f.Node)
		ids = append(ids, f.ID)
	}
	if err := a.checkStoredOnce(ctx, snapshot, ids); err != nil {
		return err
	}
	return a.checkNodes(ctx, snapshot, nodes)
}

// sampleFormsOfPositions sets a sample of each ruleset's positions against their forms, and looks for their copies.
func (a *audit) sampleFormsOfPositions(ctx context.Context) error {
	bar := a.start("looking up the forms of positions", "rulesets", int64(len(a.stored)))
	defer bar.Done()
	known := a.knownRulesets()
	for _, r := range a.stored {
		var spellings []string
		err := a.snapshot.SamplePositions(ctx, r.name, a.lookUpsOf(r.positions), func(rows []tables.StoredPosition) error {
			for _, row := range rows {
				spellings = append(spellings, row.Position)
			}
			return nil
		})
		if err != nil {
			return err
		}
		a.summary.Quick.LookedUp += int64(len(spellings))
		copies, err := a.snapshot.CountCopies(ctx, r.name, spellings)
		if err != nil {
			return err
		}
		a.faultRepeats(r.name, copies)
		if err := a.snapshot.MismatchesAmong(ctx, known, r.name, spellings, a.noteMismatches()); err != nil {
			return err
		}
		bar.Add(1)
	}
	return nil
}

// samplePlaces looks up the positions of a sample of the outcomes that are stored on request.
func (a *audit) samplePlaces(ctx context.Context, rows tables.RequestedCount, fault func(position string)) error {
	var spellings []string
	err := a.snapshot.SampleRequested(ctx, rows.Requested, a.lookUpsOf(rows.Outcomes), func(some []tables.PositionOutcome) error {
		for _, stored := range some {
			spellings = append(spellings, stored.Position)
		}
		return nil
	})
	if err != nil {
		return err
	}
	a.summary.Quick.Placed += int64(len(spellings))
	return a.snapshot.MisplacedAmong(ctx, rows.Requested, spellings, fault)
}
