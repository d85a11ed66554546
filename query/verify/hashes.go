package verify

import (
	"hash/maphash"
	"math"
	"math/bits"
	"sync/atomic"
)

// hashSeed is drawn afresh by each process, so no damage can go on sharing a hash with a sound row.
var hashSeed = maphash.MakeSeed()

// A pass takes the hashes of one residue class, so that memory need not hold them all.
type pass struct{ residue, modulus uint64 }

// passesOver returns enough passes that each takes at most about so many of the hashes.
func passesOver(hashes, most int64) []pass {
	passes := make([]pass, hashes/most+1)
	for i := range passes {
		passes[i] = pass{uint64(i), uint64(len(passes))}
	}
	return passes
}

func (p pass) takes(hash uint64) bool { return p.modulus == 1 || hash%p.modulus == p.residue }

func (p pass) isFirst() bool { return p.residue == 0 }

func (p pass) isLast() bool { return p.residue == p.modulus-1 }

// A hashTable maps 64-bit hashes to 16-bit values, in under 11 bytes each. A Go map would take three times
// as much, and could not be filled by several goroutines.
//
// A hash's high bits choose where its search begins. A slot is 0, or has the low 48 bits and then the value.
type hashTable []atomic.Uint64

const valueBits = 16

// newHashTable has room for one of so many passes over the hashes.
func newHashTable(hashes int64, passes int) hashTable {
	const spare = 1024 // for a small pass that takes more than its share
	return make(hashTable, hashes/int64(passes)*4/3+spare)
}

// locate returns the first slot to try, and the content that the hash would have with the value 0.
func (t hashTable) locate(hash uint64) (slot, key uint64) {
	slot, _ = bits.Mul64(hash, uint64(len(t)))
	return slot, max(hash<<valueBits, 1<<valueBits)
}

func (t hashTable) after(slot uint64) uint64 {
	if slot+1 == uint64(len(t)) {
		return 0
	}
	return slot + 1
}

// add reports whether the hash is new. If it is not, it keeps its value.
func (t hashTable) add(hash uint64, value uint16) bool {
	slot, key := t.locate(hash)
	for {
		content := t[slot].Load()
		switch {
		case content&^math.MaxUint16 == key:
			return false
		case content != 0:
			slot = t.after(slot)
		case t[slot].CompareAndSwap(0, key|uint64(value)):
			return true
		}
	}
}

func (t hashTable) find(hash uint64) (value uint16, found bool) {
	slot, key := t.locate(hash)
	for {
		content := t[slot].Load()
		if content == 0 || content&^math.MaxUint16 == key {
			return uint16(content), content != 0
		}
		slot = t.after(slot)
	}
}
