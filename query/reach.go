package query

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// A Reach says how far the stored positions of one ruleset and number of components are complete.
type Reach struct {
	Ruleset    string
	Components int
	// Size is the largest size up to which every group is complete, or 0.
	Size int
	// Beyond counts the stored positions that are larger, and Positions all of them.
	Beyond, Positions int64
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
       coalesce(sum(c.positions) FILTER (WHERE c.size > coalesce(r.size, 0)), 0)::bigint, sum(c.positions)::bigint
FROM coverage c LEFT JOIN reach r USING (ruleset, components)
GROUP BY ruleset, components, r.size
HAVING r.size > 0 OR sum(c.positions) > 0
ORDER BY ruleset, components`

// Reaches returns the reach of everything stored, in order of ruleset and components.
func Reaches(ctx context.Context, db tables.DB) ([]Reach, error) {
	rows, _ := db.Query(ctx, reachSQL)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Reach])
}

// DescribeReach words the reaches of one ruleset, as in "complete up to size 12 with 1 component".
func DescribeReach(reaches []Reach, ruleset solver.Info) string {
	reaches = slices.DeleteFunc(slices.Clone(reaches), func(r Reach) bool { return r.Ruleset != ruleset.Name })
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
	if len(complete) == 0 {
		return "stored only in part"
	}
	if beyond > 0 {
		complete = append(complete, "and stored in part beyond that")
	}
	if ruleset.Listed != "" {
		return "complete for " + ruleset.Listed + ", " + strings.Join(complete, ", ")
	}
	return "complete " + strings.Join(complete, ", ")
}

func componentRange(first, last int) string {
	if first == last {
		return english.Plural(first, "component", "")
	}
	return fmt.Sprintf("%d to %d components", first, last)
}
