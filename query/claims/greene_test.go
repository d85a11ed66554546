package claims

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func solverOf(t *testing.T, name string) *solver.Solver {
	t.Helper()
	ruleset, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return solver.New(ruleset, input.Limits{})
}

func TestGreeneOnTheStarterSet(t *testing.T) {
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 12, 3)
	s, table := solverOf(t, "rhombination"), naive.NewTable(3)
	game := func(text string) *naive.Game {
		p, err := s.Parse(t.Context(), text)
		if err != nil {
			t.Fatal(err)
		}
		return naive.Walk(table, p)
	}
	outcome := func(text string) string { return table.Outcome(game(text), "podium") }
	safe := func(text string) string { return table.Outcome(game(text), "unique-loser") }
	withTurns := func(board string) string {
		return testdb.Lines(t, db, `SELECT g || '+' || turn(g, 60) || '+' || turn(g, 120) FROM (VALUES ('`+board+`')) v (g)`)[0]
	}
	refutes := map[string]func(e Counterexample) bool{
		"greene-conjecture-1": func(e Counterexample) bool { return outcome(e.G) == "RLC" && outcome(e.G+"+"+e.X) != outcome(e.X) },
		"greene-conjecture-2": func(e Counterexample) bool { return strings.Contains("LRC CLR RCL", outcome(e.G)) },
		"greene-conjecture-3": func(e Counterexample) bool {
			sum := withTurns(e.G)
			return game(sum) == game(e.G+"+"+e.X) && outcome(sum) != "RLC"
		},
		"unique-loser-conjecture-1": func(e Counterexample) bool { return safe(e.G) == safe("0") && safe(e.G+"+"+e.X) != safe(e.X) },
		"unique-loser-conjecture-3": func(e Counterexample) bool {
			sum := withTurns(e.G)
			return game(sum) == game(e.G+"+"+e.X) && safe(sum) != safe("0")
		},
		"greene-conjecture-4": func(e Counterexample) bool { return outcome(e.G+"+"+e.X) != outcome(e.X) },
		"greene-figure-3-1": func(e Counterexample) bool {
			words := strings.Fields(e.Detail) // such as 1_R >=_L 0
			better, worse, player := outcome(words[0]+"+"+e.X), outcome(words[2]+"+"+e.X), words[1][3]
			return better[0] != player && worse[0] == player || better[1] != player && worse[1] == player || better[2] != player && worse[2] == player
		},
	}
	holdsWithin := map[string]string{
		"greene-table-3": "day 0: RLC; day 1: LCC LCR LLC LLR RCC RCR RLR; day 2: CCC CCL CCR CRL CRR LCL LLL LRL LRR RRR; " +
			"day 3: CLC CLL CRC RLL RRC RRL; day 4: CLR LRC RCL",
		"greene-proposition-2": "up to size 12", "greene-proposition-3": "g = 1, 8, 81, 845;", "greene-proposition-4": "is -1",
		"greene-theorem-3-2": "61,156 stored positions", "greene-two-suffice": "61,156 stored positions",
		"greene-numbers":   "x, y and z up to 12: 2,197 games",
		"boards-are-rigid": "up to size 12",
	}
	all := results(t, db)
	for name, confirms := range refutes {
		if all[name].Status != Refuted {
			t.Errorf("%s is %s", name, all[name].Status)
		}
		for _, e := range all[name].Evidence {
			if !confirms(e) {
				t.Errorf("the naive solver does not confirm %s against %s", e, name)
			}
		}
	}
	for name, checked := range holdsWithin {
		if r := all[name]; r.Status != Holds || !strings.Contains(r.Checked, checked) {
			t.Errorf("%s is %s within %q, want %q", name, r.Status, r.Checked, checked)
		}
	}
	for name, r := range all {
		if r.Status != Unchecked && r.IsKnownFalse() != (r.Status == Refuted) {
			t.Errorf("%s is %s, but knownFalse says otherwise", name, r.Status)
		}
	}
	unrefutable := all["boards-separate-boards"]
	if unrefutable.Status != Unchecked || !strings.Contains(unrefutable.Note, "evidence only") || !strings.Contains(unrefutable.Checked, "up to size 12") {
		t.Errorf("%+v", unrefutable)
	}
	if r := all["greene-figure-3-1"]; len(r.Evidence) != 6 || !strings.Contains(r.Checked, "breaks 1_L >=_L 0, 1_C >=_C 0, 1_R >=_R 0") {
		t.Errorf("%+v", r)
	}
}

// wantPlanted checks that a shipped claim's search finds a wrong row, and that the replay then rejects it.
func wantPlanted(t *testing.T, db *store.Store, name, g string) {
	t.Helper()
	all := shipped()
	claim := all[slices.IndexFunc(all, func(c Claim) bool { return c.Name == name })]
	claim.TimeLimit = time.Minute
	s, err := search(t.Context(), db, claim, "")
	if len(s.evidence) == 0 || s.evidence[0].G != g || err == nil || !strings.Contains(err.Error(), "run 'cgtdb verify'") {
		t.Errorf("%s finds %v (%v), want %s", name, s.evidence, err, g)
	}
}

// A claim that holds is worth something only if its check could have failed.
func TestTheClaimsThatHoldFindPlantedRows(t *testing.T) {
	s := solverOf(t, "rhombination")
	p, err := s.Parse(t.Context(), "{1_R||0,1_L}")
	if err != nil {
		t.Fatal(err)
	}
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 7, 1)
	testdb.Exec(t, db, `UPDATE cgt_position SET outcome = 'LRC' WHERE position = '<>';
		UPDATE cgt_census SET outcome = 'LRC' WHERE size = 2 AND outcome = 'RCC'`)
	testdb.Exec(t, db, `UPDATE cgt_position SET form_id = $1 WHERE position IN ('</>', '>/<')`, s.Forms().ID(s.Form(p)).String())
	for name, g := range map[string]string{
		"greene-table-3": "<>", "greene-theorem-3-2": "<>", "greene-two-suffice": "<>",
		"greene-proposition-2": "</>", "boards-are-rigid": "</>",
	} {
		wantPlanted(t, db, name, g)
	}
}

// The first and the last of the three spellings are half-turns of each other.
func TestRigidityFallsToAThirdBoardOfOneForm(t *testing.T) {
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 6, 1)
	testdb.Exec(t, db, `UPDATE cgt_position SET form_id = (SELECT form_id FROM cgt_position WHERE position = '.</<>') WHERE position = '</>'`)
	wantPlanted(t, db, "boards-are-rigid", ".</<>")
}

func TestBerlekampFallsToThePublishedBoardAlone(t *testing.T) {
	const name = "berlekamp-temperature"
	db := testdb.Open(t)
	storeUpTo(t, db, "domineering", 6, 1)
	r := results(t, db, name)[name]
	if r.Status != Refuted || len(r.Evidence) != 1 || !strings.Contains(r.Evidence[0].Detail, "33/16; found by Mazur") || !strings.Contains(r.Checked, "size 6") {
		t.Errorf("%+v", r)
	}
	testdb.Exec(t, db, `UPDATE cgt_form SET temperature = 2.5 WHERE value = '+-1'`)
	wantPlanted(t, db, name, "../..")
}
