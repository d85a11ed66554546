package query

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A Reach says how far the stored positions of one ruleset and number of components are complete.
type Reach struct {
	Ruleset    string
	Components int
	// Size is the largest size up to which every group is complete, or 0.
	Size int
	// Beyond counts the stored positions that are larger.
	Beyond int64
}

// A Querier is a pool, a connection or a transaction.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// A sum of K components has size K at least, so the unbroken run of complete sizes starts there.
const reachSQL = `
WITH reach AS (
    SELECT ruleset, components, coalesce(max(size) FILTER (WHERE size = components + nth - 1), 0) AS size
    FROM (SELECT ruleset, components, size, row_number() OVER (PARTITION BY ruleset, components ORDER BY size) AS nth
          FROM coverage WHERE complete AND size >= components) whole
    GROUP BY ruleset, components
)
SELECT ruleset, components, coalesce(r.size, 0),
       coalesce(sum(c.positions) FILTER (WHERE c.size > coalesce(r.size, 0)), 0)::bigint
FROM coverage c LEFT JOIN reach r USING (ruleset, components)
GROUP BY ruleset, components, r.size
HAVING r.size > 0 OR sum(c.positions) > 0
ORDER BY ruleset, components`

// Reaches returns the reach of everything stored, in order of ruleset and components.
func Reaches(ctx context.Context, db Querier) ([]Reach, error) {
	rows, err := db.Query(ctx, reachSQL)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Reach])
}

// DescribeReaches words reaches, in the order of [Reaches], as one line for each ruleset.
func DescribeReaches(reaches []Reach) []string {
	var lines []string
	for len(reaches) > 0 {
		n := 1
		for n < len(reaches) && reaches[n].Ruleset == reaches[0].Ruleset {
			n++
		}
		lines = append(lines, describeRuleset(reaches[:n]))
		reaches = reaches[n:]
	}
	return lines
}

func describeRuleset(reaches []Reach) string {
	var complete []string
	var beyond int64
	for i := 0; i < len(reaches); {
		first, last := reaches[i], reaches[i]
		for ; i < len(reaches) && reaches[i].Size == first.Size && reaches[i].Components <= last.Components+1; i++ {
			last = reaches[i]
			beyond += last.Beyond
		}
		if first.Size > 0 {
			complete = append(complete, fmt.Sprintf("up to size %d with %s", first.Size, componentRange(first.Components, last.Components)))
		}
	}
	name := reaches[0].Ruleset
	switch {
	case len(complete) == 0:
		return name + " is stored only in part"
	case beyond > 0:
		return fmt.Sprintf("%s is complete %s, and stored in part beyond that", name, strings.Join(complete, ", "))
	}
	return fmt.Sprintf("%s is complete %s", name, strings.Join(complete, ", "))
}

func componentRange(first, last int) string {
	switch {
	case last == 1:
		return "1 component"
	case first == last:
		return fmt.Sprintf("%d components", first)
	}
	return fmt.Sprintf("%d to %d components", first, last)
}
