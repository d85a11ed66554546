package rulesets_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func legalMoves(t *testing.T, s *solver.Solver, p solver.Position, request solver.Request) []solver.LegalMove {
	t.Helper()
	moves, err := s.LegalMoves(t.Context(), p, request)
	if err != nil {
		t.Fatalf("%s under %+v: %v", p, request, err)
	}
	return moves
}

// withSums adds literal games, and some small sums of the samples with themselves and with those.
func withSums(t *testing.T, s *solver.Solver, samples []solver.Position) []solver.Position {
	star, err := s.ParseLiteral("*")
	if err != nil {
		t.Fatal(err)
	}
	games := append(slices.Clone(samples), star, s.Sum(star, star, star))
	if s.Info().Formless {
		return games
	}
	small := slices.DeleteFunc(slices.Clone(samples), func(p solver.Position) bool { return p.Size() > 4 })
	random := rand.New(rand.NewPCG(1, 3))
	for range 6 {
		p, q := small[random.IntN(len(small))], small[random.IntN(len(small))]
		games = append(games, s.Sum(p, p), s.Sum(p, star), s.Sum(p, q, star))
	}
	return games
}

// moveName begins with a letter after any part's number, so no spreadsheet takes it for a time or a formula.
var moveName = regexp.MustCompile(`^([1-9]\d*:)?[a-z]+\d[a-z0-9(),-]*$`)

// checkLegalMoves is a check of TestConformance.
func checkLegalMoves(t *testing.T, s *solver.Solver, samples []solver.Position) {
	conventions := solver.Conventions(s.Ruleset())
	for i, p := range withSums(t, s, samples) {
		var request solver.Request
		if i%2 == 1 && !solver.IsLiteral(p) {
			request.Convention = conventions[i/2%len(conventions)]
		}
		legal := legalMoves(t, s, p, request)
		options, err := s.Moves(t.Context(), p, request)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.IsSortedFunc(legal, func(a, b solver.LegalMove) int { return a.Player - b.Player }) {
			t.Errorf("the moves of %s are not in order of player", p)
		}
		for player := range s.Info().Players {
			own := slices.DeleteFunc(slices.Clone(legal), func(m solver.LegalMove) bool { return m.Player != player })
			checkOnePlayersMoves(t, s, p, player, own)
		}
		for _, option := range options {
			checkWaysTo(t, p, option, legal)
		}
	}
}

func checkOnePlayersMoves(t *testing.T, s *solver.Solver, p solver.Position, player int, moves []solver.LegalMove) {
	t.Helper()
	counted := s.CountMoves(p)[player]
	if counted != len(moves) {
		t.Errorf("%s: player %d has %d moves, counted as %d", p, player, len(moves), counted)
	}
	var reached []string
	names := map[string]bool{}
	for _, m := range moves {
		if names[m.Name] || !moveName.MatchString(m.Name) {
			t.Errorf("%s: player %d has a repeated or unsuitable name %q", p, player, m.Name)
		}
		names[m.Name] = true
		reached = append(reached, m.To.String())
		stranded := m.ToSize - m.To.Size()
		if stranded < 0 || m.ToComponents != len(m.To.Parts())+stranded {
			t.Errorf("%s: %s leaves %s, with size %d and %d components", p, m.Name, m.To, m.ToSize, m.ToComponents)
		}
		checkOnItsBoard(t, s, p, m)
	}
	options := spellings(slices.Collect(p.Options(player)))
	slices.Sort(options)
	slices.Sort(reached)
	if len(reached) < len(options) || !slices.Equal(slices.Compact(reached), slices.Compact(options)) {
		t.Errorf("%s: the moves of player %d reach %q, and the options are %q", p, player, reached, options)
	}
}

// checkWaysTo holds the legal moves that lead to an option to its result, and the first to its name.
func checkWaysTo(t *testing.T, p solver.Position, option solver.Move, legal []solver.LegalMove) {
	t.Helper()
	var names []string
	for _, m := range legal {
		if m.Player != option.Player || m.To.String() != option.To.String() {
			continue
		}
		names = append(names, m.Name)
		if m.Outcome != option.Outcome || m.Winner != option.Winner || m.Best != option.Best {
			t.Errorf("%s: the move %+v is judged otherwise than the option %+v", p, m, option)
		}
	}
	if len(names) == 0 || names[0] != option.Name {
		t.Errorf("%s: the option %s is named %q, and its moves %q", p, option.To, option.Name, names)
	}
}

// checkOnItsBoard plays a move that covers cells by blanking them in the stored spelling.
func checkOnItsBoard(t *testing.T, s *solver.Solver, p solver.Position, m solver.LegalMove) {
	t.Helper()
	game, onBoard := s.Ruleset().(solver.BoardGame)
	if !onBoard || len(game.Notation().Stones) > 0 || len(p.Parts()) > 1 || solver.IsLiteral(p) {
		return
	}
	rows := strings.Split(p.String(), "/")
	for cell := range strings.SplitSeq(m.Name, "-") {
		var letter rune
		var row int
		if _, err := fmt.Sscanf(cell, "%c%d", &letter, &row); err != nil {
			t.Fatalf("%s: %s: %v", p, m.Name, err)
		}
		text, col := rows[row-1], letter-'a'
		rows[row-1] = text[:col] + game.Notation().Absent[:1] + text[col+1:]
	}
	after, err := game.Notation().Read(strings.Join(rows, "/"))
	if err != nil {
		t.Fatal(err)
	}
	left := parse(t, s, game.Notation().Write(after))
	if after.Size() != m.ToSize || countPieces(after) != m.ToComponents || after.Size() > 1 && left.String() != m.To.String() {
		t.Errorf("%s: %s leaves %q, not %+v", p, m.Name, rows, m)
	}
}

func countPieces(b picture.Board) (pieces int) {
	seen := map[picture.Cell]bool{}
	var visit func(picture.Cell)
	visit = func(c picture.Cell) {
		if seen[c] || b.At(c) == picture.Absent {
			return
		}
		seen[c] = true
		for _, neighbour := range b.Tiling.Neighbours(c) {
			visit(neighbour)
		}
	}
	for c := range b.Cells() {
		if !seen[c] {
			pieces++
			visit(c)
		}
	}
	return pieces
}

func TestLegalMoves(t *testing.T) {
	// A move of the first player is its name, its option, and the size and components that it leaves.
	for _, c := range []struct{ ruleset, game, want string }{
		{"rhombination", ">/<", "a2-a1 0 0 0"},
		{"rhombination", ">/</>", "a2-a1 > 1 1"},
		{"rhombination", "<>+>/</>", "2:a2-a1 <> 3 2"},
		{"domineering", "4x1", "a1-a2 ./. 2 1; a2-a3 0 2 2; a3-a4 ./. 2 1"},
		{"domineering", "2x1+2x1", "1:a1-a2 ./. 2 1; 2:a1-a2 ./. 2 1"},
		{"domineering", "3x1+*", "1:a1-a2 * 2 2; 1:a2-a3 * 2 2; 2:move1 ././. 3 1"},
		{"clobber", "oxo", "b1-a1 0 2 2; b1-c1 0 2 2"},
		{"amazons", "x..", "a1-b1 x. 2 1; a1-b1-c1 .x 2 1; a1-c1-b1 0 2 2; a1-c1 .x 2 1"},
		{"konane", "xo.o.", "a1-c1-b1 ..xo. 5 1; a1-e1-b1-d1 ....x 5 1"},
		{"toppling", "oxe", "b1-left e 1 1; b1-right o 1 1; c1-left 0 0 0; c1-right ox 2 1"},
		{"shove", "ox.x", "b1 x..x 4 1; d1 x.x 3 1"},
		{"col", "0-1,1-2;2=L", "vertex0 0-1,0-2;1=L,2=L 3 1"},
		{"octal:4.3", "3", "take0-leave1,2 1,2 3 2; take1 2 2 1"},
		{"chomp", "2,1", "b1 1,1 2 1; a2 2 2 1"},
		{"rgb-hackenbush", "r(e;ll)", "edge2 rll 3 1; edge3 re 2 1; edge4 r(e;l) 3 1"},
		{"domineering3d", "4x1x1", "a1z1-b1z1 2x1x1 2 1; b1z1-c1z1 0 2 2; c1z1-d1z1 2x1x1 2 1"},
		{"cutblock", "3x1x1", "cut1 2x1x1 3 2; cut2 2x1x1 3 2"},
		{"cutcake", "2x1", "cut1 0 2 2"},
		{"nim", "2,2", "1:take2 2 2 1; 1:take1 1,2 3 2; 2:take2 2 2 1; 2:take1 1,2 3 2"},
		{"subtraction:1,4|2,3", "4", "take1 3 3 1; take4 0 0 0"},
		{"moore:2", "1,1", "heap1-1 1 1 1; heap1-1,heap2-1 0 0 0; heap2-1 1 1 1"},
		{"hackenbush", "BA<A@", "edge2 BA@ 2 1; edge3 BA@ 2 1"},
		{"monotonic", "m=1 n=1", "play1 m=1 n=1 played=1 2 1; play2 m=1 n=1 played=2 2 1"},
		{"monotonic", "m=1 n=1 on=Q", "gap0 m=1 n=1 on=Q played=0 2 1"},
		{"impartial", "{0,{0}}", "move1 0 0 0; move2 {0} 1 1"},
		{"tree:2", "*2", "move1 0 0 0; move2 * 1 1"},
	} {
		s := solver.New(lookup(t, c.ruleset), input.Limits{})
		var moves []string
		for _, m := range legalMoves(t, s, parse(t, s, c.game), solver.Request{}) {
			if m.Player == 0 {
				moves = append(moves, fmt.Sprintf("%s %s %d %d", m.Name, m.To, m.ToSize, m.ToComponents))
			}
		}
		got := strings.Join(moves, "; ")
		if got != c.want {
			t.Errorf("%s in %s has the moves %q, want %q", c.game, c.ruleset, got, c.want)
		}
	}
}

func TestALiteralGamesMovesDoNotDependOnEarlierGames(t *testing.T) {
	for ruleset, c := range map[string]struct{ game, earlier string }{
		"tree":   {"{1_C,1_R||}", "1_R"},
		"tree:2": {"{1,{2|0}|-5}", "{2|0}"},
	} {
		var lists []string
		for _, earlier := range []string{"0", c.earlier} {
			s := solver.New(lookup(t, ruleset), input.Limits{})
			parse(t, s, earlier)
			lists = append(lists, fmt.Sprint(legalMoves(t, s, parse(t, s, c.game), solver.Request{})))
		}
		if lists[0] != lists[1] {
			t.Errorf("%s has the moves %s, and after %s has %s", c.game, lists[0], c.earlier, lists[1])
		}
	}
}

func TestFewOptionsOfVeryManyMoves(t *testing.T) {
	s := solver.New(lookup(t, "moore:30:2"), input.Limits{Work: 1_000_000})
	p := parse(t, s, strings.Repeat("1,", 59)+"1")
	if options, err := s.Moves(t.Context(), p, solver.Request{}); err != nil || len(options) != 60 {
		t.Errorf("%d options, with error %v", len(options), err)
	}
	moves, err := s.LegalMoves(t.Context(), p, solver.Request{})
	if _, refused := errors.AsType[*input.LimitError](err); !refused || moves != nil {
		t.Errorf("%d legal moves, with error %v", len(moves), err)
	}
}

func BenchmarkLegalMoves(b *testing.B) {
	for _, name := range []string{"rhombination", "domineering"} {
		r, err := rulesets.Lookup(name)
		if err != nil {
			b.Fatal(err)
		}
		s := solver.New(r, input.Limits{})
		boards := slices.Collect(r.(solver.Enumerator).Connected(10, solver.Shard{}))
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := s.LegalMoves(b.Context(), boards[i%len(boards)], solver.Request{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
