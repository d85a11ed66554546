package main

// A solver remembers the forms of connected boards.
type solver struct {
	*table
	pieces map[key]form
}

func newSolver() *solver { return &solver{newTable(), map[key]form{}} }

// solve returns the form of a board. Every piece that a move leaves must be remembered already.
func (s *solver) solve(b *board) form {
	var room [players][maxSize]form
	options := optionsIn(&room)
	for i, strip := range b.strips[:b.used] {
		for lefts := strip & evenBits; lefts != 0; lefts &= lefts - 1 {
			t := triangle{i, lefts & -lefts}
			for player, partner := range t.neighbours() {
				if b.has(partner) {
					options[player] = append(options[player], s.afterMove(*b, t, partner))
				}
			}
		}
	}
	return s.intern(options)
}

// afterMove returns the sum of the pieces that are left when two triangles are covered.
func (s *solver) afterMove(b board, t, partner triangle) form {
	b.flip(t)
	b.flip(partner)
	total := zero
	for i := range b.used {
		for b.strips[i] != 0 {
			piece := b.takePiece(i)
			total = s.sum(total, s.pieces[piece.key()])
		}
	}
	return total
}
