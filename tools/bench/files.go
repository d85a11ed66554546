package main

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/internal/abort"
)

func writeLines(path string, lines iter.Seq[string]) {
	file := abort.Must(os.Create(path))
	w := bufio.NewWriter(file)
	for line := range lines {
		fmt.Fprintln(w, line)
	}
	abort.On(errors.Join(w.Flush(), file.Close()))
}

// filter runs cgtdb from one file to another.
func (l *lab) filter(from, to string, args ...string) cost {
	in := abort.Must(os.Open(from))
	defer in.Close()
	out := abort.Must(os.Create(to))
	defer out.Close()
	cmd := l.command(l.cgtdb, args...)
	cmd.Stdin, cmd.Stdout = in, out
	return measure(cmd)
}

// countDistinct counts the rows of a CSV file, and the values in one column.
func countDistinct(path, column string) (rows, distinct int64) {
	file := abort.Must(os.Open(path))
	defer file.Close()
	records := csv.NewReader(bufio.NewReader(file))
	records.ReuseRecord = true
	at := slices.Index(abort.Must(records.Read()), column)
	if at < 0 {
		failf("%s has no column %s", path, column)
	}
	seen := map[string]bool{}
	for ; ; rows++ {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return rows, int64(len(seen))
		}
		abort.On(err)
		seen[record[at]] = true
	}
}

// importLines imports files of distinct boards, which is the dearest kind: every line is solved and stored.
func importLines(l *lab) {
	const few, many = 100_000, 1_000_000
	short := importFile(l, few)
	long := importFile(l, many)
	rate, ratio := many/long.wall.Seconds(), long.wall.Seconds()/short.wall.Seconds()
	l.report("a file of a million distinct boards", fmt.Sprintf("%s, %.0f lines a second", seconds(long.wall), rate),
		"100000 lines a second", rate >= 100_000)
	l.report("ten times the lines", fmt.Sprintf("%.1f times %s", ratio, seconds(short.wall)), "about 10 times as long: at most 12", ratio <= 12)
	l.note("memory for 100,000 lines", memory(short.peak))
	// A solver's cache is some 300 MB, and the collector lets a heap double.
	l.reportMemory("memory for a million lines", long.peak, gibibyte)
}

// importFile takes boards of 16 triangles at even steps, so that a line costs the same in any file.
func importFile(l *lab, lines int) cost {
	const size, boards = 16, 2_529_260
	name := "lines" + strconv.Itoa(lines)
	writeLines(l.path(name+".txt"), func(yield func(string) bool) {
		owed := 0
		for p := range rhombinationBoards(size) {
			owed += lines
			if owed < boards {
				continue
			}
			owed -= boards
			if !yield(p.String()) {
				return
			}
		}
	})
	db := l.database(name)
	db.start()
	c := db.cgtdb("import", l.path(name+".txt"))
	checkCount("stored lines", db.count("SELECT count(*) FROM positions"), int64(lines))
	abort.On(l.stopServers())
	return c
}
