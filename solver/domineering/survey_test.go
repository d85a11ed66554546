package domineering

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
)

// No square board is too large for a bitboard until 17 cells, which is past what a test can survey.
func TestSurveyCountsEachImageOfALargeSquareBoardOnce(t *testing.T) {
	for _, text := range []string{
		"........." + strings.Repeat("/.########", 8), // its own transpose
		"........." + strings.Repeat("/#.#######", 8),
		"........." + strings.Repeat("/####.####", 8), // its own mirror image
	} {
		s := newSolver()
		upright, transposed := grid(text).reflections(), grid(text).transposed().reflections()
		want := map[string]string{}
		for _, image := range slices.Concat(upright[:], transposed[:]) {
			want[string(image)] = solve(t, s, string(image)).Value
		}

		got := map[string]string{}
		tallyOf := func(result solver.Result) *solver.Tally {
			return &solver.Tally{Keep: func(spelling string) { got[spelling] += result.Value }}
		}
		v := surveyor{valuer: valuerOf(s), tallyOf: tallyOf, tallies: map[conway.Value]*solver.Tally{}}
		for image := range want {
			board := parse(t, s, image)
			if !isRepresentative(board) {
				continue
			}
			if err := s.Budget().Run(t.Context(), func() { v.addImages(board) }); err != nil {
				t.Fatal(err)
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("the images of %s are tallied as\n%v, want\n%v", text, got, want)
		}
	}
}
