package nightly

import (
	"context"

	"github.com/cgtdb/cgtdb/query/analyze"
)

// An analysis is how one [[analyze]] of the plan fares in a night.
type analysis struct {
	analyze.Plan
	report   analyze.Report
	shortage string // why the disk had no room for it
	err      error
}

func (n *night) analyzeAll(ctx context.Context) []analysis {
	var all []analysis
	for _, plan := range n.plan.Analyses {
		plan.Limits = n.Limits
		watched, room := n.watchRoom(ctx)
		report, err := analyze.Run(watched, n.db, plan, n.Notes)
		a := analysis{Plan: plan, report: report, err: unlessOutOfTime(ctx, err)}
		if shortage := room.stop(); err != nil && shortage != "" {
			a.shortage, a.err = shortage, nil
		}
		all = append(all, a)
	}
	return all
}
