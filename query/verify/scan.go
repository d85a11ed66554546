package verify

import (
	"context"
	"fmt"
	"hash/maphash"
	"math"
	"math/big"
	"slices"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
)

// A formScan reads every form, and picks out those that may be wrong. It looks their options up in memory, which is
// many times faster than a join. It reports nothing by itself: the forms that it picks out are checked against the rows.
type formScan struct {
	*audit
	ranges []tables.PageRange
	marks  []formMarks // for each range

	pass      pass
	birthdays hashTable // of the ids that the pass takes
	bar       *progress.Bar
}

// formMarks are what the passes so far have shown. Each has a bit for each form of a range.
type formMarks struct {
	hasOldestOption big.Int // one that was born the day before
	isPickedOut     big.Int
}

// unknownDay stands for a birthday that the table cannot hold.
const unknownDay = math.MaxUint16

func hashOf(id naive.ID) uint64 { return maphash.Comparable(hashSeed, id) }

// scanForms rehashes every form and looks up every option.
func (a *audit) scanForms(ctx context.Context) error {
	bar := a.start("counting forms", "forms", 0)
	forms, err := a.snapshot.CountForms(ctx)
	bar.Done()
	if err != nil {
		return err
	}
	a.summary.Forms.Stored = forms
	ranges, err := a.snapshot.PageRanges(ctx, a.bounds.rangePages)
	if err != nil {
		return err
	}
	passes := passesOver(forms, a.bounds.hashes)
	s := formScan{audit: a, ranges: ranges, marks: make([]formMarks, len(ranges)), birthdays: newHashTable(forms, len(passes))}
	for _, p := range passes {
		s.pass = p
		clear(s.birthdays)
		if err := s.eachRange(ctx, "listing forms", s.list); err != nil {
			return err
		}
		if err := s.eachRange(ctx, "rehashing forms", s.check); err != nil {
			return err
		}
	}
	return nil
}

func (s *formScan) eachRange(ctx context.Context, label string, read func(context.Context, tables.Snapshot, int) error) error {
	if s.pass.modulus > 1 {
		label += fmt.Sprintf(", pass %d of %d", s.pass.residue+1, s.pass.modulus)
	}
	s.bar = s.start(label, "forms", s.summary.Forms.Stored)
	defer s.bar.Done()
	return inParallel(ctx, len(s.snapshots), len(s.ranges), func(ctx context.Context, worker, job int) error {
		return read(ctx, s.snapshots[worker], job)
	})
}

func (s *formScan) list(ctx context.Context, snapshot tables.Snapshot, job int) error {
	var repeated []naive.ID
	var forms int64
	err := snapshot.BirthdaysIn(ctx, s.ranges[job], func(id naive.ID, birthday int32) {
		forms++
		hash := hashOf(id)
		if !s.pass.takes(hash) {
			return
		}
		day := min(uint32(birthday), unknownDay) // a negative one too
		isNew := s.birthdays.add(hash, uint16(day))
		if !isNew {
			repeated = append(repeated, id)
		}
	})
	if err != nil {
		return err
	}
	s.bar.Add(forms)
	return s.checkStoredOnce(ctx, snapshot, repeated)
}

func (s *formScan) check(ctx context.Context, snapshot tables.Snapshot, job int) error {
	marks := &s.marks[job]
	var picked []tables.Node
	var sides [][]naive.ID
	at := -1
	err := snapshot.NodesIn(ctx, s.ranges[job], func(n tables.Node) {
		at++
		if marks.isPickedOut.Bit(at) == 1 {
			return
		}
		var malformed error
		if s.pass.isFirst() {
			sides, malformed = sidesOf(n, sides)
		}
		if malformed != nil || !s.fitsItsOptions(n, &marks.hasOldestOption, at) {
			marks.isPickedOut.SetBit(&marks.isPickedOut, at, 1)
			n.Options = slices.Clone(n.Options)
			picked = append(picked, n)
		}
	})
	if err != nil {
		return err
	}
	s.bar.Add(int64(at + 1))
	return s.checkNodes(ctx, snapshot, picked)
}

// fitsItsOptions reports whether those that the pass takes are stored and were born earlier than the form,
// and after the last pass whether one was born the day before.
func (s *formScan) fitsItsOptions(n tables.Node, hasOldestOption *big.Int, at int) bool {
	if len(n.Options) == 0 {
		return n.Birthday == 0
	}
	oldest := int32(-1)
	for option := range slices.Chunk(n.Options, tables.OptionBytes) {
		hash := hashOf(naive.ID(option[1:]))
		if !s.pass.takes(hash) {
			continue
		}
		day, stored := s.birthdays.find(hash)
		if !stored || day == unknownDay {
			return false
		}
		oldest = max(oldest, int32(day))
	}
	if oldest >= n.Birthday {
		return false
	}
	if oldest >= 0 && oldest == n.Birthday-1 {
		hasOldestOption.SetBit(hasOldestOption, at, 1)
	}
	return !s.pass.isLast() || hasOldestOption.Bit(at) == 1
}
