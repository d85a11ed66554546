package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A group is a row of coverage.csv.
type group struct {
	Ruleset string
	solver.Group
	Positions int64
	Complete  bool
}

func (g group) record() []string {
	return []string{
		g.Ruleset, strconv.Itoa(g.Size), strconv.Itoa(g.Components), strconv.FormatInt(g.Positions, 10), strconv.FormatBool(g.Complete),
	}
}

func (g group) String() string {
	return fmt.Sprintf("%s, size %d, components %d", g.Ruleset, g.Size, g.Components)
}

func (g group) compare(h group) int {
	return cmp.Or(cmp.Compare(g.Ruleset, h.Ruleset), cmp.Compare(g.Size, h.Size), cmp.Compare(g.Components, h.Components))
}

// Coverage is the rows of coverage.csv.
type Coverage []group

// StoredCoverage returns the coverage that an export would have.
func StoredCoverage(ctx context.Context, db tables.DB, chosen tables.Selection) (Coverage, error) {
	return pgx.CollectRows(chosen.ExportCoverage(ctx, db), pgx.RowToStructByPos[group])
}

// Positions counts those of all the groups.
func (c Coverage) Positions() int64 {
	var positions int64
	for _, g := range c {
		positions += g.Positions
	}
	return positions
}

func (c Coverage) has(ruleset string) bool {
	return slices.ContainsFunc(c, func(g group) bool { return g.Ruleset == ruleset })
}

// readCoverage returns what coverage.csv states, which is yet to be checked.
func readCoverage(source io.Reader, rulesets solver.Registry) (Coverage, error) {
	parse := func(record []string, _ int) (group, error) { return parseGroup(record, rulesets) }
	return readInOrder(source, coverageTable, parse, group.compare)
}

func parseGroup(record []string, rulesets solver.Registry) (group, error) {
	r, err := rulesets.Lookup(record[0])
	if err != nil {
		return group{}, err
	}
	size, sizeErr := strconv.ParseUint(record[1], 10, 31)
	components, componentsErr := strconv.ParseUint(record[2], 10, 31)
	positions, positionsErr := strconv.ParseUint(record[3], 10, 48)
	g := group{r.Info().Name, solver.Group{Size: int(size), Components: int(components)}, int64(positions), record[4] == "true"}
	if errors.Join(sizeErr, componentsErr, positionsErr) != nil || components == 0 && size > 0 || !slices.Equal(g.record(), record) {
		return group{}, input.Errorf("expected a ruleset's shortest name, a size, a number of components, a count, and true or false")
	}
	return g, nil
}

// hashSeed is a key that no file can know.
var hashSeed = maphash.MakeSeed()

func hashOf(position string) uint64 { return maphash.String(hashSeed, position) }

// checkComplete enumerates a group that is said to be complete, and returns how many positions that lists.
// Counting would not do: a file import can add positions that the enumeration leaves out.
func checkComplete(ctx context.Context, s *solver.Solver, g group, solved []uint64) (listed int64, err error) {
	if err := solver.CanEnumerate(s.Ruleset(), g.Components); err != nil {
		return 0, err
	}
	if g.Components > max(g.Size, 1) {
		return 0, input.Errorf("no enumeration has such a group")
	}
	// The first position of a huge group can take for ever to find.
	expected, _ := solver.Count(s.Ruleset(), g.Group)
	if tables.IsFarMore(expected, g.Positions) {
		return 0, input.Errorf("it has far more than %d positions", g.Positions)
	}
	slices.Sort(solved)
	for p, err := range s.Enumerate(ctx, g.Group, solver.Shard{}) {
		if err != nil {
			return 0, err
		}
		if _, present := slices.BinarySearch(solved, hashOf(p.String())); !present {
			return 0, input.Errorf("%s lacks %.200s, or has only its outcome", positionsTable.file(), p)
		}
		listed++
	}
	return listed, nil
}
