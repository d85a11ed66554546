package removal_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

var seeds = flag.Uint64("seeds", 2, "how many random sequences of imports and removals to try")

// Two pairs of these share forms. Domineering has sums that no enumeration lists, and impartial lists the empty position.
var largest = map[string]int{"rhombination": 5, "nim": 5, "domineering": 6, "cutcake": 6, "impartial": 2}

// A need is a position, or with no position the completeness of a group.
type need struct {
	ruleset  string
	size     int
	spelling string // or "complete" and the number of components
}

func (n need) String() string { return fmt.Sprint(n.ruleset, " ", n.size, " ", n.spelling) }

const storedNeeds = `SELECT ruleset, size, position FROM positions
	UNION ALL SELECT ruleset, size, 'complete/' || components FROM coverage WHERE complete`

// A history draws imports and removals, and knows what each run that is not removed asked for.
type history struct {
	database
	random   *rand.Rand
	needs    map[int32][]need
	imports  []func(database)
	datasets []func()
}

// The database must always hold just what the remaining runs asked for.
func TestRandomImportsAndRemovals(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			h := &history{database: open(t), random: rand.New(rand.NewPCG(seed, 0)), needs: map[int32][]need{}}
			names := slices.Sorted(maps.Keys(largest))
			h.random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
			steps := []func(string){h.addEnumeration, h.addFile, h.addFile, h.addDataset, h.removeRun, h.removeRun, h.removeSizes}
			for range 3 {
				h.addEnumeration(names[0])
				for _, i := range h.random.Perm(len(steps)) {
					steps[i](names[h.random.IntN(5)/2])
				}
			}
			undisturbed := open(t)
			for _, again := range h.imports {
				again(h.database)
				again(undisturbed)
			}
			h.wantContentsOf(undisturbed)
		})
	}
}

func (h *history) add(needs []need, carryOut func(database)) {
	const lastRun = `SELECT coalesce(max(run_id), 0) FROM cgt_run`
	before := h.lines(lastRun)[0]
	carryOut(h.database)
	h.imports = append(h.imports, carryOut)
	after := h.lines(lastRun)[0]
	if after != before { // a repeated enumeration is no run
		h.needs[h.number(after)] = needs
	}
	h.wantWhatIsNeeded()
}

func (h *history) number(text string) int32 {
	n, err := strconv.ParseInt(text, 10, 32)
	must(h.t, err)
	return int32(n)
}

func (h *history) list(ruleset string, g solver.Group) (positions []solver.Position) {
	for p, err := range solver.New(h.ruleset(ruleset), input.Limits{}).Enumerate(h.t.Context(), g, solver.Shard{}) {
		must(h.t, err)
		positions = append(positions, p)
	}
	return positions
}

func (h *history) addEnumeration(ruleset string) {
	size, components := 1+h.random.IntN(largest[ruleset]), 1+h.random.IntN(2)
	if solver.CanEnumerate(h.ruleset(ruleset), components) != nil {
		components = 1
	}
	h.t.Log("enumerate", ruleset, size, components)
	var needs []need
	for g := range solver.Groups(h.ruleset(ruleset), size, components) {
		needs = append(needs, need{ruleset, g.Size, fmt.Sprint("complete/", g.Components)})
		for _, p := range h.list(ruleset, g) {
			needs = append(needs, need{ruleset, g.Size, p.String()})
		}
	}
	h.add(needs, func(d database) { d.enumerate(ruleset, size, components) })
}

func (h *history) addFile(ruleset string) {
	connected := func(most int) string {
		all := h.list(ruleset, solver.Group{Size: 1 + h.random.IntN(most), Components: 1})
		return all[h.random.IntN(len(all))].String()
	}
	var (
		games []string
		needs []need
	)
	for range 6 {
		game := connected(largest[ruleset])
		if h.random.IntN(3) == 0 {
			game += "+" + connected(2)
		}
		p, err := solver.New(h.ruleset(ruleset), input.Limits{}).Parse(h.t.Context(), game)
		must(h.t, err)
		games = append(games, game)
		needs = append(needs, need{ruleset, p.Size(), p.String()})
	}
	outcomeOnly := h.random.IntN(3) == 0
	h.t.Log("file", ruleset, outcomeOnly, games)
	h.add(needs, func(d database) { d.importFile(ruleset, outcomeOnly, games...) })
}

// addDataset exports what is stored, and imports either that or an earlier export.
func (h *history) addDataset(string) {
	var needs []need
	for _, line := range h.lines(storedNeeds) {
		fields := strings.SplitN(line, " ", 3)
		needs = append(needs, need{fields[0], int(h.number(fields[1])), fields[2]})
	}
	if len(needs) == 0 {
		return
	}
	dir := filepath.Join(h.t.TempDir(), "dataset")
	must(h.t, dataset.Export(h.t.Context(), h.Store, dir, dataset.Options{}))
	h.datasets = append(h.datasets, func() { h.add(slices.Clone(needs), func(d database) { d.importDataset(dir) }) })
	i := h.random.IntN(len(h.datasets))
	h.t.Log("export, and import the dataset", i)
	h.datasets[i]()
}

func (h *history) removeRun(string) {
	runs := slices.Sorted(maps.Keys(h.needs))
	if len(runs) == 0 {
		return
	}
	run := runs[h.random.IntN(len(runs))]
	delete(h.needs, run)
	h.carryOut(removal.Target{Run: run})
}

func (h *history) removeSizes(ruleset string) {
	least := h.random.IntN(largest[ruleset] + 1)
	for run, needs := range h.needs {
		h.needs[run] = slices.DeleteFunc(needs, func(n need) bool { return n.ruleset == ruleset && n.size >= least })
	}
	h.carryOut(removal.Target{Ruleset: ruleset, LeastSize: least})
}

func (h *history) carryOut(target removal.Target) {
	h.t.Logf("remove %+v", target)
	const counts = `SELECT (SELECT count(*) FROM positions) + %d, (SELECT count(*) FROM forms) + %d, (SELECT count(*) FROM file_rows) + %d`
	before := h.lines(fmt.Sprintf(counts, 0, 0, 0))
	plan := h.remove(target)
	h.want(fmt.Sprintf(counts, plan.Positions(), plan.Forms, plan.FileRows), before...)
	h.wantWhatIsNeeded()
	for _, run := range plan.Runs {
		delete(h.needs, run)
	}
	h.wantWhatIsNeeded()
}

func (h *history) wantWhatIsNeeded() {
	h.t.Helper()
	needed, byRun := map[string]bool{}, map[string]bool{}
	for run, needs := range h.needs {
		for _, n := range needs {
			needed[n.String()] = true
			byRun[fmt.Sprint(run, " ", n)] = true
		}
	}
	for _, stored := range h.lines(storedNeeds) {
		if !needed[stored] {
			h.t.Fatalf("no run needs %s", stored)
		}
		delete(needed, stored)
	}
	if len(needed) > 0 {
		h.t.Fatalf("these are needed, and gone: %q", slices.Sorted(maps.Keys(needed)))
	}
	for _, row := range h.lines(`SELECT run_id, ruleset, size, position FROM positions`) {
		if !byRun[row] {
			h.t.Fatalf("a position has the id of a run that does not need it: %s", row)
		}
	}
}
