package rulesets_test

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func spellingOf(t *testing.T, s *solver.Solver, text string) string {
	t.Helper()
	p, err := s.Parse(t.Context(), text)
	if err != nil {
		return err.Error()
	}
	return p.String()
}

func TestGamesAsPeopleTypeThem(t *testing.T) {
	for ruleset, spellings := range map[string]map[string]string{
		"tree:2": {
			"1 *": "1*", "* 2": "*2", "1/2 ^ *": "1/2^*", "2 Tiny (2)": "2Tiny(2)", "{1 * | 0}": "{1*|0}", "^ <2>": "^<2>",
			"⇑": "^^", "⇓∗": "vv*", "½": "1/2", "−1½": "-3/2", "2 3/4": "11/4", "1⁄2": "1/2", "１２": "12",
			"{0｜∗2}": "^*3", "{1‖0|−1}": "{1||0|-1}", "⧿(2)": "Miny(2)", "\ufeff1\u00a0+\u20091": "2",
			"*(3+5)": "*8", "*(2-2)": "0", "*9223372036854775807+*": "*9223372036854775806",
			"3+-1": "{4|2}", "3 + - 1": "2", "3+−1": "2", "+−1": "+-1", "1/2^2": "1/2^^",
		},
		"domineering": {
			"2 x 3": ".../...", "2 × 3": ".../...", "(2x3)": ".../...", ". . / . .": "../..", ". .\n. .": "../..", "…/…": ".../...",
			"2x3-2x3": "0", "2x3 − 2x3": "0", "-2x3": "{1/2|-2}", "-(2x3+1)": "{-1/2|-3}",
			"2x3-1": ".../...+(-1)", "2x1-1x2-1x2": "3", "-1^-1x2": "^", "2x3±1": ".../...+(+-1)", "2x3 + - 1": ".../...+(-1)",
		},
		"nim:2": {
			"18 11 9": "9,11,18", "(1,3,6)": "1,3,6", "[1, 3, 6]": "1,3,6", "1\n2": "1,2", "1,2-3": "0", "[3]-[1]": "*2",
			"(3)": "(3)", "3-1": "(2)", "-3": "-3", "1,2-(3)": "1,2+(-3)",
		},
		"nim":          {"1 2 3": "1,2,3", "(1,2)": "1,2", "(1,2,3,4)": "1,2,3,4", "[1,2,3]": "1,2,3", "(1,2,3)": "3_L+4_R+5_C"},
		"moore:2:2":    {"(1 2)": "1,2", "1,2-1,2": "0"},
		"octal:0.77":   {"3 4": "3,4", "(3,4)": "3,4"},
		"chomp":        {"(3, 3, 1)": "3,3,1"},
		"col":          {"0-1 1-2": "0-1,1-2", "0–1": "0-1", "[0-1,1-2]-[0-1,1-2]": "0", "(0-1,1-2)-(0-1,1-2)": "0"},
		"amazons":      {"x . . / . . o": "x../..o", "x..o-x..o": "0"},
		"toads":        {"t t . f": "tt.f", "-t.f": "*"},
		"impartial":    {"* 2": "{0,{0}}", "{∅}": "{0}"},
		"rhombination": {"◁▷": "<>", "＜＞": "<>", "(<>+<>)": "<>+<>", "{0‖}": "1_L", "∗": "*", "<>.\r\n><>\r\n<><": "<>./><>/<><"},
	} {
		s := solver.New(lookup(t, ruleset), input.Limits{})
		for typed, want := range spellings {
			if got := spellingOf(t, s, typed); got != want {
				t.Errorf("%s reads %q as %s, want %s", ruleset, typed, got, want)
			}
		}
	}
}

func TestWhatCouldBeTwoGamesIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"amazons", "x.. ..o", "column 4: this space could mean several things"},
		{"toppling:3", "LCR L", "column 4: this space could mean several things"},
		{"nim:2", "0-1,0-2,1-2", "column 2: these look like edges"},
		{"col", "0 1", "column 3"},
		{"col", "0-1-2", "column 4: found '-'"},
		{"tree:2", "1 2", "column 3: expected +, - or the end"},
		{"tree:2", "{∅|∅}", "column 2: expected a game, not '∅'"},
		{"tree:2", "{0｜∅}", "column 4: expected a game, not '∅'"},
		{"tree", "{∅|∅|∅}", "column 2"},
		{"tree:2", "↑★", "column 2: expected +, - or the end"},
		{"tree:2", "½2", "column 2: expected +, - or the end"},
		{"tree:2", "⇑2", "column 2: expected +, - or the end"},
		{"tree:2", "2²", "column 2: expected +, - or the end"},
		{"tree:2", "1 3/2", "column 3: the fraction of a mixed number is less than 1"},
		{"tree:2", "*(1/2)", "column 3: the count of a star is a whole number"},
		{"tree:2", "{½｜⅓}", "column 4: 1/3 is not a short game"},
		{"domineering", "2 x 3 + 2 x q", "column 13: expected the number of columns"},
		{"domineering", "2x3-", "column 5: a game is missing beside -"},
		{"domineering", "2x3+-2x2", "column 4: +- is the switch of a value"},
		{"moore:2", "(1,2)+(1,1)", "column 1"},
		{"rhombination", "<>-<>", "column 3: a game of 3 players has no negative"},
		{"rhombination", "*2", "column 2: a star has no count among 3 players"},
		{"hackenbush:2", "LR", "as in AB, or use the ruleset rgb-hackenbush"},
		{"hackenbush", "LCR", "write A, B and C for the edges of Left, Center and Right"},
		{"hackenbush:2", "ACF", "F needs --ruleset hackenbush:6 or more"},
	} {
		_, err := solver.New(lookup(t, c[0]), input.Limits{}).Parse(t.Context(), c[1])
		if !input.IsBad(err) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %q gives %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestADifferenceNeedsNormalPlay(t *testing.T) {
	s := solver.New(lookup(t, "domineering"), input.Limits{})
	for text, isRead := range map[string]bool{"2x3-2x3": false, "(2x2+*+*)": false, "(2 × 3)": true, "(2x3)+(2x2)": true} {
		_, err := s.ParseUnder(t.Context(), text, "misere")
		if (err == nil) != isRead {
			t.Errorf("under misere, %s gives %v", text, err)
		}
	}
}

// A space where the text allows one, or a wide letter, leaves the game as it is or has it refused.
func TestTypingNeverMakesAnotherGame(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	for _, r := range rulesets.All() {
		s := solver.New(r, input.Limits{})
		example := r.Info().Example
		want := spellingOf(t, s, example)
		widen := func(symbol rune) rune {
			if symbol == ' ' || random.IntN(2) == 0 {
				return symbol
			}
			return symbol - '!' + '！'
		}
		for range 20 {
			typed := strings.Map(widen, example)
			if got := spellingOf(t, s, typed); got != want {
				t.Errorf("%s reads %q as %s, want %s", r.Info().Name, typed, got, want)
			}
		}
		for at := range example {
			typed := example[:at] + " " + example[at:]
			p, err := s.Parse(t.Context(), typed)
			if err == nil && p.String() != want {
				t.Errorf("%s reads %q as %s, want %s", r.Info().Name, typed, p, want)
			}
		}
		if !r.Info().Formless && r.Info().Players == 2 && !r.Info().Literal {
			difference := "[" + example + "]-[" + example + "]"
			if got := spellingOf(t, s, difference); got != "0" {
				t.Errorf("%s reads %s as %s", r.Info().Name, difference, got)
			}
		}
	}
}

func TestDeepBracketsAreRefusedAtALimit(t *testing.T) {
	const depth = 100_000
	text := strings.Repeat("( ", depth) + "2x3" + strings.Repeat(")", depth)
	_, err := solver.New(lookup(t, "domineering"), input.Limits{}).Parse(t.Context(), text)
	if err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

// Each sign once cost a look at the rest of the text, which came to minutes.
func TestAMegabyteOfMinusSignsIsRefusedSoon(t *testing.T) {
	for _, text := range []string{strings.Repeat("-", 1_000_000) + "<>", strings.Repeat("q-", 500_000) + "q"} {
		start := time.Now()
		_, err := solver.New(lookup(t, "rhombination"), input.Limits{}).Parse(t.Context(), text)
		taken := time.Since(start)
		if !input.IsBad(err) || taken > 10*time.Second {
			t.Errorf("%.10s... gives %v in %s", text, err, taken)
		}
	}
}

func primesBelow(n int64) string {
	var primes []string
	for k := range n {
		if big.NewInt(k).ProbablyPrime(0) {
			primes = append(primes, strconv.FormatInt(k, 10))
		}
	}
	return strings.Join(primes, ",")
}

func TestLargeHeapsAndImpartialSubtraction(t *testing.T) {
	for _, c := range [][3]string{
		{"nim:2", "2305843009213693952", "*2305843009213693952"},
		{"nim:2", "9223372036854775807,1", "*9223372036854775806"},
		{"subtraction:2,3,7", "9", "*2"}, // the values repeat 0, 0, 1, 1, 2 (Winning Ways, chapter 4)
		{"subtraction:{7, 3, 2}", "10", "0"},
		{"subtraction:" + primesBelow(1000), "9", "0"}, // the losing heaps begin 0, 1, 9, 10, 25 (OEIS A025043)
		{"subtraction:" + primesBelow(1000), "25", "0"},
		{"subtraction:" + primesBelow(1000), "8", "*4"},
	} {
		s := solver.New(lookup(t, c[0]), input.Limits{})
		p, err := s.Parse(t.Context(), c[1])
		if err != nil {
			t.Fatal(err)
		}
		result, err := s.Solve(t.Context(), p, solver.Request{})
		if err != nil || result.Value != c[2] {
			t.Errorf("%.30s %s is %s, %v; want %s", c[0], c[1], result.Value, err, c[2])
		}
	}
	if name := lookup(t, "subtraction:7,2,3").Info().Name; name != "subtraction:2,3,7|2,3,7" {
		t.Errorf("one game has a second name, %s", name)
	}
}

// The board has few squares for its size, and yet its value is past the work limit.
func TestABoardThatOnlyLooksEasyIsSearched(t *testing.T) {
	s := solver.New(lookup(t, "domineering"), input.Limits{Work: 1 << 17})
	p, err := s.Parse(t.Context(), "....../..#.../#...../....../.#.#../......")
	if err != nil {
		t.Fatal(err)
	}
	result, err := s.Solve(t.Context(), p, solver.Request{OutcomeOnly: true})
	if err != nil || result.Outcome != "N" {
		t.Errorf("got %q, %v", result.Outcome, err)
	}
}
