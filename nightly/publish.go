package nightly

import (
	"context"
	"path/filepath"

	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/nightly/status"
)

// A datasetResult is what became of the plan's dataset.
type datasetResult struct {
	path      string
	positions int64
	written   bool
	refusal   string
	err       error
}

// Most of a dataset is options.csv, which spells two ids for each option.
const datasetPerPosition = 1500

// publish writes the dataset if it lags behind the database, whichever import or night left it so.
func (n *night) publish(ctx context.Context) *datasetResult {
	d := n.plan.Dataset
	chosen := tables.Selection{Ruleset: d.Ruleset, MaxSize: d.MaxSize}
	stored, err := dataset.StoredCoverage(ctx, n.db.Pool, chosen)
	p := &datasetResult{path: d.Path, positions: stored.Positions(), err: err}
	if err != nil {
		return p
	}
	surveyed, err := chosen.SurveyedSizes(ctx, n.db.Pool)
	if err != nil {
		p.err = err
		return p
	}
	if len(stored) == 0 && len(surveyed) == 0 {
		p.refusal = "no stored position belongs in it"
		return p
	}
	isCurrent, err := dataset.IsCurrent(ctx, n.db.Pool, chosen, stored, d.Path)
	if isCurrent || err != nil {
		p.err = err
		return p
	}
	// The old dataset stays until the new one is whole, so its room does not count.
	if free, ok := freeSpaceFor(d.Path); ok {
		p.refusal = n.plan.shortOf(p.positions*datasetPerPosition, free)
		if p.refusal != "" {
			return p
		}
	}
	bar := progress.Start(n.Notes, "writing "+d.Path, "positions", 0)
	defer bar.Done()
	p.err = dataset.Export(ctx, n.db, d.Path, dataset.Options{Ruleset: d.Ruleset, MaxSize: d.MaxSize, Force: true, Bar: bar})
	p.written = p.err == nil
	return p
}

// freeSpaceFor measures the disk of a path that may not exist yet.
func freeSpaceFor(path string) (free int64, ok bool) {
	free, err := status.FreeSpace(path)
	parent := filepath.Dir(path)
	if err != nil && parent != path {
		return freeSpaceFor(parent)
	}
	return free, err == nil
}
