package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/cgtdb/cgtdb/internal/abort"
)

// A lab is the programs and databases of one run. What several benchmarks need is made once,
// by the first that asks, so that any of them can run alone.
type lab struct {
	ctx             context.Context
	out             io.Writer
	dir             string
	cgtdb, baseline string

	baselineTimes map[int]time.Duration
	databases     map[string]*database
	met, missed   int
}

func newLab(ctx context.Context, baseline string, out io.Writer) (*lab, error) {
	dir, err := os.MkdirTemp("", "cgtdb-bench-")
	if err != nil {
		return nil, err
	}
	l := &lab{
		ctx: ctx, out: out, dir: dir, cgtdb: filepath.Join(dir, "cgtdb"), baseline: baseline,
		baselineTimes: map[int]time.Duration{}, databases: map[string]*database{},
	}
	if err := abort.Catch(l.build); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *lab) build() {
	abort.On(os.Chmod(l.dir, 0o755)) // under root, the server runs as another user
	l.baseline = l.buildBaseline(l.baseline)
	measure(l.command("go", "build", "-o", l.cgtdb, "github.com/cgtdb/cgtdb/cmd/cgtdb"))
}

// buildBaseline returns the path of the baseline program, given that or its source. The default is tools/baseline.
func (l *lab) buildBaseline(given string) string {
	built := l.path("baseline")
	if given == "" {
		measure(l.command("go", "build", "-o", built, "github.com/cgtdb/cgtdb/tools/baseline"))
		return built
	}
	given = abort.Must(filepath.Abs(given))
	if info, err := os.Stat(given); err != nil || !info.IsDir() {
		return given
	}
	measure(l.command("go", "build", "-C", given, "-o", built, "."))
	return built
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) close() {
	if l.stopServers() == nil { // a running server keeps its files
		_ = os.RemoveAll(l.dir)
	}
}

// runAll reports whether every benchmark ran and met its targets.
func (l *lab) runAll(chosen []benchmark) bool {
	failed := 0
	for _, b := range chosen {
		fmt.Fprintf(l.out, "\n%s\n", b.name)
		err := abort.Catch(func() { b.run(l) })
		// An idle server still writes checkpoints, which would slow the next benchmark.
		err = cmp.Or(err, l.stopServers())
		if l.ctx.Err() != nil {
			fmt.Fprintln(l.out, "  interrupted")
			return false
		}
		if err != nil {
			failed++
			fmt.Fprintf(l.out, "  FAILED  %v\n", err)
		}
	}
	fmt.Fprintf(l.out, "\ntargets met: %d; missed: %d; benchmarks failed: %d\n", l.met, l.missed, failed)
	return l.missed+failed == 0
}

// baselineTime times the baseline program on all boards up to a size.
func (l *lab) baselineTime(size int) time.Duration {
	if l.baselineTimes[size] == 0 {
		l.baselineTimes[size] = measure(l.command(l.baseline, strconv.Itoa(size))).wall
		l.note(fmt.Sprintf("baseline %d", size), seconds(l.baselineTimes[size]))
	}
	return l.baselineTimes[size]
}
