package verify

import (
	"context"
	"fmt"
	"hash/maphash"
	"runtime"
	"sync/atomic"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// mostNamed is how many missing positions of one group are named. The rest are counted.
const mostNamed = 1_000

// leastShard is the number of positions for which it pays to start another enumeration.
const leastShard = 10_000

// A listing sets a group's stored positions against those that its enumeration lists.
type listing struct {
	*audit
	ruleset         solver.Ruleset
	group           tables.GroupCount
	stored          hashTable // of the spellings that a pass takes
	listed, missing atomic.Int64
}

// checkListing faults the positions that a group has twice and, if it can be listed, those that it lacks.
func (a *audit) checkListing(ctx context.Context, r *storedRuleset, g tables.GroupCount, canList bool) error {
	passes := passesOver(g.Stored, a.bounds.hashes)
	l := listing{audit: a, ruleset: r.Ruleset, group: g, stored: newHashTable(g.Stored, len(passes))}
	hasRepeats := false
	for _, p := range passes {
		clear(l.stored)
		err := a.snapshot.Spellings(ctx, g.RulesetGroup, func(spelling string) {
			hash := maphash.String(hashSeed, spelling)
			if p.takes(hash) {
				isNew := l.stored.add(hash, 0)
				hasRepeats = hasRepeats || !isNew
			}
		})
		if err == nil && canList {
			err = l.findMissing(ctx, p)
		}
		if err != nil {
			return err
		}
	}
	if canList {
		l.checkTotals()
	}
	if !hasRepeats {
		return nil
	}
	return a.snapshot.RepeatedPositions(ctx, g.RulesetGroup, func(repeated []tables.Copies) error {
		a.faultRepeats(g.Ruleset, repeated)
		return nil
	})
}

func (l *listing) findMissing(ctx context.Context, p pass) error {
	shards := min(runtime.GOMAXPROCS(0), int(l.group.Stored/leastShard)+1)
	return inParallel(ctx, shards, shards, func(ctx context.Context, _, index int) error {
		var listed int64
		for position, err := range solver.New(l.ruleset, l.Limits).Enumerate(ctx, l.group.Group, solver.Shard{Index: index, Count: shards}) {
			if err != nil {
				return listingError(l.group, err)
			}
			spelling := position.String()
			hash := maphash.String(hashSeed, spelling)
			if !p.takes(hash) {
				continue
			}
			listed++
			_, stored := l.stored.find(hash)
			if stored {
				continue
			}
			missing := l.missing.Add(1)
			if missing <= mostNamed {
				l.faultMissing(l.group, spelling)
			}
		}
		l.listed.Add(listed)
		return nil
	})
}

func (l *listing) checkTotals() {
	row, listed, missing := l.groupRow(l.group), l.listed.Load(), l.missing.Load()
	if missing > mostNamed {
		row.fault("%d more of its positions are missing", missing-mostNamed)
	}
	if listed != *l.group.Listed {
		row.fault("it is marked complete with %d positions, but the enumeration lists %d", *l.group.Listed, listed)
	}
}

func listingError(g tables.GroupCount, err error) error {
	return fmt.Errorf("listing %s of %s: %w", groupName(g.Group), g.Ruleset, err)
}

func (a *audit) faultMissing(g tables.GroupCount, position string) {
	checkedRow{a, "positions", g.Ruleset, position}.fault("it is missing, though coverage says that %s is complete", groupName(g.Group))
}

func (a *audit) faultRepeats(ruleset string, positions []tables.Copies) {
	for _, c := range positions {
		if c.Rows > 1 {
			checkedRow{a, "positions", ruleset, c.Position}.fault("it is stored %d times", c.Rows)
		}
	}
}
