package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
)

// leastChild is the size from which a batch stays a table of its own. Every child slows every
// look-up a little, but adding rows to an indexed table costs three times as much.
const leastChild = 32_768

// held tells which batches must wait for another. It is shown them by size and then components,
// and keeps for each ruleset the fewest components of any that is not published.
type held map[string]int

func (h held) holds(b tables.Batch) bool {
	components, found := h[b.Ruleset]
	return found && components <= b.Components && !b.IsSurvey // a surveyed size rests on no other
}

// startPublishing publishes the batches that are ready in the background, one at a time.
func (s *session) startPublishing(open []tables.Batch) {
	if !slices.ContainsFunc(open, tables.Batch.IsLoaded) {
		return
	}
	s.publishing.Store(true)
	s.publisher.Go(func() {
		progressed := s.publishAll(open)
		s.publishing.Store(false)
		if progressed {
			s.wake()
		}
	})
}

func (s *session) publishAll(open []tables.Batch) (progressed bool) {
	waiting := held{}
	for _, b := range open {
		if waiting.holds(b) {
			continue
		}
		if b.IsLoaded() && s.publishOne(b) {
			progressed = true
		} else if !b.IsSurvey {
			waiting[b.Ruleset] = b.Components
		}
	}
	return progressed
}

func (s *session) publishOne(b tables.Batch) (published bool) {
	started := time.Now()
	ctx, done := s.working.begin(s.ctx, b.ID)
	defer done()
	if s.BeforePublishing != nil {
		s.BeforePublishing(b.IndexBytes())
	}
	published, err := publish(ctx, s.db, b)
	if err != nil {
		s.fail(b, err)
	} else if published {
		s.Logger.Info("published", "ruleset", b.Ruleset, "size", b.Size, "components", b.Components,
			"positions", b.Positions, "took", time.Since(started).Round(time.Millisecond))
	}
	return published
}

// errGap means that a group below the batch is not complete.
var errGap = errors.New("a smaller group is missing")

// publish shows a loaded batch to readers, unless another worker is doing so.
// It can be killed at any point and run again.
func publish(ctx context.Context, db *store.Store, b tables.Batch) (published bool, err error) {
	var on tables.DB = db.Pool
	if db.Pool.Config().MaxConns < 2 { // the indexes need a connection beside the transaction's
		conn, err := db.OwnConn(ctx)
		if err != nil {
			return false, err
		}
		defer conn.Close(context.WithoutCancel(ctx))
		on = conn
	}
	err = pgx.BeginFunc(ctx, on, func(tx pgx.Tx) error {
		// An index build can outlast any timeout, so a dead publisher is told by this lock.
		if mine, err := db.TryLock(ctx, tx, store.LockBatch, b.ID); err != nil || !mine {
			return err
		}
		if state, err := b.StateNow(ctx, tx); err != nil || state != tables.Loading {
			return err
		}
		published = true
		return publishLocked(ctx, db, tx, b)
	})
	if errors.Is(err, errGap) {
		return false, change(ctx, db, func(tx pgx.Tx) error { return cancelRunsWithGaps(ctx, tx) })
	}
	return published && err == nil, err
}

func publishLocked(ctx context.Context, db *store.Store, tx pgx.Tx, b tables.Batch) (err error) {
	if b.Exact && b.Positions != b.Expected {
		return tables.MiscountError(fmt.Sprintf("its shards hold %d positions, and there are %d", b.Positions, b.Expected))
	}
	if b.IsSurvey {
		return publishSurvey(ctx, db.Rulesets, tx, b)
	}
	var added int64
	isChild := b.Positions >= leastChild
	if isChild {
		added, err = b.MakeChild(ctx, db.Pool, tx)
	} else {
		added, err = b.Merge(ctx, tx)
	}
	if err != nil {
		return err
	}
	// Both ways have taken the publishing lock, so this stays true until the commit: see writtenIn.
	if complete, err := b.AllBelowAreComplete(ctx, tx); err != nil || !complete {
		return cmp.Or(err, errGap)
	}
	if err := b.Finish(ctx, tx, added); err != nil {
		return err
	}
	if err := deleteJobs(ctx, tx, b); err != nil || !isChild {
		return err
	}
	return b.Staging().Attach(ctx, tx)
}
