// Package status tells what a database holds, what is on its way in, and how much disk it
// takes. It is not public API.
package status

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
)

// Status is a database at one moment.
type Status struct {
	Coverage []query.Reach
	Surveys  []Survey
	Runs     []Run
	Disk     Disk
	// Workers counts the processes that are taking shards: imports, workers and nights.
	Workers int
	// Place says where the database is, without any password.
	Place string
}

// A Survey is all the surveyed sizes of a ruleset.
type Survey struct {
	Ruleset string
	Size    int // up to which none is missing
	// Beyond counts those of the Positions that are larger, and Copied those that were not solved here.
	Positions, Beyond, Copied int64
}

// A Run is what remains of an unfinished enumeration or survey.
type Run struct {
	ID      int32
	Ruleset string
	// Size and Components are the largest that it has yet to publish.
	Size, Components int
	// Expected may be an estimate.
	Loaded, Expected int64
	// Rate is in positions a second, and 0 if no shard has come in lately.
	Rate              float64
	ShardsLeft        int
	isSurvey, stopped bool
}

// State is a word for what the run is doing or waiting for.
func (r Run) State() string {
	switch {
	case r.stopped:
		return "stopped"
	case r.ShardsLeft == 0:
		return "publishing"
	case r.Rate > 0 && r.isSurvey:
		return "surveying"
	case r.Rate > 0:
		return "loading"
	}
	return "waiting"
}

// Left estimates the time until the last shard is loaded, if the run is moving.
func (r Run) Left() (time.Duration, bool) {
	if r.stopped || r.ShardsLeft == 0 || r.Rate <= 0 {
		return 0, false
	}
	return progress.TimeLeft(max(r.Expected-r.Loaded, 0), r.Rate), true
}

const countWorkers = `
	SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database AND datname = current_database()
	WHERE locktype = 'advisory' AND classid = $1::integer AND objsubid = 2 AND mode = 'ExclusiveLock'`

// Read scans no positions and waits for no import. dir is as in [ReadDisk].
func Read(ctx context.Context, db *store.Store, dir string) (Status, error) {
	disk, err := ReadDisk(ctx, db, dir)
	s := Status{Place: place(db), Disk: disk}
	if err != nil {
		return s, err
	}
	batches, err := tables.LoadingBatches(ctx, db.Pool)
	if err != nil {
		return s, err
	}
	if err := db.Pool.QueryRow(ctx, countWorkers, store.LockWorker).Scan(&s.Workers); err != nil {
		return s, err
	}
	waiting, err := tables.WaitingRuns(ctx, db.Pool, batches)
	if err != nil {
		return s, err
	}
	s.Runs = gather(append(batches, borrowed(batches, waiting)...), s.Workers)
	surveyed, err := tables.SurveyedSizes(ctx, db.Pool)
	if err != nil {
		return s, err
	}
	s.Surveys = gatherSurveys(surveyed)
	s.Coverage, err = query.Reaches(ctx, db.Pool)
	return s, err
}

func place(db *store.Store) string {
	if db.Private {
		return "the private server in " + db.DataDir
	}
	config := db.Pool.Config().ConnConfig
	if config.Database == "" { // PostgreSQL then takes the user's name
		return config.User + " at " + config.Host
	}
	return config.Database + " at " + config.Host
}

// borrowed gives each run that has no batch of its own a copy of those that it waits for.
func borrowed(batches []tables.Batch, waiting map[int32][]int32) (copies []tables.Batch) {
	hasOwn := map[int32]bool{}
	for _, b := range batches {
		hasOwn[b.RunID] = true
	}
	for _, b := range batches {
		for _, run := range waiting[b.ID] {
			if !hasOwn[run] {
				b.RunID = run
				copies = append(copies, b)
			}
		}
	}
	return copies
}

// gather sums the batches of each run.
func gather(batches []tables.Batch, workers int) []Run {
	var runs []Run
	for _, b := range batches {
		i := slices.IndexFunc(runs, func(r Run) bool { return r.ID == b.RunID })
		if i < 0 {
			i = len(runs)
			runs = append(runs, Run{ID: b.RunID, Ruleset: b.Ruleset, isSurvey: b.IsSurvey, stopped: workers == 0})
		}
		r := &runs[i]
		r.Size, r.Components = max(r.Size, b.Size), max(r.Components, b.Components)
		r.Loaded += b.Positions
		r.Expected += b.Total()
		r.ShardsLeft += b.Shards - b.ShardsDone
		if !b.IsLoaded() {
			r.Rate += b.Rate
		}
	}
	slices.SortFunc(runs, func(a, b Run) int { return cmp.Compare(a.ID, b.ID) })
	return runs
}

// gatherSurveys sums the sizes of each ruleset.
func gatherSurveys(sizes []tables.SurveyedSize) (surveys []Survey) {
	for i, size := range sizes {
		if i == 0 || size.Ruleset != sizes[i-1].Ruleset {
			surveys = append(surveys, Survey{Ruleset: size.Ruleset})
		}
		s := &surveys[len(surveys)-1]
		if size.Size == s.Size+1 {
			s.Size++
		}
		s.Positions += size.Positions
		if size.Size > s.Size {
			s.Beyond += size.Positions
		}
		if !size.SolvedHere {
			s.Copied += size.Positions
		}
	}
	return surveys
}
