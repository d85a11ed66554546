package dataset

import "strconv"

// A group is a row of coverage.csv.
type group struct {
	Ruleset          string
	Size, Components int
	Positions        int64
	Complete         bool
}

func (g group) record() []string {
	return []string{
		g.Ruleset, strconv.Itoa(g.Size), strconv.Itoa(g.Components), strconv.FormatInt(g.Positions, 10), strconv.FormatBool(g.Complete),
	}
}

func countPositions(groups []group) int64 {
	var positions int64
	for _, g := range groups {
		positions += g.Positions
	}
	return positions
}
