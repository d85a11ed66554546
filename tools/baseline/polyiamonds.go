package main

// eachPolyiamond visits each fixed polyiamond of a size once, by Redelmeier's method.
func eachPolyiamond(size int, visit func(*board)) {
	// The first triangle of the first strip is a < or a >, with room on both sides.
	for _, bit := range []uint64{1 << 32, 1 << 33} {
		g := growth{visit: visit, candidates: []triangle{{0, bit}}}
		g.listed.strips[0] = bit | (bit - 1)
		g.extend(0, size)
	}
}

// A growth is a polyiamond in the making.
type growth struct {
	board      board
	candidates []triangle // the board's triangles and their neighbours, in the order that they were met
	listed     board      // the candidates, and what comes before the first triangle
	visit      func(*board)
}

// extend adds the missing triangles in every way that uses no candidate before the given one.
func (g *growth) extend(first, missing int) {
	if missing == 0 {
		g.visit(&g.board)
		return
	}
	end, used := len(g.candidates), g.board.used
	for i := first; i < end; i++ {
		t := g.candidates[i]
		g.board.flip(t)
		g.board.used = max(used, t.strip+1)
		for _, neighbour := range t.neighbours() {
			if neighbour.strip >= 0 && !g.listed.has(neighbour) {
				g.listed.flip(neighbour)
				g.candidates = append(g.candidates, neighbour)
			}
		}
		g.extend(i+1, missing-1)
		for _, neighbour := range g.candidates[end:] {
			g.listed.flip(neighbour)
		}
		g.candidates = g.candidates[:end]
		g.board.flip(t)
	}
}
