package nightly

import (
	"cmp"
	"context"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/query/claims"
)

// A claimsResult is what a night's check of the claims found.
type claimsResult struct {
	newlyRefuted []claims.Record // the user's own first
	counts       map[string]int  // by status
	failures     []claims.Failure
	err          error
}

func (n *night) checkClaims(ctx context.Context) claimsResult {
	if err := scripts.Refresh(ctx, n.db.Rulesets, n.db.Pool); err != nil { // the night may be hours old
		return claimsResult{err: err}
	}
	before, err := claims.List(ctx, n.db)
	if err != nil {
		return claimsResult{err: err}
	}
	was := map[string]string{}
	for _, c := range before {
		was[c.Name] = c.Status
	}
	r := claimsResult{counts: map[string]int{}}
	bar := progress.Start(n.Notes, "checking", "claims", 0)
	r.failures, r.err = claims.Check(ctx, n.db, claims.Options{Bar: bar})
	bar.Done()
	// A claim that was refuted before an interruption would not be news on any later night.
	after, err := claims.List(context.WithoutCancel(ctx), n.db)
	r.err = cmp.Or(r.err, err)
	var shipped []claims.Record
	for _, c := range after {
		r.counts[c.Status]++
		switch {
		case c.Status != claims.Refuted || was[c.Name] == claims.Refuted || c.IsKnownFalse():
		case c.Shipped:
			shipped = append(shipped, c)
		default:
			r.newlyRefuted = append(r.newlyRefuted, c)
		}
	}
	r.newlyRefuted = append(r.newlyRefuted, shipped...)
	return r
}
