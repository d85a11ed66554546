package verify

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// A storedRuleset is what the counts have shown of one ruleset's rows.
type storedRuleset struct {
	solver.Ruleset // nil if the name is unknown
	name           string
	positions      int64
	undercounted   []tables.ClassCount // those with more positions than the census says
}

func groupName(size, components int) string {
	return fmt.Sprintf("size %d, components %d", size, components)
}

func (a *audit) checkCounts(ctx context.Context) error {
	bar := a.start("counting positions", "groups", 0)
	defer bar.Done()
	classes, groups, err := tables.Count(ctx, a.tx)
	if err != nil {
		return err
	}
	bar.SetTotal(int64(len(groups)))

	byName := map[string]*storedRuleset{}
	for _, g := range groups {
		if byName[g.Ruleset] == nil {
			byName[g.Ruleset] = &storedRuleset{name: g.Ruleset}
			a.stored = append(a.stored, byName[g.Ruleset])
			if err := a.checkRuleset(ctx, byName[g.Ruleset]); err != nil {
				return err
			}
		}
		r := byName[g.Ruleset]
		r.positions += g.Stored
		a.summary.Positions.Stored += g.Stored
		a.summary.Groups++
		if err := a.checkGroup(ctx, r, g); err != nil {
			return err
		}
		bar.Add(1)
	}
	for _, c := range classes {
		if c.Stored != c.Counted {
			row := fmt.Sprintf("%s, outcome %s, birthday %s", groupName(c.Size, c.Components), c.Outcome, orNull(digits(c.Birthday)))
			checkedRow{a, "census", c.Ruleset, row}.fault("it counts %d, but the stored positions number %d", c.Counted, c.Stored)
		}
		if c.Stored > c.Counted {
			byName[c.Ruleset].undercounted = append(byName[c.Ruleset].undercounted, c)
		}
	}
	return nil
}

func digits(n *int64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(*n, 10)
}

func (a *audit) checkRuleset(ctx context.Context, r *storedRuleset) error {
	row := checkedRow{a, "positions", r.name, "all"}
	ruleset, err := a.rulesets.Lookup(r.name)
	if err != nil {
		row.fault("%s", a.whyUnknown(r.name, err))
		return nil
	}
	r.Ruleset = ruleset
	players, convention, err := tables.StoredRuleset(ctx, a.tx, r.name)
	if err != nil {
		return err
	}
	row.expect("ruleset", r.name, ruleset.Info().Name)
	row.expect("the number of players", players, strconv.Itoa(ruleset.Info().Players))
	row.expect("convention", convention, string(ruleset.Info().Convention))
	return nil
}

func (a *audit) whyUnknown(name string, err error) string {
	if _, isScript := scripts.Of(a.rulesets).Source(name); isScript {
		return "its script cannot be run: " + err.Error()
	}
	return "this release of cgtdb does not know the ruleset"
}

func (a *audit) checkGroup(ctx context.Context, r *storedRuleset, g tables.GroupCount) error {
	row := checkedRow{a, "coverage", g.Ruleset, groupName(g.Size, g.Components)}
	doubtful := g.Stored != g.Counted
	if doubtful {
		row.fault("it counts %d, but the stored positions number %d", g.Counted, g.Stored)
	}
	complete := g.Listed != nil && r.Ruleset != nil
	if complete {
		published, exact := solver.Count(r.Ruleset, g.Group)
		switch {
		case solver.CanEnumerate(r.Ruleset, g.Components) != nil:
			row.fault("it is marked complete, but the ruleset has no such enumeration")
			complete = false
		case exact && published != *g.Listed:
			row.fault("it is marked complete with %d positions, but the known count is %d", *g.Listed, published)
			doubtful, complete = true, published/2 <= g.Stored+mostNamed
		case published/1000 > g.Stored+1000: // no estimate is this far off, and listing could take for ever
			row.fault("it is marked complete with %d positions, but has about %d", *g.Listed, published)
			complete = false
		}
	}
	if !doubtful && a.Sample != 0 {
		return nil
	}
	hashes, err := a.storedHashes(ctx, g)
	if err != nil || !complete {
		return err
	}
	return a.findMissing(ctx, r, g, hashes)
}

// mostNamed is how many missing positions of one group are named. The rest are counted.
const mostNamed = 1_000

var hashSeed = maphash.MakeSeed()

// storedHashes returns the sorted hashes of a group's positions, and faults those that are stored twice.
func (a *audit) storedHashes(ctx context.Context, g tables.GroupCount) ([]uint64, error) {
	const inGroup = ` FROM positions WHERE ruleset = $1 AND size = $2 AND components = $3 `
	var position string
	hashes := make([]uint64, 0, g.Stored)
	rows, _ := a.tx.Query(ctx, `SELECT position`+inGroup, g.Ruleset, g.Size, g.Components)
	_, err := pgx.ForEachRow(rows, []any{&position}, func() error {
		hashes = append(hashes, maphash.String(hashSeed, position))
		return nil
	})
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	if err != nil || int64(len(hashes)) == g.Stored {
		return hashes, err
	}
	var copies int64
	rows, _ = a.tx.Query(ctx, `SELECT position, count(*)`+inGroup+`GROUP BY 1 HAVING count(*) > 1 ORDER BY 1`, g.Ruleset, g.Size, g.Components)
	_, err = pgx.ForEachRow(rows, []any{&position, &copies}, func() error {
		checkedRow{a, "positions", g.Ruleset, position}.fault("it is stored %d times", copies)
		return nil
	})
	return hashes, err
}

// findMissing enumerates a complete group, and faults the positions that are not stored.
func (a *audit) findMissing(ctx context.Context, r *storedRuleset, g tables.GroupCount, hashes []uint64) error {
	row := checkedRow{a, "coverage", g.Ruleset, groupName(g.Size, g.Components)}
	var listed, missing int64
	for p, err := range solver.New(r.Ruleset, a.Limits).Enumerate(ctx, g.Group, solver.Shard{}) {
		if err != nil {
			return fmt.Errorf("listing %s of %s: %w", row.row, g.Ruleset, err)
		}
		listed++
		if _, stored := slices.BinarySearch(hashes, maphash.String(hashSeed, p.String())); stored {
			continue
		}
		missing++
		if missing <= mostNamed {
			checkedRow{a, "positions", g.Ruleset, p.String()}.fault("it is missing, though coverage says that %s is complete", row.row)
		}
	}
	if missing > mostNamed {
		row.fault("%d more of its positions are missing", missing-mostNamed)
	}
	if listed != *g.Listed {
		row.fault("it is marked complete with %d positions, but the enumeration lists %d", *g.Listed, listed)
	}
	return nil
}
