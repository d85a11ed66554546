package compare

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// A bench has a solver, and the naive solver to confirm what it says.
type bench struct {
	*testing.T
	s      *solver.Solver
	naive  *naive.Table
	copies map[form.ID]*naive.Game
	random *rand.Rand
}

func newBench(t *testing.T, name string, limits input.Limits) *bench {
	t.Helper()
	ruleset, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return &bench{t, solver.New(ruleset, limits), naive.NewTable(ruleset.Info().Players), map[form.ID]*naive.Game{}, rand.New(rand.NewPCG(5, 6))}
}

func (b *bench) parse(text string) solver.Position {
	b.Helper()
	p, err := b.s.Parse(b.Context(), text)
	if err != nil {
		b.Fatalf("%.200s: %v", text, err)
	}
	return p
}

func (b *bench) compare(g, h string, options Options) Verdict {
	b.Helper()
	v, err := Games(b.Context(), b.s, b.parse(g), b.parse(h), options)
	if err != nil {
		b.Fatalf("%s against %s: %v", g, h, err)
	}
	return v
}

// game hands a position to the naive solver. A tall literal game goes as its tree, since a walk
// would spell every subgame.
func (b *bench) game(text string) *naive.Game {
	p := b.parse(text)
	if b.s.Forms() != nil && solver.IsLiteral(p) {
		return b.copy(b.s.Form(p))
	}
	return naive.Walk(b.naive, p)
}

func (b *bench) copy(g form.Form) *naive.Game {
	forms := b.s.Forms()
	if b.copies[forms.ID(g)] == nil {
		options := make([][]*naive.Game, forms.Players())
		for p := range options {
			for _, option := range forms.Options(g, p) {
				options[p] = append(options[p], b.copy(option))
			}
		}
		b.copies[forms.ID(g)] = b.naive.Make(options)
	}
	return b.copies[forms.ID(g)]
}

// confirm checks a witness with the naive solver, and returns the winners of both sums.
func (b *bench) confirm(g, h *naive.Game, v Verdict) (gWinners, hWinners string) {
	b.Helper()
	x := b.game(v.Witness)
	gSum, hSum := b.naive.Add(g, x), b.naive.Add(h, x)
	gOutcome, hOutcome := b.naive.Outcome(gSum, string(v.Convention)), b.naive.Outcome(hSum, string(v.Convention))
	if v.Equal != No || gOutcome == hOutcome || gOutcome != v.GOutcome || hOutcome != v.HOutcome {
		b.Fatalf("the naive solver finds %s and %s for %+v", gOutcome, hOutcome, v)
	}
	return b.naive.Outcome(gSum, "podium"), b.naive.Outcome(hSum, "podium")
}

func favoursH(gWinners, hWinners, player string) bool {
	for i := range gWinners {
		if hWinners[i] == player[0] && gWinners[i] != player[0] {
			return true
		}
	}
	return false
}

func (b *bench) order(g, h *naive.Game, player int) string {
	return map[[2]bool]string{{true, true}: "=", {true, false}: ">", {false, true}: "<", {false, false}: "||"}[[2]bool{
		b.naive.AtLeast(g, h, player), b.naive.AtLeast(h, g, player),
	}]
}

// draw returns the options of a random game, as text for each player.
func (b *bench) draw(depth int) [][]string {
	options := make([][]string, b.s.Info().Players)
	for p := range options {
		for range min(depth, b.random.IntN(3)) {
			options[p] = append(options[p], braces(b.draw(b.random.IntN(depth))))
		}
	}
	return options
}

func braces(options [][]string) string {
	sides := make([]string, len(options))
	for p := range options {
		sides[p] = strings.Join(options[p], ",")
	}
	return "{" + strings.Join(sides, "|") + "}"
}

// pair draws two games that are alike but for one option, so many levels down.
func (b *bench) pair(levels int) (g, h string) {
	if levels == 0 {
		return braces(b.draw(2)), braces(b.draw(2))
	}
	g, h = b.pair(levels - 1)
	options, p := b.draw(2), b.random.IntN(b.s.Info().Players)
	shared := slices.Clip(options[p])
	options[p] = append(shared, g)
	g = braces(options)
	options[p] = append([]string{h}, shared...)
	return g, braces(options)
}

func TestEveryVerdictOnThreePlayersIsConfirmed(t *testing.T) {
	b := newBench(t, "tree", input.Limits{})
	kinds := map[Kind]int{}
	for i := range 2000 {
		if i%20 == 0 { // small tables are much faster
			b.s = solver.New(b.s.Ruleset(), input.Limits{})
		}
		g, h := b.pair([]int{0, 0, 0, 1, 0, 1, 0, 2, 0, 1, 3}[i%11])
		options := Options{Player: []string{"", "", "L", "C", "R"}[i%5]}
		v := b.compare(g, h, options)
		kinds[v.Kind]++
		gGame, hGame := b.game(g), b.game(h)
		for p, order := range v.Cincotti {
			if want := b.order(gGame, hGame, p); order != want {
				t.Fatalf("%s against %s: Cincotti's order %d is %s, want %s", g, h, p, order, want)
			}
		}
		if gGame == hGame {
			if v.Equal != Yes || v.Witness != "" {
				t.Fatalf("%s and %s have one tree, but %+v", g, h, v)
			}
			continue
		}
		if gWinners, hWinners := b.confirm(gGame, hGame, v); options.Player != "" && (v.AtLeast != No || !favoursH(gWinners, hWinners, options.Player)) {
			t.Fatalf("%s against %s for %s: %+v", g, h, options.Player, v)
		}
	}
	if kinds[""] < 10 || kinds[Literal] < 20 || kinds[Constructed] < 20 {
		t.Errorf("the pairs are too much alike: %v", kinds)
	}
}

func TestConstructionSeparatesDeepDifferences(t *testing.T) {
	b := newBench(t, "tree", input.Limits{})
	for i := range 210 {
		gText, hText := b.pair(i % 7)
		g, h := b.s.Form(b.parse(gText)), b.s.Form(b.parse(hText))
		if g == h {
			continue
		}
		x := construct(sumsOf(b.s), g, h, i%3)
		if text := spell(b.s.Forms(), x); b.s.Form(b.parse(text)) != x {
			t.Fatalf("%s does not read back", text)
		}
		winners := func(k form.Form) string { return b.naive.Outcome(b.naive.Add(b.copy(k), b.copy(x)), "podium") }
		if !favoursH(winners(g), winners(h), "LCR"[i%3:]) {
			t.Fatalf("%s against %s for player %d: %s and %s", gText, hText, i%3, winners(g), winners(h))
		}
	}
}

func TestEveryVerdictOnTwoPlayersIsConfirmed(t *testing.T) {
	b := newBench(t, "tree:2", input.Limits{})
	orders := map[string]int{}
	for i := range 2000 {
		g, h := b.pair(i % 3)
		player := []string{"", "L", "R", ""}[i%4]
		v := b.compare(g, h, Options{Player: player})
		gGame, hGame := b.game(g), b.game(h)
		order := b.order(gGame, hGame, 0)
		orders[order]++
		atLeast := order == "=" || order+player == ">L" || order+player == "<R"
		if v.Order != order || v.Equal != answer(order == "=") || player != "" && v.AtLeast != answer(atLeast) || atLeast != (v.Witness == "") {
			t.Fatalf("%s against %s for %q: the order is %s, but %+v", g, h, player, order, v)
		}
		if atLeast {
			continue
		}
		if gWinners, hWinners := b.confirm(gGame, hGame, v); player != "" && !favoursH(gWinners, hWinners, player) {
			t.Fatalf("%s against %s for %s: %+v", g, h, player, v)
		}
	}
	if len(orders) != 4 {
		t.Errorf("the pairs are too much alike: %v", orders)
	}
}

func TestSumOutcomeIsThatOfTheSum(t *testing.T) {
	for _, name := range []string{"tree", "tree:4", "tree:7"} {
		b := newBench(t, name, input.Limits{})
		for range 200 {
			g, x := b.s.Form(b.parse(braces(b.draw(3)))), b.s.Form(b.parse(braces(b.draw(2))))
			if got, want := SumOutcome(b.s, g, x, solver.Podium), b.naive.Outcome(b.naive.Add(b.copy(g), b.copy(x)), "podium"); got != want {
				t.Fatalf("%s: %s + %s is in %s, want %s", name, b.s.Forms().Short(g), b.s.Forms().Short(x), got, want)
			}
		}
	}
}

func TestWitnessIsTheSmallestBoard(t *testing.T) {
	b := newBench(t, "rhombination", input.Limits{})
	const hexagon = "<>/></<>"
	v := b.compare(hexagon, "0", Options{})
	b.confirm(b.game(hexagon), b.naive.Zero(), v)
	if size := b.parse(v.Witness).Size(); v.Kind != Board || v.Searched != size-1 {
		t.Fatalf("%+v", v)
	}
	for size := 1; size <= v.Searched; size++ {
		for p := range b.s.Enumerate(t.Context(), solver.Group{Size: size, Components: 1}, solver.Shard{}) {
			if x := b.game(p.String()); b.naive.Outcome(x, "podium") != b.naive.Outcome(b.naive.Add(x, b.game(hexagon)), "podium") {
				t.Errorf("%s is a smaller witness than %s", p, v.Witness)
			}
		}
	}
}

func TestOneMoveEachIsNotZero(t *testing.T) {
	b := newBench(t, "rhombination", input.Limits{})
	const g = "1_L+1_C+1_R"
	v := b.compare(g, "0", Options{BoardsOnly: true})
	b.confirm(b.game(g), b.naive.Zero(), v)
	if v.Kind != Board || b.parse(v.Witness).Size() != 11 || v.Cincotti != [3]string{"<", "<", "<"} {
		t.Errorf("%+v", v)
	}
	if v = b.compare(g, "0", Options{BoardsOnly: true, MaxSize: 6}); v.Equal != No || v.Witness != "" || !strings.Contains(v.Note, "none up to size 6") {
		t.Errorf("up to size 6: %+v", v)
	}
	v = b.compare(g, "0", Options{MaxSize: 6})
	if b.confirm(b.game(g), b.naive.Zero(), v); v.Kind == Board {
		t.Errorf("past the boards: %+v", v)
	}
}

// The witness must work when it is typed after a game and a plus sign.
func TestWitnessIsOneTermInEveryRuleset(t *testing.T) {
	for _, ruleset := range rulesets.All() {
		info := ruleset.Info()
		if info.Formless {
			continue
		}
		b := newBench(t, info.Name, input.Limits{})
		pairs := [][2]string{{info.Example, "0"}, {info.Example, info.Example + "+*"}}
		if info.Players == 2 {
			pairs = append(pairs, [2]string{"{9|}", "{10|}"}, [2]string{"{|-9}", "{|-10}"})
		}
		for _, pair := range pairs {
			v := b.compare(pair[0], pair[1], Options{MaxSize: 3})
			if v.Witness == "" {
				if v.Equal == No {
					t.Errorf("%s: %v has no witness: %+v", info.Name, pair, v)
				}
				continue
			}
			for i, want := range []string{v.GOutcome, v.HOutcome} {
				if result, err := b.s.Solve(t.Context(), b.parse(pair[i]+"+"+v.Witness), solver.Request{Convention: v.Convention}); err != nil || result.Outcome != want {
					t.Errorf("%s: %s+%s is in %s, not %s (%v)", info.Name, pair[i], v.Witness, result.Outcome, want, err)
				}
			}
		}
	}
}

func TestOnlyAWitnessDecidesWhereNoTheoryDoes(t *testing.T) {
	b := newBench(t, "tree:4", input.Limits{})
	if v := b.compare("{0,0|||}", "1_1", Options{}); v.Equal != Yes {
		t.Errorf("one tree: %+v", v)
	}
	b.confirm(b.game("1_1"), b.game("2_1"), b.compare("1_1", "2_1", Options{}))
	if v := b.compare("{0,1_1|||}", "2_1", Options{}); v.Equal != Unknown || v.Note == "" {
		t.Errorf("four players and no witness: %+v", v)
	}

	// An extra move never hurts a player who must win against a coalition.
	b = newBench(t, "tree", input.Limits{})
	if v := b.compare("{0,*||}", "{0||}", Options{Convention: solver.LastMove, Player: "L"}); v.AtLeast != Unknown || v.Witness != "" {
		t.Errorf("under last-move: %+v", v)
	}
}

func TestTallGamesAreToldApart(t *testing.T) {
	b := newBench(t, "tree", input.Limits{})
	if v := b.compare("200_L", "201_L", Options{}); v.Kind != Literal || len(v.Witness) > 20_000 {
		t.Errorf("a %s witness of %d bytes", v.Kind, len(v.Witness))
	}
}

func TestVerdictOutlivesAWitnessPastTheLimits(t *testing.T) {
	b := newBench(t, "tree", input.Limits{Depth: 6})
	if v := b.compare("1_L", "0", Options{Player: "L"}); v.AtLeast != No || v.Witness != "" || !strings.Contains(v.Note, "--max-depth") {
		t.Errorf("%+v", v)
	}
}

func TestCancellingStopsTheSearch(t *testing.T) {
	b := newBench(t, "rhombination", input.Limits{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := Options{MaxSize: 40, Player: "L", Progress: func(int) { cancel() }}
	if _, err := Games(ctx, b.s, b.parse("1_L"), b.parse("0"), options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTreesComeOnceEachInOrderOfMoves(t *testing.T) {
	table, seen := form.NewTable(3, nil), map[form.Form]int{}
	var counts []int
	for g := range trees(table) {
		if _, repeated := seen[g]; repeated {
			t.Fatalf("%s comes twice", table.Text(g))
		}
		moves := 0
		for p := range 3 {
			for _, option := range table.Options(g, p) {
				moves += 1 + seen[option]
			}
		}
		seen[g] = moves
		if moves == 4 {
			break
		}
		if moves == len(counts) {
			counts = append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	// Three moves: 3*12 single branches, 9*3 pairs of branches, and *.
	if want := []int{1, 3, 12, 64}; !slices.Equal(counts, want) {
		t.Errorf("got %v, want %v", counts, want)
	}
}

func TestTheSearchSurvivesTrimming(t *testing.T) {
	for name, pair := range map[string][2]string{"rhombination": {"<>/></<>", "0"}, "domineering": {"1/2", "1/4"}} {
		b := newBench(t, name, input.Limits{})
		want := b.compare(pair[0], pair[1], Options{MaxSize: 8})
		fillTables := func(int) { b.s.Budget().Spend(1 << 30) }
		if got := b.compare(pair[0], pair[1], Options{MaxSize: 8, Progress: fillTables}); got != want || got.Searched < 3 {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

// Every uncoloured graph of Col is 0 or *, so none tells 1 from 2, and those of 8 vertices would take an hour.
func TestTheSearchForABoardCountsAScriptsSteps(t *testing.T) {
	s := solver.New(abort.Must(rulesets.Lookup("col")), input.Limits{})
	one, two := abort.Must(s.Parse(t.Context(), "{0|}")), abort.Must(s.Parse(t.Context(), "{1|}"))
	v, err := Games(t.Context(), s, one, two, Options{})
	if err != nil || v.Kind != Constructed || v.Searched < 4 || v.Searched > 6 || v.Note != "only uncoloured graphs were tried" {
		t.Errorf("it gives %+v with error %v", v, err)
	}
}

func TestAStoppedSearchKeepsItsVerdict(t *testing.T) {
	b := newBench(t, "rhombination", input.Limits{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stopAtSize4 := func(size int) {
		if size == 4 {
			cancel()
		}
	}
	v, err := Games(ctx, b.s, b.parse("5_L"), b.parse("6_L"), Options{BoardsOnly: true, Progress: stopAtSize4})
	if !errors.Is(err, context.Canceled) || v.Equal != No || v.Witness != "" || v.Searched < 3 || !strings.Contains(v.Note, "stopped") {
		t.Errorf("got %+v and %v", v, err)
	}
}
