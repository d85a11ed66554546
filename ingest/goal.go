package ingest

import (
	"context"
	"slices"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
)

// A goal is the batches that a worker waits for, and what became of them.
type goal struct {
	// ruleset is set for an import, which waits for its own batches. Any other worker waits for
	// every batch that it sees.
	ruleset string
	batches []int32 // those not finished yet

	added, finished int64 // the positions of the finished ones: new, and in all
	loaded          int64
	failure         error
	fresh           bool // a batch has been published since the last ANALYZE
	looked          bool
}

// look returns the batches that are still to be worked for the goal, and updates the bar.
func (g *goal) look(ctx context.Context, db *store.Store, bar *progress.Bar) (open []batch, err error) {
	batches, err := readBatches(ctx, db.Pool, `batch_id = ANY ($1) OR state = 'loading' AND
		($2 = '' OR ruleset = $2 AND batch_id < ANY ($1))`, g.batches, g.ruleset)
	if err != nil {
		return nil, err
	}
	for _, b := range batches {
		awaited := slices.Contains(g.batches, b.id)
		switch {
		case b.state == loading:
			if open = append(open, b); !awaited {
				g.batches = append(g.batches, b.id)
			}
			continue
		case b.state == abandoned && g.failure == nil:
			g.failure = b.failure
		case b.state != abandoned:
			g.added, g.finished, g.fresh = g.added+b.added, g.finished+b.Positions, true
		}
		g.batches = slices.DeleteFunc(g.batches, func(id int32) bool { return id == b.id })
	}
	g.report(open, bar)
	return open, nil
}

func (g *goal) report(open []batch, bar *progress.Bar) {
	loaded, total, label := g.finished, g.finished, ""
	for _, b := range open {
		loaded += b.Positions
		if b.ShardsDone == b.Shards {
			total += b.Positions
			continue
		}
		if total += max(b.Expected, b.Positions); label == "" {
			label = "importing " + b.String()
		}
	}
	if label == "" && len(open) > 0 {
		label = "indexing " + open[0].String()
	}
	if label != "" {
		bar.SetLabel(label)
	}
	bar.SetTotal(total)
	if g.looked {
		bar.Add(loaded - g.loaded)
	} else {
		bar.Skip(loaded)
	}
	g.loaded, g.looked = loaded, true
}
