package monotonic

import (
	"math/bits"

	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A table is a transposition table that grows up to a fixed size, and then forgets the results that
// were cheapest to find. It keeps whole keys, so it never mistakes one position for another.
type table struct {
	buckets []bucket // the length is a power of two
	used    int
	touched uint64 // keeps touch from being optimised away
}

// A bucket fills a cache line. The top bits of each second word hold the result and its cost.
type bucket [4]packed

const (
	mostBuckets = 1 << 23 // 512 MiB

	wonBit    = 1 << 58
	costShift = 59
	keyMask   = wonBit - 1
)

func (t *table) bucket(p packed) *bucket {
	return &t.buckets[memo.Mix(memo.Mix(p.first)^p.second)>>32&uint64(len(t.buckets)-1)]
}

func (t *table) get(p packed) (won, known bool) {
	if t.used == 0 {
		return false, false
	}
	b := t.bucket(p)
	for i := range b {
		if b[i].first == p.first && b[i].second&keyMask == p.second {
			return b[i].second&wonBit != 0, true
		}
	}
	return false, false
}

// touch loads the options' buckets side by side, where get would wait for each in turn.
func (t *table) touch(options []option) {
	if t.used == 0 {
		return
	}
	for i := range options {
		t.touched += t.bucket(options[i].packed)[0].first
	}
}

// put records a result that took so many positions to find.
func (t *table) put(p packed, won bool, positions uint64) {
	if t.used >= len(t.buckets) && len(t.buckets) < mostBuckets {
		t.grow()
	}
	b := t.bucket(p)
	p.second |= uint64(min(bits.Len64(positions), 31)) << costShift
	if won {
		p.second |= wonBit
	}
	t.place(b, p)
}

func (t *table) place(b *bucket, entry packed) {
	cheapest := &b[0]
	for i := range b {
		if b[i].second>>costShift < cheapest.second>>costShift {
			cheapest = &b[i]
		}
	}
	if cheapest.first == 0 {
		t.used++
	}
	*cheapest = entry
}

func (t *table) grow() {
	old := t.buckets
	t.buckets, t.used = make([]bucket, min(max(1<<9, 4*len(old)), mostBuckets)), 0
	for i := range old {
		for _, entry := range old[i] {
			if entry.first != 0 {
				t.place(t.bucket(packed{entry.first, entry.second & keyMask}), entry)
			}
		}
	}
}
