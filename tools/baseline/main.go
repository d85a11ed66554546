// Command baseline solves every Rhombination board up to a size in the plain way: on one core, with
// no database, no symmetry and none of cgtdb's code. The benchmarks' targets are multiples of its
// time, so to make it faster or slower is to change them. It prints the census as CSV.
//
//	go run ./tools/baseline SIZE
package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (status int) {
	largest := 0
	if len(args) == 1 {
		largest, _ = strconv.Atoi(args[0]) // what is no number is out of range
	}
	if largest < 1 || largest > maxSize {
		fmt.Fprintf(stderr, "usage: baseline SIZE, from 1 to %d\n", maxSize)
		return 2
	}
	s := newSolver()
	fmt.Fprintln(stdout, "size,outcome,birthday,boards")
	for size := 1; size <= largest; size++ {
		census := map[class]int{}
		eachPolyiamond(size, func(b *board) {
			g := s.solve(b)
			if size+2 <= largest { // a move can leave it
				s.pieces[b.key()] = g
			}
			census[s.classOf(g)]++
		})
		for _, c := range slices.SortedFunc(maps.Keys(census), class.compare) {
			fmt.Fprintf(stdout, "%d,%s,%d,%d\n", size, c.outcome[:], c.birthday, census[c])
		}
	}
	return 0
}
