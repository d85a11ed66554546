package migrations_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rhombination"
)

func boardSolver(t *testing.T) *solver.Solver {
	ruleset, err := rhombination.New("")
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(ruleset, input.Limits{})
}

// typedBoard draws a board as a person might type it: padded, ragged, spaced, and in any number of pieces.
func typedBoard(random *rand.Rand) string {
	rows, parity, gaps := make([]string, 1+random.IntN(6)), random.IntN(2), random.Float64()
	for r := range rows {
		for c := range random.IntN(7) {
			if random.Float64() < gaps {
				rows[r] += "."
			} else {
				rows[r] += "<>"[(r+c+parity)%2:][:1]
			}
		}
	}
	return strings.Join(rows, []string{"/", " / "}[random.IntN(2)])
}

func TestSymmetryInSQLAgreesWithTheSolver(t *testing.T) {
	db, s, random := testdb.Open(t), boardSolver(t), rand.New(rand.NewPCG(1, 2))
	typed := []string{"0", "<+0", "<+>", "0+<>", ".", "/", "<>+<>", strings.Repeat("<>/></", 20) + "<>"}
	for size := 1; size <= 6; size++ {
		for p := range s.Enumerate(t.Context(), solver.Group{Size: size, Components: 1}, solver.Shard{}) {
			typed = append(typed, p.String())
		}
	}
	for range 300 {
		typed = append(typed, "."+typedBoard(random)+".", typedBoard(random)+".+"+typedBoard(random)+".")
	}
	var boards []string
	positions := map[string]solver.Position{}
	for _, text := range typed {
		p, err := s.Parse(t.Context(), text)
		if err == nil {
			boards, positions[text] = append(boards, text), p
			continue
		}
		if _, sqlErr := db.Pool.Exec(t.Context(), `SELECT normalise($1)`, text); sqlErr == nil {
			t.Errorf("normalise takes %q, which the solver refuses: %v", text, err)
		}
	}
	if len(boards) < 400 {
		t.Fatalf("only %d boards are well formed", len(boards))
	}

	degrees := []int{0, 60, 120, 180, 240, 300, -60, 420}
	var board, normal string
	var turns, mirrors []string
	rows, _ := db.Pool.Query(t.Context(), `
		SELECT board, normalise(board), ARRAY(SELECT turn(board, d) FROM unnest($2::integer[]) d),
		       ARRAY[reflect(board, 'L'), reflect(board, 'C'), reflect(board, 'R')]
		FROM unnest($1::text[]) board`, boards, degrees)
	if _, err := pgx.ForEachRow(rows, []any{&board, &normal, &turns, &mirrors}, func() error {
		p := positions[board]
		if normal != p.String() {
			t.Errorf("normalise(%q) = %s, want %s", board, normal, p)
		}
		for i, d := range degrees {
			if want, err := rhombination.Turn(p, d); err != nil || turns[i] != want.String() {
				t.Errorf("turn(%q, %d) = %s, want %v (%v)", board, d, turns[i], want, err)
			}
		}
		for player, got := range mirrors {
			if want, err := rhombination.Reflect(p, player); err != nil || got != want.String() {
				t.Errorf("reflect(%q, %d) = %s, want %v (%v)", board, player, got, want, err)
			}
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

func TestSymmetryInSQLRefusesWhatIsNoBoard(t *testing.T) {
	db := testdb.Open(t)
	for call, want := range map[string]string{
		`normalise('')`:       "empty text",
		`normalise('<>+')`:    "is not a Rhombination board",
		`normalise('1_L')`:    "is not a Rhombination board",
		`normalise('<>/<')`:   "row 2, column 1 points the wrong way",
		`turn('<>', 45)`:      "multiple of 60 degrees, not 45",
		`reflect('<>', 'LC')`: "a player is L, C or R",
	} {
		if _, err := db.Pool.Exec(t.Context(), "SELECT "+call); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", call, err, want)
		}
	}
	if got := testdb.Lines(t, db, `SELECT num_nulls(normalise(NULL), turn('<>', NULL), reflect('<>', NULL))`); got[0] != "3" {
		t.Errorf("%s of 3 calls with a NULL give NULL", got[0])
	}
}
