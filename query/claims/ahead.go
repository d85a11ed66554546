package claims

import (
	"context"
	"sync"
	"time"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
)

// A lookAhead searches later claims on a second core, while a check is held up by an earlier one. In a large
// database that is a query, for which only the server works.
//
// It holds no lock and records nothing. When a claim's turn comes, its search counts only if what it
// read still has the same fingerprint.
type lookAhead struct {
	db     *store.Store
	force  bool
	claims []Claim
	taken  []sync.Once // by the look-ahead or by the claim's turn, whichever is first
	found  []*Search
}

// lookAheadAfter is longer than a check takes when nothing has changed, which looking ahead would only slow.
const lookAheadAfter = 2 * time.Second

// leastPool has room for the lock's transaction, and for two searches of two connections each.
const leastPool = 5

func newLookAhead(db *store.Store, claims []Claim, force bool) *lookAhead {
	return &lookAhead{db: db, force: force, claims: claims, taken: make([]sync.Once, len(claims)), found: make([]*Search, len(claims))}
}

// startAfter starts it once a check has taken so long. The function that it returns ends it.
func (a *lookAhead) startAfter(ctx context.Context, delay time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	if a.db.Pool.Config().MaxConns >= leastPool {
		running.Go(func() {
			select {
			case <-time.After(delay):
				a.searchAll(ctx)
			case <-ctx.Done():
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func (a *lookAhead) searchAll(ctx context.Context) {
	for i, claim := range a.claims {
		if claim.Search != nil && ctx.Err() == nil {
			a.taken[i].Do(func() { a.found[i] = a.search(ctx, claim) })
		}
	}
}

// search returns nil if there is nothing to record. A failure is left for the claim's turn to meet again.
func (a *lookAhead) search(ctx context.Context, claim Claim) *Search {
	last, err := tables.LastFingerprint(ctx, a.db.Pool, claim.row())
	if err != nil {
		return nil
	}
	if a.force {
		last = ""
	}
	s, err := search(ctx, a.db, claim, last)
	if err != nil || s.unchanged {
		return nil
	}
	s.Solver = nil // its tables are large
	return s
}

// take returns the search of a claim, or nil. It waits for one that is under way.
func (a *lookAhead) take(i int) *Search {
	a.taken[i].Do(func() {})
	return a.found[i]
}
