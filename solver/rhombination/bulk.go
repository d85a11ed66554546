package rhombination

import (
	"sync"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A bulk solves one board of each set of turns, and turns its options to get the others.
// It gathers boards into a chunk, so as to take the lock once for many and only for look-ups.
type bulk struct {
	solver *solver.Solver
	lock   sync.Locker
	sink   solver.Sink

	chunk []orbit
	text  []byte
}

const chunkSize = 128

type orbit struct {
	shape  shape
	boards int
	split  splitOptions
	drafts [players]form.Draft
}

// forms returns how many forms the boards have between them. A half-turn keeps the form.
func (o *orbit) forms() int {
	if o.boards%players == 0 {
		return players
	}
	return 1
}

func (ruleset) SolveShard(s *solver.Solver, lock sync.Locker, size int, shard solver.Shard, sink solver.Sink) bool {
	if size > maxKeyed {
		return false
	}
	b := bulk{solver: s, lock: lock, sink: sink, chunk: make([]orbit, 0, chunkSize)}
	wanted := true
	orbits(size, shard, func(board *shape, boards int) bool {
		b.add(board, boards)
		if len(b.chunk) == chunkSize {
			wanted = b.flush()
		}
		return wanted
	})
	if wanted {
		b.flush()
	}
	return true
}

// add puts an orbit in the chunk, and reuses the memory of the one that had its place.
func (b *bulk) add(board *shape, boards int) {
	b.chunk = b.chunk[:len(b.chunk)+1]
	o := &b.chunk[len(b.chunk)-1]
	o.shape, o.boards = *board, boards
	o.split = board.options(board.all(), o.split)
}

func (b *bulk) flush() bool {
	b.sketch()
	chunk := b.chunk
	b.chunk = b.chunk[:0]
	for i := range chunk {
		if !b.emit(&chunk[i]) {
			return false
		}
	}
	return true
}

func (b *bulk) sketch() {
	b.lock.Lock()
	defer b.lock.Unlock()
	build := newBuilder(b.solver)
	var turned shape
	build.solved = func(p piece, g form.Form) {
		b.sink.Smaller(g)
		for sixths, from := 1, build.shape; sixths < 6; sixths, from = sixths+1, &turned {
			turned.setTurned(from, p.cells)
			p, g = turned.firstPiece(turned.all()), build.forms.Turn(g)
			build.keyed.Put(p.key, uint32(g))
			b.sink.Smaller(g)
		}
	}
	var options [players][]form.Form
	for i := range b.chunk {
		build.prefetch(b.chunk[i].split)
	}
	for i := range b.chunk {
		o := &b.chunk[i]
		build.shape = &o.shape
		options = build.options(o.split, options)
		for sixths := range o.forms() {
			if sixths > 0 {
				options = [players][]form.Form{options[2], options[0], options[1]}
				for _, side := range options {
					for j, g := range side {
						side[j] = build.forms.Turn(g)
					}
				}
			}
			build.forms.Sketch(&o.drafts[sixths], options[:])
			for _, side := range options {
				b.sink.Options(side)
			}
		}
	}
}

func (b *bulk) emit(o *orbit) bool {
	cells := o.shape.cells[:o.shape.size]
	for sixths := range o.forms() {
		b.text = appendSpelling(b.text[:0], cells)
		length := len(b.text)
		b.text = appendHalfTurn(b.text, b.text)
		spellings := [2][]byte{b.text[:length], b.text[length:]}
		if !b.sink.Positions(&o.drafts[sixths], spellings[:o.boards/o.forms()]) {
			return false
		}
		turnCells(cells)
	}
	return true
}

var halfTurned = [256]byte{'<': '>', '>': '<', '.': '.', '/': '/'}

func appendHalfTurn(text, spelling []byte) []byte {
	for i := len(spelling) - 1; i >= 0; i-- {
		text = append(text, halfTurned[spelling[i]])
	}
	return text
}
