package kit

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// Heaps is a board of heaps of counters, written as in 3,1,2. It is a [Board], a [Lister] and a [solver.Editor].
// A position's size is its counters.
type Heaps struct {
	// Split makes each heap a game of its own. A plain text is then one heap.
	Split bool
	// Sort declares that the order of the heaps does not matter.
	Sort bool
	// Fixed, if set, is the number of heaps in every position. Else the empty ones are dropped.
	Fixed int
}

// ScanHeaps reads heaps joined by commas or spaces, up to a + or the end.
func ScanHeaps(in *scan.Scanner) (heaps []int64, err error) {
	for more := true; more; more = in.Accept(",") || in.SeesDigit() {
		in.SkipSpace()
		at := in.At
		if !in.SeesDigit() {
			return nil, in.Unexpected("the size of a heap, as in 1,1,2,")
		}
		heap, err := strconv.ParseInt(in.Digits(), 10, 64)
		if err != nil {
			err = input.Syntax(in.Text, at, "a heap holds at most %d counters", int64(math.MaxInt64))
			in.SkipSpace()
			if in.Done() || in.Sees("+") { // and so is no numerator, say
				err = scan.Final(err)
			}
			return nil, err
		}
		heaps = append(heaps, heap)
	}
	if !in.Done() && !in.Sees("+") {
		return nil, in.Unexpected("a comma or the end")
	}
	return heaps, nil
}

// HeapsOf returns those of a plain text.
func HeapsOf(text string) []int64 {
	heaps, _ := ScanHeaps(&scan.Scanner{Text: text}) // only the empty text fails
	return heaps
}

// SpellHeaps joins heaps by commas.
func SpellHeaps(heaps []int64) string {
	var text []byte
	for _, heap := range heaps {
		text = strconv.AppendInt(append(text, ','), heap, 10)
	}
	return string(text[min(1, len(text)):])
}

// Counters stops at the largest size that is stored.
func Counters(heaps []int64) int {
	var size int64
	for _, heap := range heaps {
		size += min(heap, sums.MaxSize-size)
	}
	return int(size)
}

func isEmptyHeap(heap int64) bool { return heap == 0 }

func (h Heaps) Traits() Traits {
	if h.Split {
		return Traits{Joint: ","}
	}
	return Traits{}
}

func (h Heaps) Read(s *solver.Solver, term string) (string, error) {
	s.Budget().Look(textCost(term))
	heaps, err := ScanHeaps(&scan.Scanner{Text: term})
	if err != nil {
		return "", err
	}
	text, err := h.Plain(heaps)
	if err != nil {
		return "", input.Syntax(term, 0, "%s", err)
	}
	return text, nil
}

// Plain is like Read for heaps that are not negative.
func (h Heaps) Plain(heaps []int64) (string, error) {
	if h.Fixed == 0 {
		heaps = slices.DeleteFunc(heaps, isEmptyHeap)
	}
	switch {
	case h.Fixed > 0 && len(heaps) != h.Fixed:
		return "", input.Errorf("a position has %d heaps, not %d", h.Fixed, len(heaps))
	case h.Split:
		return strings.ReplaceAll(SpellHeaps(heaps), ",", "+"), nil
	case Counters(heaps) == 0:
		return "", nil
	}
	return SpellHeaps(heaps), nil
}

func (h Heaps) Normalise(_ *solver.Solver, text string) string {
	if !h.Sort {
		return text
	}
	heaps := HeapsOf(text)
	slices.Sort(heaps)
	return SpellHeaps(heaps)
}

func (h Heaps) AppendParts(parts []string, s *solver.Solver, text string) []string {
	return append(parts, h.Normalise(s, text))
}

func (Heaps) Size(_ *solver.Solver, text string) int { return Counters(HeapsOf(text)) }

func (Heaps) Picture(_ *solver.Solver, text string) picture.Picture {
	if strings.Contains(text, "+") {
		return nil
	}
	return picture.Heaps(HeapsOf(text))
}

func (h Heaps) NameMoves(s *solver.Solver, text string, player int, moves Moves) []NamedMove {
	return NameEach(moves(s, text, player), func(result string) string { return h.nameMove(s, text, result) })
}

// nameMove names a move by the counters that it takes, as in take3.
func (h Heaps) nameMove(s *solver.Solver, from, to string) string {
	taken := h.Size(s, from)
	for term := range Terms(to) {
		taken -= h.Size(s, term)
	}
	if taken <= 0 || h.Size(s, from) == sums.MaxSize {
		return ""
	}
	return "take" + strconv.Itoa(taken)
}

// List yields the ways to put so many counters in heaps.
func (h Heaps) List(size int, shard solver.Shard) iter.Seq[string] {
	return func(yield func(string) bool) {
		listed := 0
		var extend func(heaps []int64, left int) bool
		extend = func(heaps []int64, left int) bool {
			if left == 0 && len(heaps) >= h.Fixed {
				listed++
				return !shard.Has(listed-1) || yield(SpellHeaps(heaps))
			}
			least, most := h.nextHeap(heaps, left)
			for heap := least; heap <= most; heap++ {
				if !extend(append(heaps, int64(heap)), left-heap) {
					return false
				}
			}
			return true
		}
		if size > 0 {
			extend(nil, size)
		}
	}
}

// nextHeap bounds the heap that may follow others, with so many counters left.
func (h Heaps) nextHeap(heaps []int64, left int) (least, most int) {
	least, most = max(1-h.Fixed, 0), left
	if h.Split || len(heaps) == h.Fixed-1 {
		least = left
	}
	if h.Sort && len(heaps) > 0 {
		least = max(least, int(heaps[len(heaps)-1]))
	}
	return least, most
}

// Count is exact while it is small enough for floating point.
func (h Heaps) Count(size int) (positions int64, exact bool) {
	ways := h.ways(size)
	if ways >= math.MaxInt64/2 {
		return math.MaxInt64, false
	}
	return int64(math.Round(ways)), ways < 1e12
}

func (h Heaps) ways(size int) float64 {
	const mostCounted = 100_000
	switch {
	case size < 1:
		return 0
	case h.Split:
		return 1
	case size > mostCounted:
		return math.Inf(1)
	case !h.Sort && h.Fixed == 0:
		return math.Pow(2, float64(size-1))
	}
	// Partitions into at most k heaps are as many as those into heaps of at most k. In order, each
	// further heap may take any number of counters, one at a time.
	ways := make([]float64, size+1)
	ways[0] = 1
	for k := 1; k <= cmp.Or(h.Fixed, size) && ways[size] < math.MaxInt64; k++ {
		step := 1
		if h.Sort {
			step = k
		}
		for n := step; n <= size; n++ {
			ways[n] += ways[n-step]
		}
	}
	return ways[size]
}

// mostEdited is the number of heaps or vertices past which there is no editor.
const mostEdited = 16

func (h Heaps) Edits(text string) (edits []solver.Edit, shown picture.Picture) {
	in := scan.Scanner{Text: text}
	heaps, err := ScanHeaps(&in)
	if err != nil || !in.Done() || len(heaps) > mostEdited {
		return nil, nil
	}
	heaps = append(heaps, make([]int64, max(h.Fixed-len(heaps), 0))...)
	if h.Fixed == 0 {
		heaps = slices.DeleteFunc(heaps, isEmptyHeap)
	}
	for i, heap := range heaps {
		for _, after := range []int64{heap - 1, heap + 1} {
			if after >= 0 {
				changed := slices.Replace(slices.Clone(heaps), i, i+1, after)
				label := map[int64]string{-1: "take a counter", 1: "add a counter"}[after-heap]
				edits = append(edits, solver.Edit{Subject: "heap " + strconv.Itoa(i+1), Label: label, Text: SpellHeaps(changed)})
			}
		}
	}
	if h.Fixed == 0 && len(heaps) < mostEdited {
		edits = append(edits, solver.Edit{Subject: "heaps", Label: "add a heap", Text: SpellHeaps(append(heaps, 1))})
	}
	return edits, picture.Heaps(heaps)
}
