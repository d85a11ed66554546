package rhombination_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/rhombination"
)

// randomPicture fills some of a box, so that it may have holes and several pieces.
func randomPicture(random *rand.Rand, maxTriangles int) []string {
	for {
		rows := make([]string, 2+random.IntN(5))
		columns, parity := 1+random.IntN(4), random.IntN(2)
		for r := range rows {
			for c := range columns {
				if random.IntN(5) == 0 {
					rows[r] += "."
				} else {
					rows[r] += string("<>"[(r+c+parity)%2])
				}
			}
		}
		if n := len(rows)*columns - strings.Count(strings.Join(rows, ""), "."); n <= maxTriangles {
			return rows
		}
	}
}

func eachRandomBoard(t *testing.T, boards, maxTriangles int, check func(s *solver.Solver, rows []string, p solver.Position, r solver.Result)) {
	t.Helper()
	s, random := newSolver(t), rand.New(rand.NewPCG(2017, uint64(maxTriangles)))
	for range boards {
		rows := randomPicture(random, maxTriangles)
		p, result := solve(t, s, strings.Join(rows, "/"))
		check(s, rows, p, result)
	}
}

func TestAgreesWithNaiveSolver(t *testing.T) {
	plain := naive.NewTable(3)
	eachRandomBoard(t, 300, 14, func(s *solver.Solver, rows []string, p solver.Position, r solver.Result) {
		g, err := plain.Read("rhombination", strings.Join(rows, "/"))
		if err != nil {
			t.Fatal(err)
		}
		if g.ID != r.ID || int64(g.Birthday) != r.Birthday || plain.Outcome(g, "podium") != r.Outcome {
			t.Fatalf("%s: got %+v, want %x born on day %d in %s", p, r, g.ID, g.Birthday, plain.Outcome(g, "podium"))
		}
		if naive.Walk(plain, p) != g {
			t.Fatalf("%s: its options do not make its tree", p)
		}
	})
}

// Pieces past 21 triangles have no key, and those past 64 no bitboard.
func TestLargePieces(t *testing.T) {
	strip := strings.Repeat("</>/", 12)
	p, r := solve(t, newSolver(t), strip)
	if g := naive.Walk(naive.NewTable(3), p); g.ID != r.ID || r.Birthday != 12 {
		t.Errorf("got %+v, want the id %x", r, g.ID)
	}
}

func TestSearchAgreesWithForms(t *testing.T) {
	eachRandomBoard(t, 300, 22, func(s *solver.Solver, _ []string, p solver.Position, r solver.Result) {
		searched, err := s.Solve(t.Context(), p, solver.Request{OutcomeOnly: true})
		if err != nil || searched.Outcome != r.Outcome || searched.HasForm {
			t.Fatalf("%s: the search gives %+v, and the form %s (%v)", p, searched, r.Outcome, err)
		}
	})
}

func TestRuleForTurns(t *testing.T) {
	next := strings.NewReplacer("L", "C", "C", "R", "R", "L")
	eachRandomBoard(t, 300, 16, func(s *solver.Solver, _ []string, p solver.Position, r solver.Result) {
		turn := func(p solver.Position, degrees int) solver.Position {
			turned, err := rhombination.Turn(p, degrees)
			if err != nil {
				t.Fatal(err)
			}
			return turned
		}
		_, turned := solve(t, s, turn(p, 60).String())
		if want := next.Replace(r.Outcome[2:] + r.Outcome[:2]); turned.Outcome != want || turned.Form != s.Forms().Turn(r.Form) {
			t.Fatalf("%s is in %s, and turned in %s rather than %s", p, r.Outcome, turned.Outcome, want)
		}
		if _, half := solve(t, s, turn(p, 180).String()); half.ID != r.ID {
			t.Fatalf("a half-turn changes the form of %s", p)
		}
		if back := turn(turn(p, 120), -480); back.String() != p.String() {
			t.Fatalf("%s turned back is %s", p, back)
		}
	})
}

func TestReflectionSwapsTheOtherTwo(t *testing.T) {
	moves := func(p solver.Position, player int) int { return len(slices.Collect(p.Options(player % 3))) }
	eachRandomBoard(t, 100, 16, func(_ *solver.Solver, _ []string, p solver.Position, _ solver.Result) {
		for player := range 3 {
			q, err := rhombination.Reflect(p, player)
			if err != nil {
				t.Fatal(err)
			}
			if moves(q, player) != moves(p, player) || moves(q, player+1) != moves(p, player+2) {
				t.Fatalf("%s reflected for player %d is %s", p, player, q)
			}
			if back, _ := rhombination.Reflect(q, player); back.String() != p.String() {
				t.Fatalf("%s reflected twice is %s", p, back)
			}
		}
	})
}

// maximumMatching uses augmenting paths, as the solver does not.
func maximumMatching(rows []string) int {
	type place struct{ row, column int }
	partner := map[place]place{}
	var augment func(left place, seen map[place]bool) bool
	augment = func(left place, seen map[place]bool) bool {
		for _, p := range []place{{left.row - 1, left.column}, {left.row, left.column + 1}, {left.row + 1, left.column}} {
			if p.row < 0 || p.row >= len(rows) || p.column >= len(rows[0]) || rows[p.row][p.column] != '>' || seen[p] {
				continue
			}
			seen[p] = true
			if other, taken := partner[p]; !taken || augment(other, seen) {
				partner[p] = left
				return true
			}
		}
		return false
	}
	for r, row := range rows {
		for c := range row {
			if row[c] == '<' {
				augment(place{r, c}, map[place]bool{})
			}
		}
	}
	return len(partner)
}

func TestBirthdayIsMaximumMatching(t *testing.T) {
	eachRandomBoard(t, 500, 18, func(_ *solver.Solver, rows []string, p solver.Position, r solver.Result) {
		if want := maximumMatching(rows); r.Birthday != int64(want) {
			t.Fatalf("%s is born on day %d, but %d rhombi fit", p, r.Birthday, want)
		}
	})
}

func TestPrintedTextReadsBack(t *testing.T) {
	eachRandomBoard(t, 150, 17, func(s *solver.Solver, _ []string, p solver.Position, r solver.Result) {
		if again, _ := solve(t, s, p.String()); again.String() != p.String() {
			t.Fatalf("%s reads back as %s", p, again)
		}
		for _, text := range []string{p.String(), s.Forms().Text(r.Form), s.Forms().Short(r.Form)} {
			if _, again := solve(t, newSolver(t), text); again.ID != r.ID {
				t.Fatalf("%.100s does not read back as the form of %s", text, p)
			}
		}
	})
}

// No whole size this large can be solved twice, so this takes the first boards of some shards.
func TestSurveyOfLargeBoardsAgreesWithThePlainSearch(t *testing.T) {
	const shards = 100
	s, random := newSolver(t), rand.New(rand.NewPCG(21, 0))
	for size := 15; size <= 25; size++ {
		outcomes := map[string]string{}
		for _, index := range random.Perm(shards)[:4] {
			ctx, stop := context.WithCancel(t.Context())
			enough := len(outcomes) + 60
			tallyOf := func(r solver.Result) *solver.Tally {
				return &solver.Tally{Keep: func(spelling string) {
					if outcomes[spelling] != "" {
						t.Errorf("%s is surveyed twice", spelling)
					}
					outcomes[spelling] = r.Outcome
					if len(outcomes) >= enough {
						stop()
					}
				}}
			}
			err := s.Ruleset().(solver.Surveyor).Survey(ctx, s, size, solver.Shard{Index: index, Count: shards}, tallyOf)
			stop()
			if !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
		}
		for spelling, outcome := range outcomes {
			p, err := s.Parse(t.Context(), spelling)
			if err != nil {
				t.Fatal(err)
			}
			want, err := s.Solve(t.Context(), p, solver.Request{OutcomeOnly: true})
			if err != nil || outcome != want.Outcome || p.String() != spelling || p.Size() != size {
				t.Fatalf("%s of size %d is surveyed as %s, but is %s in %s (%v)", spelling, size, outcome, p, want.Outcome, err)
			}
			turned, err := rhombination.Turn(p, 60)
			if err != nil || outcomes[turned.String()] == "" {
				t.Fatalf("%s is surveyed without its turn (%v)", p, err)
			}
		}
	}
}
