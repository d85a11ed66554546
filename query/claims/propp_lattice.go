package claims

import (
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
)

// A latticePoint is Propp's value of a game. Its least entry is 0.
type latticePoint [3]int

func pointAt(x, y, z int) latticePoint {
	least := min(x, y, z)
	return latticePoint{x - least, y - least, z - least}
}

func (v latticePoint) String() string { return fmt.Sprintf("%d,%d,%d", v[0], v[1], v[2]) }

func (v latticePoint) simplicity() int { return 3*max(v[0], v[1], v[2]) - v[0] - v[1] - v[2] }

func pointOf(forms *form.Table, g form.Form) (v latticePoint, exists bool) {
	_, err := fmt.Sscanf(forms.Lattice(g), "%d,%d,%d", &v[0], &v[1], &v[2])
	return v, err == nil
}

func valueIsLogarithms(s *Search) {
	s.convention = solver.Lattice
	s.sweep(16, 1, func(p solver.Position) {
		b := parseSides(p.String())
		want := pointAt(roundUp(b[0]), roundUp(b[1]), roundUp(b[2]))
		s.expect(p.String(), s.byForm(p, solver.Lattice), want.String(), "g has the value %s, not %s")
	})
}

func valuesAdd(s *Search) {
	s.convention = solver.Lattice
	s.sweep(14, 2, func(p solver.Position) {
		parts := p.Parts()
		if len(parts) < 2 {
			return
		}
		g, gExists := pointOf(s.Forms(), s.Form(parts[0]))
		x, xExists := pointOf(s.Forms(), s.Form(parts[1]))
		got, want := s.byForm(p, solver.Lattice), pointAt(g[0]+x[0], g[1]+x[1], g[2]+x[2])
		if gExists && xExists && got != want.String() {
			s.Refute(parts[0].String(), parts[1].String(), "g has the value %s and x has %s, but g+x has %s, not %s", g, x, got, want)
		}
	})
}

func oneSimplestPoint(s *Search) {
	s.convention = solver.Lattice
	forms := s.Forms()
	check := func(g form.Form) {
		simplest := simplestPoints(forms, g)
		if len(simplest) > 1 {
			s.Refute(forms.Short(g), "", "the points %v are equally simple", simplest)
		}
	}
	games := smallGames(forms)
	for _, g := range games {
		check(g)
	}
	s.Covered("the %d games whose options are 0 or one free move", len(games))
	s.sweep(14, 3, func(p solver.Position) { check(s.Form(p)) })
}

// simplestPoints tries every point as simple as the solver's value. No entry exceeds a point's simplicity.
func simplestPoints(forms *form.Table, g form.Form) (simplest []latticePoint) {
	value, exists := pointOf(forms, g)
	if !exists {
		return nil
	}
	var options [3][]latticePoint
	for p := range options {
		for _, option := range forms.Options(g, p) {
			o, _ := pointOf(forms, option)
			options[p] = append(options[p], o)
		}
	}
	fits := func(v latticePoint) bool {
		for p, list := range options {
			q, r := (p+1)%3, (p+2)%3
			if slices.ContainsFunc(list, func(o latticePoint) bool { return v[p]-o[p] <= max(v[q]-o[q], v[r]-o[r]) }) {
				return false
			}
		}
		return true
	}
	reach := value.simplicity()
	for y := -reach; y <= reach; y++ {
		for z := -reach; z <= reach; z++ {
			v := pointAt(0, y, z)
			if v.simplicity() <= reach && fits(v) {
				simplest = append(simplest, v)
			}
		}
	}
	return simplest
}
