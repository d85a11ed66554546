// Command bench measures each speed target of docs/performance.md and prints the figure beside it.
// It builds cgtdb and times it as a user runs it, start-up included, on private databases in a
// directory of its own that it removes. It checks the answers too, so a wrong one gives no figure.
// It exits with 1 if a target is missed or a benchmark fails. It is not public API.
//
//	go run ./tools/bench [-only REGEXP] [-list] [-baseline PATH]
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"syscall"
)

// A benchmark measures some figures and gives them to [lab.report].
type benchmark struct {
	name string
	run  func(*lab)
}

var benchmarks = []benchmark{
	{"solve/rhombination", solveRhombination},
	{"solve/hackenbush", solveHackenbush},
	{"solve/boxes", solveBoxes},
	{"solve/monotonic", solveMonotonic},
	{"solve/compare", compareBoards},
	{"domineering/forms", domineeringForms},
	{"domineering/subsets", domineeringSubsets},
	{"domineering/outcomes", domineeringOutcomes},
	{"textbook/peers", textbookPeers},
	{"textbook/octal", octalHeaps},
	{"scripts/form", scriptForm},
	{"scripts/import", scriptImport},
	{"scripts/steps", scriptSteps},
	{"starter/import", importStarter},
	{"starter/claims", checkClaims},
	{"starter/analyze", analyzeStarter},
	{"sql/functions", solveInSQL},
	{"files/import", importLines},
	{"size16/census", census16},
	{"size16/import", import16},
	{"size16/export", export16},
	{"size16/claims", recheck16},
	{"size16/explorer", explore16},
	{"size18/survey", survey18},
	{"size18/import", import18},
	{"size18/queries", query18},
	{"size18/verify", verify18},
	{"size18/claims", claims18},
	{"long/domineering", surveyDomineering},
	{"long/rhombination", surveyRhombination},
	// Last, since it solves in this process: Linux counts a parent's peak memory in each child's.
	{"size16/conventions", conventions16},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	baseline := flags.String("baseline", "", "the `path` of a program to time in place of tools/baseline, or of the directory of its source")
	only := regexp.MustCompile("")
	flags.TextVar(only, "only", only, "run the benchmarks whose names match this `regexp`")
	list := flags.Bool("list", false, "print the benchmarks' names and run nothing")
	if flags.Parse(args) != nil {
		return 2
	}
	chosen := slices.DeleteFunc(slices.Clone(benchmarks), func(b benchmark) bool { return !only.MatchString(b.name) })
	if len(chosen) == 0 {
		fmt.Fprintf(stderr, "bench: no benchmark matches %q; -list names them\n", only)
		return 2
	}
	if *list {
		for _, b := range chosen {
			fmt.Fprintln(stdout, b.name)
		}
		return 0
	}
	if _, err := os.Stat(*baseline); err != nil && *baseline != "" {
		fmt.Fprintln(stderr, "bench: -baseline must name the baseline program:", err)
		return 2
	}
	l, err := newLab(ctx, *baseline, stdout)
	if err != nil {
		fmt.Fprintln(stderr, "bench:", err)
		return 1
	}
	defer l.close()
	fmt.Fprintf(stdout, "%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	if !l.runAll(chosen) {
		return 1
	}
	return 0
}
