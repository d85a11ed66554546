package domineering

import (
	"context"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
)

// Survey solves one board of each eight images: a reflection keeps the value, and a transposition
// negates it. It remembers only the smaller pieces.
func (r ruleset) Survey(ctx context.Context, s *solver.Solver, size int, shard solver.Shard, tallyOf func(solver.Result) *solver.Tally) error {
	v := surveyor{valuer: valuerOf(s), tallyOf: tallyOf, tallies: map[conway.Value]*solver.Tally{}}
	for board := range r.Connected(size, shard) {
		if !isRepresentative(board) {
			continue
		}
		if err := s.Budget().Run(ctx, func() { v.addImages(board) }); err != nil {
			return err
		}
	}
	return nil
}

func isRepresentative(board solver.Position) bool {
	if small, ok := board.(smallPiece); ok {
		image, _ := bitboard(small).representative()
		return image == bitboard(small)
	}
	large := grid(board.(largePiece))
	image, _ := large.representative()
	return image == large
}

type surveyor struct {
	*valuer
	tallyOf func(solver.Result) *solver.Tally
	tallies map[conway.Value]*solver.Tally
}

func (v *surveyor) tally(g conway.Value) *solver.Tally {
	t := v.tallies[g]
	if t == nil {
		birthday, _ := v.values.Birthday(g) // it is at most the size
		t = v.tallyOf(solver.Result{
			Convention: solver.Normal, Outcome: v.values.Outcome(g), Birthday: birthday, Value: v.values.Text(g), HasForm: true, Conway: g,
		})
		v.tallies[g] = t
	}
	return t
}

// addImages counts all the boards that a representative stands for.
func (v *surveyor) addImages(board solver.Position) {
	if small, ok := board.(smallPiece); ok {
		v.addSmallImages(bitboard(small))
	} else {
		v.addLargeImages(grid(board.(largePiece)))
	}
}

func (v *surveyor) addSmallImages(b bitboard) {
	g := v.solveSmall(b)
	height, width := b.extent()
	upright, transposed := b.reflections(height, width), b.transposed().reflections(width, height)
	addBitboards(v.tally(g), upright)
	if !slices.Contains(transposed[:], b) {
		addBitboards(v.tally(v.values.Neg(g)), transposed)
	}
}

func addBitboards(t *solver.Tally, images [4]bitboard) {
	var room [maxSpelling]byte
	for i, image := range images {
		if !slices.Contains(images[:i], image) {
			t.Add(image.spell(room[:0]))
		}
	}
}

func (v *surveyor) addLargeImages(board grid) {
	g := v.solveLarge(board)
	addGrids(v.tally(g), board.reflections())
	height, width := board.extent()
	if height != width { // a square grid does not stand for its transpose
		addGrids(v.tally(v.values.Neg(g)), board.transposed().reflections())
	}
}

func addGrids(t *solver.Tally, images [4]grid) {
	for i, image := range images {
		if !slices.Contains(images[:i], image) {
			t.Add([]byte(image))
		}
	}
}
