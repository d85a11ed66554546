package kit

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

func solverOf(board Board) *solver.Solver {
	return solver.New(NewGame(solver.Info{Players: 3, Convention: solver.Podium}, board, noMoves, input.Limits{}), input.Limits{})
}

func noMoves(*solver.Solver, string, int) []string { return nil }

func spelled(board Board, text string) string {
	p, err := solverOf(board).Parse(context.Background(), text)
	if err != nil {
		return err.Error()
	}
	return p.String()
}

var threeColours = Graphs{Letters: "LCR"}

func TestGraphSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"5-9, 9-2":         "0-1,1-2",
		"0-1,1-2;1=c":      "0-1,1-2;1=C",
		"0-1,1-2;0=L":      "0-1,1-2;2=L",
		"0-1,1-2;2-1=R":    "0-1,1-2;1-2=R",
		"0-1,2":            "1-2,0",
		"7;":               "0;",
		"@":                "0;",
		"Bw":               "0-1,0-2,1-2",
		">>graph6<<Bw;0=L": "0-1,0-2,1-2;2=L",
		"DQc":              "0-1,1-2,2-3,3-4", // the example of McKay's description of graph6
		"0-0":              "column 1: the edge 0-0 is a loop",
		"0-1,1-0":          "column 5: the edge 1-0 is listed twice",
		"0-1;2=L":          "column 5: the graph has no 2 to colour",
		"0-1;0=L,0=C":      "column 9: 0 is coloured twice",
		"0-1;0=X":          "column 7: found 'X' where a player, one of LCR, should be",
		"0-62":             "column 3: vertices are numbered from 0 to 61",
		"3":                "column 2: a lone vertex is written 0; and an edge 0-1",
		"DQ":               "column 3: as graph6, 'D' begins a graph of 5 vertices, which takes 3 characters and not 2",
		"Bx":               "column 2: the last character of graph6 has bits set beyond the graph",
	} {
		if got := spelled(threeColours, text); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

// Each graph is reached under many numberings, so a count that matches OEIS A001349 shows one spelling for each.
func TestConnectedGraphsAreCountedAndKeepTheirSpellings(t *testing.T) {
	sum := sha256.New()
	for size := range 9 {
		listed := slices.Collect(threeColours.List(size, solver.Shard{}))
		if int64(len(listed)) != connectedCounts[size] {
			t.Errorf("%d graphs of size %d, want %d", len(listed), size, connectedCounts[size])
		}
		fmt.Fprintln(sum, listed)
	}
	for _, start := range []Colouring{EveryVertex, EveryEdge} {
		listed := slices.Collect(Graphs{Letters: "LR", Start: start}.List(4, solver.Shard{}))
		fmt.Fprintln(sum, listed)
		// By Burnside's lemma, for the path, star, cycle, paw, diamond and K4.
		want := map[Colouring]int{EveryVertex: 10 + 8 + 6 + 12 + 9 + 5, EveryEdge: 6 + 4 + 6 + 12 + 14 + 11}[start]
		if len(listed) != want {
			t.Errorf("%d colourings, want %d", len(listed), want)
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "29c2222aa93b37c7" {
		t.Errorf("the stored spellings have changed: their sum is %s", got)
	}
}

func randomGraph(random *rand.Rand, order, colours int) Graph {
	g, density := newGraph(order), random.Float64()
	piece := func() picture.Piece { return picture.Free + picture.Piece(random.IntN(colours)) }
	for v := range order {
		g.vertices[v] = piece()
		for u := range v {
			if random.Float64() < density {
				g.setEdge(u, v, piece())
			}
		}
	}
	return g
}

func circulant(order int, steps ...int) Graph {
	g := newGraph(order)
	for v := range order {
		g.vertices[v] = picture.Free
		for _, step := range steps {
			g.setEdge(v, (v+step)%order, picture.Free)
		}
	}
	return g
}

func TestIsomorphicGraphsShareASpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	var legs []string
	for i := 1; i < 60; i += 2 {
		legs = append(legs, fmt.Sprintf("0-%d,%[1]d-%d", i, i+1))
	}
	spider, _ := Graphs{Letters: "LCR"}.readGraph(strings.Join(legs, ","))
	// Refining alone tells none of these graphs' vertices apart. The Paley graph is strongly regular.
	graphs := []Graph{spider, circulant(62, 1), circulant(17, 1, 2, 4, 8), circulant(21, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10), circulant(24, 1, 5, 12)}
	for range 300 {
		graphs = append(graphs, randomGraph(random, 1+random.IntN(12), 1+random.IntN(4)))
	}
	for _, g := range graphs {
		text := g.Spell("LCR")
		want := spelled(threeColours, text)
		if stored, err := (Graphs{Letters: "LCR"}).readGraph(want); err != nil || len(stored.Edges()) != len(g.Edges()) {
			t.Fatalf("%s is spelled %s", text, want)
		}
		for range 4 {
			shuffled := g.induced(random.Perm(len(g.vertices))).Spell("LCR")
			if got := spelled(threeColours, shuffled); got != want {
				t.Fatalf("%s is %s, but %s is %s", text, want, shuffled, got)
			}
		}
	}
}

func FuzzBoards(f *testing.F) {
	for _, seed := range []string{"0-1,1-2;0=L,0-1=R", "DQc", "0;", "3,0,1+2", "..#/.L.", "2x3", "<>/L<", "></.C", ".../.L<"} {
		f.Add(seed)
	}
	boards := []Board{threeColours, Graphs{Letters: "LCR", Split: true}, Heaps{}, Heaps{Split: true}, Heaps{Sort: true, Fixed: 3}}
	for _, options := range sampleCells {
		boards = append(boards, cellsOf(f, options))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, board := range boards {
			s := solverOf(board)
			p, err := s.Parse(t.Context(), text)
			if err != nil && !input.IsBad(err) {
				t.Fatalf("%q fails with %v", text, err)
			}
			if err != nil || solver.IsLiteral(p) || p.Size() == 1 { // a lone cell is dropped from a sum
				continue
			}
			again, err := s.Parse(t.Context(), p.String())
			if err != nil || again.String() != p.String() || again.Size() != p.Size() {
				t.Fatalf("%q is spelled %q, which reads back as %v with error %v", text, p, again, err)
			}
		}
	})
}
