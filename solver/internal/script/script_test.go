package script_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

var smallLimits = input.Limits{Work: 100_000, Search: 100_000}

// answer returns a game's spelling and outcome, or the error that a command would print with status 2.
func answer(t *testing.T, source, game string, request solver.Request) string {
	t.Helper()
	var p solver.Position
	var result solver.Result
	r, err := rulesets.Script(t.Context(), "games/mine.star", source, smallLimits)
	if err == nil {
		s := solver.New(r, smallLimits)
		p, err = s.Parse(t.Context(), game)
		if err == nil {
			result, err = s.Solve(t.Context(), p, request)
		}
	}
	if err != nil && !input.IsBad(err) {
		t.Errorf("%v does not blame the input", err)
	}
	if err != nil {
		return err.Error()
	}
	return p.String() + " " + result.Outcome
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	const head = "players = 2\ndef moves(p, player):\n    "
	const never = "still running at its share of the work limit of 100000; if this is no endless loop, raise --max-work"
	for source, want := range map[string]string{
		head + "return [":                       ":3:13: got newline, want primary expression",
		head + "return [q]":                     ":3:13: undefined: q",
		head + "return [p + 1]":                 `:3:15: moves("ab", 0): unknown binary op: string + int`,
		head + "pass":                           `:2:5: moves("ab", 0): it returns None, and not a list; is a return missing?`,
		head + "return p[1:]":                   `:2:5: moves("ab", 0): it must return a list, not the string "b"`,
		head + "return [7]":                     `:2:5: moves("ab", 0): it returns the int 7, which is no position: a position is a string`,
		head + "fail('no', 2)":                  `:3:9: moves("ab", 0): no 2`,
		head + "while p == 'ab': pass":          `:3:13: moves("ab", 0): ` + never,
		head + "return [max(range(1 << 50))]":   `:3:22: moves("ab", 0): ` + never,
		head + "return moves(p, player)":        `:3:21: moves("ab", 0): calls are nested more than 10000 deep`,
		head + "return [p[::-1]]":               ":2:5: every game must end, but these moves go round in a cycle: ab -> ba -> ab",
		head + "return [p + '+c'] if p else []": ":2:5: every game must end, but these moves go round in a cycle: c -> c",
		head + "return ['*'] if p else []": `:2:5: moves("ab", 0): it returns the string "*", which is no position: ` +
			"column 1: it is written as a literal game is, which a position may not be",
		head + "return [p[1:]] if p else ['a']": `:2:5: moves("b", 0): it returns "", which is the game 0, ` +
			"and yet moves finds moves in it; spell that position otherwise",
		head + "return ['0'] if p == 'ab' else [''] if p else []": `:2:5: moves("ab", 0): it returns "0", which is the game 0, ` +
			"and yet moves finds moves in it; spell that position otherwise",
		"seen = []\n" + head + "seen.append(p)": `:4:16: moves("ab", 0): append: cannot append to frozen list`,
		"load('other.star', 'x')":               ":1:1: cannot load other.star: a script is one file, and reads no other",
		"x = time.now()":                        ":1:5: undefined: time",
		"while True: pass":                      ":1:1: " + never,
		"":                                      ": the script does not say how many play: add a line such as players = 3",
		"players = 27":                          ":1:1: players must be a number from 2 to 26, not the int 27",
		"players = 2":                           ": the script has no def moves(position, player)",
		"size = 3\n" + head + "pass":            ":1:1: size must be a function, as in def size(position), not the int 3",
		"normalize = str\n" + head + "pass":     ":1:1: cgtdb would never call normalize: spell it normalise",
		"board = 'grid'\n" + head + "pass":      `:1:1: board must be a kit, such as grid(split=True), not the string "grid"`,
		"board = grid(stones='LCR')\n" + head + "pass": ":1:1: the board has stones for 3 players, but players is 2",
		"board = strip(symmetry='turn')":               `:1:14: "turn" is no symmetry of this board, which has mirror`,
		"board = grid(split=True, rectangles=True)":    ":1:13: only a grid of squares that is not split can be kept to rectangles",
		"board = grid(stones='x.')":                    ":1:13: the symbol '.' is given twice",
		"board = ruleset('tree')":                      ":1:16: tree cannot be opened, since its positions are not games with forms of their own",
		"board = ruleset('domineering')\n" + head + "return board.moves(p, player) + [p.replace('.', '#', 1)]": ":1:1: that ruleset drops . " +
			"from every sum, and yet moves finds moves in it; use a kit such as grid() for this game",
		"convention = 'revenge'\n" + head + "pass": ":1:1: convention revenge needs 3 players, and mine has 2; " +
			"use one of normal, podium, last-move, elimination, misere",
	} {
		for _, request := range []solver.Request{{}, {OutcomeOnly: true}} {
			if got := answer(t, source, "ab", request); got != "games/mine.star"+want {
				t.Errorf("%s\ngives %s\nwant  games/mine.star%s", source, got, want)
			}
		}
	}
}

func TestAScriptNamesItsMoves(t *testing.T) {
	const head = "players = 2\nmoves = lambda p, player: [p[1:], p[:-1]] if p else []\nmove_names = lambda p, player: "
	for names, want := range map[string]string{
		"['end1', 'end2']":                          "end1 end2",
		"['end1', 'end1']":                          "end1 end1(2)",
		"[]\nmove_names = ['a list', 'of its own']": "move1 move2",
		"['end1']":                                  `it must return a list with a name for each of the 2 moves, not the list ["end1"]`,
		"['end1', '=1']":                            `it returns the string "=1"; a name is small letters and a digit`,
	} {
		r, err := rulesets.Script(t.Context(), "mine.star", head+names, input.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		s := solver.New(r, input.Limits{})
		p, err := s.Parse(t.Context(), "ab")
		if err != nil {
			t.Fatal(err)
		}
		moves, err := s.LegalMoves(t.Context(), p, solver.Request{})
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && moves[0].Name+" "+moves[1].Name != want {
			t.Errorf("%s gives %v with error %v, want %s", names, moves, err, want)
		}
	}
}

// stalks is Hackenbush on paths, in which a gap splits a row.
const stalks = `players = 2
def moves(row, player):
    return [row[:i] + row[(row + ".").index(".", i):] for i in range(len(row)) if row[i] == "LR"[player]]
`

func TestReading(t *testing.T) {
	const careful = stalks + `
example = "LR"
def size(row): return len(row.replace(".", ""))
def parts(row): return row.split(".")
def normalise(row):
    if row.upper().strip("LR."): fail("write L and R")
    return row.upper()
`
	const bits = "players = 2\ndef moves(p, player): return [p[:i] + 'x' + p[i + 1:] for i in range(len(p)) if p[i] == '01'[player]]"
	const numbers = "players = 2\nexample = '5'\ndef moves(p, player): return [str(int(p) - 1)] if p != '0' and player else []"
	for _, c := range []struct{ source, game, want string }{
		{stalks, " LR + R + 0 ", "R+LR R"},
		{stalks, "LR+(-1/2)", "LR+(-1/2) P"},
		{stalks, "LR+{0|0}", "LR+* L"},
		{stalks, "0", "0 P"},
		{stalks, "L\x00", `column 2: '\x00' cannot be part of a position`},
		{stalks, "L(", "column 3: its brackets do not pair off, so it could not be told from the next part of a sum"},
		{"players = 2\nmoves = lambda p, player: [p[1:]]", "abc", "abc N"},
		{"players = 2\nmoves = lambda p, player: [p + 'a'][len(p):]", "0",
			`games/mine.star:2:1: moves("", player) finds moves, but that text is the game 0; spell that position otherwise`},
		{bits, "1+00", "1+00 L"},
		{bits, "1+0", `games/mine.star:2:5: moves("0", player) finds moves, but that text is the game 0; spell that position otherwise`},
		{"players = 2\nboard = heaps(split=True)\nmoves = lambda n, player: [n + 1]", "1", "games/mine.star:3:1: every game must end, " +
			"but play goes 1 -> 2 -> 3 -> 4 -> 5 -> ... until the game is past the depth limit of 5000; raise it with --max-depth"},
		{careful, "lr..r", "R+LR R"},
		{careful, "R+1", "R+1 P"},
		{careful, "R+1/2", "R+1/2 R"},
		{careful, "R+LX", `column 3: games/mine.star:9:38: normalise("LX"): write L and R`},
		{numbers, "2", "2 R"},
		{numbers, "2+(2)", "2+(2) P"},
		{numbers, "2+1/2", "games/mine.star:3:38: moves(\"1/2\", 1): int: invalid literal with base 10: 1/2"},
		{stalks + "def normalise(row): return row[::-1]", "LR", "column 1: games/mine.star:4:5: normalise never comes to rest: LR -> RL -> LR"},
		{stalks + "def size(row): return -1", "LR", `column 1: games/mine.star:4:5: size("LR"): it must return a whole number from 0 to 2147483646, not the int -1`},
	} {
		if got := answer(t, c.source, c.game, solver.Request{}); got != c.want {
			t.Errorf("%q gives %s, want %s", c.game, got, c.want)
		}
	}
}

// TestHelpers has each expression printed by fail.
func TestHelpers(t *testing.T) {
	const boards = "g = grid(stones=['xX', 'o'])\nt = triangles()\nn = ruleset('nim')\n"
	for expression, want := range map[string]string{
		`g.place("../.#", ".#/..", "x")`:                 `[]`,
		`g.place("../..", ".#/..", "X")`:                 `["x./xx"]`,
		`g.slide(".x../#o#.", "x")`:                      `["x.../#o#.", "..x./#o#.", "...x/#o#."]`,
		`g.slide("x./..", "x", "bishop", leave="#")`:     `["#./.x"]`,
		`g.slide("x...", "x", [(0, 2)], most=1)`:         `["..x."]`,
		`g.cells("x#/.o", "xo"), g.cells("#.")`:          `([(0, 0), (1, 1)], [(0, 1)])`,
		`g.at("X.", (0, 0)), g.at("x.", (0, -1))`:        `("x", "#")`,
		`g.neighbours(".#/..", (0, 0)), g.stones`:        `([(1, 0)], ("x", "o"))`,
		`g.reach("x..o.", (0, 0), most=None)`:            `[(0, 1), (0, 2)]`,
		`g.put("2x2", {(0, 1): "o", (1, 0): "#"})`:       `.o/#.`,
		`g.put(".#", {(0, 1): "o"})`:                     `the cell (0, 1) of .# is absent, and so out of the game for good`,
		`g.at(".", 0)`:                                   `a cell is a pair (row, column), not the int 0`,
		`t.neighbours("></<>", (0, 0))`:                  `[(1, 0)]`,
		`t.put("></<>", {(1, 0): "."})`:                  `></.>`,
		`t.slide("<>", "<")`:                             `nothing slides on triangles: use replace or neighbours`,
		`n.players, n.moves("1,2", 0), n.positions(2)`:   `(3, ["2", "1", "1,1"], ["2"])`,
		`n.size("2,1"), n.parts("2,1"), n.normalise("")`: `(3, ["1", "2"], "")`,
	} {
		got := answer(t, boards+"fail(("+expression+"))", "0", solver.Request{})
		if !strings.HasSuffix(got, ": "+want) {
			t.Errorf("%s gives %s, want %s", expression, got, want)
		}
	}
	for expression, want := range map[string]string{
		`g.vertices, g.edges, g.neighbours(1)`:        `([0, 1, 2], [(0, 1), (1, 2)], [0, 2])`,
		`g.colour(2), g.colour((0, 1))`:               `(1, None)`,
		`g.paint([0, (1, 0)], 0).paint(2, None)`:      `0-1,1-2;0-1=L,0=L`,
		`g.remove([1, (0, 1)])`:                       `0,2;2=R`,
		`g.remove((0, 1)).add(5).add((5, 0))`:         `0-5,1-2;2=R`,
		`g == g.paint(2, 1), len(set([g, g.add(3)]))`: `(True, 2)`,
		`g.remove((0, 2))`:                            `the graph 0-1,1-2;2=R has no vertex or edge (0, 2)`,
		`g.paint(0, 2)`:                               `a colour is None or a player from 0 to 1, not the int 2`,
	} {
		got := answer(t, "players = 2\nboard = graph()\ndef moves(g, player): fail(("+expression+"))", "0-1,1-2;0=o", solver.Request{})
		if !strings.HasSuffix(got, ": "+want) {
			t.Errorf("%s gives %s, want %s", expression, got, want)
		}
	}
}

func digest(t *testing.T, source string) string {
	t.Helper()
	r, err := rulesets.Script(t.Context(), "mine.star", "players = 2\ndef moves(p, player): return []\n"+source, input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return r.Info().Digest
}

func TestTheDigestChangesWithAllButCommentsAndLayout(t *testing.T) {
	const every = `def f(a, b=1, *c, **d):
    x, y = [a[1:], a[:1], a[::1], -b, not b], {k: v for k, v in d.items() if k in (1.5, b"2", "3")}
    for i in c:
        if i: break
        elif b: continue
        else: pass
    while b: b -= 1
    return (lambda: x)() if a else {y.z: []}
`
	if got := digest(t, every); got != "024354c657867b741d4a1301b9b92d20d2ccd1ce7c09e47269eb1478ca1fe8ef" {
		t.Errorf("stored digests no longer match: this one is %s", got)
	}
	plain := digest(t, "def f(x):\n    if x: return x + 1, 'a'\n")
	if digest(t, "# why\n\ndef f( x ):\r\n\t'''Doc.'''\r\n\tif (x): # so\r\n\t\t'more'\r\n\t\treturn ((x +\r\n 0x1), \"a\",)") != plain {
		t.Error("comments and layout change the digest")
	}
	seen := map[string]string{}
	for _, body := range []string{
		"x = 1", "x = 1.0", "x = '1'", "x = b'1'", "x += 1", "y = 1", "x = -1", "x = +1", "x = [1]", "x = (1,)",
		"x = a[1:]", "x = a[:1]", "x = a[::1]", "x = a[1]", "x = a(1)", "x = (a - 1) - 2", "x = a - (1 - 2)", "x = a + 1 - 2",
		"x = a.b", "x = a.c", "x = 'a b'", "x = 'a  b'", "x = '#a'", "x = '#b'",
		"if a:\n  a()\n  a()", "if a:\n  a()\n else:\n  a()", "if a:\n  a()\n a()", "for x in a: break", "for x in a: continue",
		"x = [1 for x in a if a]", "x = [1 for x in a for x in a]", "return", "return None",
	} {
		sum := digest(t, "def f(a):\n "+body)
		if earlier, repeated := seen[sum]; repeated {
			t.Errorf("%q and %q have one digest", earlier, body)
		}
		seen[sum] = body
	}
}

func TestALoopEndsWithItsContext(t *testing.T) {
	r, err := rulesets.Script(t.Context(), "mine.star", "players = 2\ndef moves(p, player):\n    while p == 'a': pass\n    return []", input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	s := solver.New(r, input.Limits{Work: 1 << 60})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	looping, _ := s.Parse(t.Context(), "a")
	if _, err := s.Solve(ctx, looping, solver.Request{}); !errors.Is(err, context.DeadlineExceeded) || input.IsBad(err) {
		t.Errorf("the loop ends with %v", err)
	}
	other, _ := s.Parse(t.Context(), "b")
	if result, err := s.Solve(t.Context(), other, solver.Request{}); err != nil || result.Outcome != "P" {
		t.Errorf("the next game is %q with error %v", result.Outcome, err)
	}
}

func TestAListingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, err := rulesets.Script(ctx, "mine.star", stalks+"example = 'L'\ndef positions(size):\n    while True: pass", input.Limits{Work: 1 << 60})
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, cancel)
	for _, err = range solver.New(r, input.Limits{}).Enumerate(t.Context(), solver.Group{Size: 1, Components: 1}, solver.Shard{}) {
		break
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("the listing ends with %v", err)
	}
}

// By its steps alone, this loop would copy some 300 GB before it passed its share of the limit.
func TestALoopThatCopiesIsStopped(t *testing.T) {
	const copying = "players = 2\ndef moves(p, player):\n    row = 'x' * 1000000\n    while p == 'a': row += p\n    return []"
	r, err := rulesets.Script(t.Context(), "mine.star", copying, input.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	s := solver.New(r, input.Limits{Work: 2_000_000})
	p, _ := s.Parse(t.Context(), "a")
	if _, err := s.Solve(t.Context(), p, solver.Request{}); err == nil || !strings.Contains(err.Error(), "mine.star:4:") {
		t.Errorf("the loop ends with %v", err)
	}
}

func TestNames(t *testing.T) {
	for file, ok := range map[string]bool{"a/My-game_2.star": true, "my game.star": false, "2x.star": false, "nim:4.star": false, ".star": false} {
		if _, err := rulesets.Script(t.Context(), file, stalks, input.Limits{}); (err == nil) != ok {
			t.Errorf("%s gives %v", file, err)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add(stalks, "LR+1")
	f.Add("players=3\nboard=triangles(stones='LCR',split=True)\nmoves=lambda p,i:board.replace(p,'L<','<L',turns=True)", "L>/<C")
	f.Add("players=2\nboard=graph(split=True)\nmoves=lambda g,i:[g.remove(e) for e in g.edges]", "DQc")
	f.Add("players=2\nboard=heaps(count=2)\nmoves=lambda h,i:[[h[0],k] for k in range(h[1])]", "1,2")
	f.Fuzz(func(t *testing.T, source, game string) {
		if strings.ContainsAny(source, "*%") || strings.Contains(source, "+=") || strings.Contains(source, "print") {
			return // repetition can take any amount of memory
		}
		answer(t, source, game, solver.Request{})
	})
}
