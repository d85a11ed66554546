package domineering

import (
	"math/bits"

	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A table remembers who wins positions of a search. It keeps whole keys, so it can forget a result
// but never mistakes one. It grows with the search up to a fixed size. The zero table is empty.
type table struct {
	buckets []bucket
	puts    int
}

// A bucket fills one cache line. A new entry replaces the one that was the least work to find.
type bucket [4]entry

// An entry is a key, with a result in the byte above its planeBits. The zero entry is unused.
type entry plane

const (
	minBuckets = 1 << 8
	maxBuckets = 1 << 22 // 256 MiB

	playerShift = planeBits - 64
	wonBit      = 1 << (playerShift + 1) // the bits below it identify the entry
	workShift   = playerShift + 2        // the logarithm of the positions visited, from 1
)

func newEntry(key plane, player int) entry {
	return entry{key.low, key.high | uint64(player)<<playerShift}
}

func (e entry) identity() entry { return entry{e.low, e.high & (wonBit - 1)} }

func (t *table) bucket(identity entry) *bucket {
	return &t.buckets[memo.Mix(identity.low^memo.Mix(identity.high))>>32&uint64(len(t.buckets)-1)]
}

func (t *table) get(key plane, player int) (won, ok bool) {
	if t.buckets == nil {
		return false, false
	}
	identity := newEntry(key, player)
	for _, e := range t.bucket(identity) {
		if e.identity() == identity && e != (entry{}) {
			return e.high&wonBit != 0, true
		}
	}
	return false, false
}

func (t *table) put(key plane, player int, won bool, visited uint64) {
	if t.puts++; t.puts > 2*len(t.buckets) && len(t.buckets) < maxBuckets {
		t.grow()
	}
	e := newEntry(key, player)
	e.high |= uint64(min(bits.Len64(visited+1), 63)) << workShift
	if won {
		e.high |= wonBit
	}
	t.store(e)
}

func (t *table) store(e entry) {
	b := t.bucket(e.identity())
	least := &b[0]
	for i := range b {
		if b[i].high>>workShift < least.high>>workShift {
			least = &b[i]
		}
	}
	*least = e
}

func (t *table) grow() {
	old := t.buckets
	t.buckets = make([]bucket, max(minBuckets, 4*len(old)))
	for i := range old {
		for _, e := range old[i] {
			if e != (entry{}) {
				t.store(e)
			}
		}
	}
}
