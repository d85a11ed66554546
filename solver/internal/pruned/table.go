package pruned

import (
	"math/bits"

	"github.com/cgtdb/cgtdb/solver/internal/memo"
)

// A Key identifies a position.
type Key [2]uint64

// A table is a transposition table. It doubles as it fills, up to a fixed size; after that a new
// result evicts the one in its bucket that took the least work.
type table struct {
	buckets []bucket // a power of two
	most    int
	stored  int // since it last grew
}

// maxBuckets comes to 1 GiB.
const maxBuckets = 1 << 24

// A bucket is one cache line.
type bucket struct {
	keys  [3]Key
	notes [3]note
}

type note struct {
	question uint8 // what was asked of the position; 0 in a free slot
	answer   uint8
	work     uint8 // the logarithm of the positions visited
	_        uint8
}

func (t *table) bucket(key Key, question uint8) *bucket {
	hash := memo.Mix(memo.Mix(key[0]) + key[1] + uint64(question)<<56)
	return &t.buckets[hash>>32&uint64(len(t.buckets)-1)]
}

func (t *table) get(key Key, question uint8) (answer uint8, ok bool) {
	b := t.bucket(key, question)
	for i := range b.keys {
		if b.keys[i] == key && b.notes[i].question == question {
			return b.notes[i].answer, true
		}
	}
	return 0, false
}

func (t *table) put(key Key, question, answer uint8, visited int64) {
	if t.stored++; t.stored > len(t.buckets) && len(t.buckets) < t.most {
		t.grow()
	}
	t.place(key, note{question: question, answer: answer, work: uint8(bits.Len64(uint64(visited)))})
}

func (t *table) place(key Key, n note) {
	b, cheapest := t.bucket(key, n.question), 0
	for i := range b.notes {
		if b.notes[i].work < b.notes[cheapest].work {
			cheapest = i
		}
	}
	b.keys[cheapest], b.notes[cheapest] = key, n
}

func (t *table) grow() {
	old := t.buckets
	t.buckets, t.stored = make([]bucket, 2*len(old)), 0
	for i := range old {
		for slot, n := range old[i].notes {
			if n.question != 0 {
				t.place(old[i].keys[slot], n)
			}
		}
	}
}
