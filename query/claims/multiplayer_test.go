package claims

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

func TestMultiplayerClaims(t *testing.T) {
	db := testdb.Open(t)
	for _, name := range []string{"nim", "moore:2", "impartial", "cutblock", "cutcake", "domineering3d", "rhombination"} {
		r, err := rulesets.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := ingest.Import(t.Context(), db, ingest.Plan{Ruleset: r, MaxSize: 3, Components: 2}, ingest.WorkOptions{Workers: 1}); err != nil {
			t.Fatal(err)
		}
	}
	// Each refuted claim, with a piece of its evidence. The others hold.
	refuted := map[string]string{
		"straffin-decisions":          "g = 1,2,2  g is QQQ",
		"chang-option-of-three-heaps": "g = 1,1  g is in CRL, not LCR, convention = last-move",
		"propp-table":                 "g = 2x3x1  g is CLC, not CCC",
		"propp-claim-2":               "g = 1x2x3  x = 3x2x1  g has the value 0,2,2 and x has 2,2,0, but g+x has 0,1,0, not 0,2,0",
		"propp-rounding-up":           "g = 1x2x3  g is RRC",
		"propp-logarithms":            "g = 1x1x4  g has the value 0,0,3",
		"propp-forced-winner":         "g = 3x3x4  g is RRQ",
		"cutcake-rounding-up":         "g = 2x3  g is in P",
		"cincotti-idle-player":        "g = 1x1x1  g is RLC",
	}
	checked := map[string]string{
		"propp-table": "all 27 blocks, of which 12 differ", "cincotti-boxes": "all 35 boxes: 28 are QQQ", "propp-small-heaps": "n up to 200: 402 games",
	}
	for _, claim := range slices.Concat(li(), proppImpartial(), proppCutblock(), cincotti()) {
		t.Run(claim.Name, func(t *testing.T) {
			s, err := search(t.Context(), db, claim, "")
			if err != nil {
				t.Fatal(err)
			}
			want, isFalse := refuted[claim.Name]
			if !isFalse && s.status() != Holds {
				t.Errorf("it is %s, with evidence %v and needs %v", s.status(), s.evidence, s.lacking)
			}
			if isFalse && !slices.ContainsFunc(s.evidence, func(e Counterexample) bool { return strings.HasPrefix(e.String(), want) }) {
				t.Errorf("the evidence %v lacks %q", s.evidence, want)
			}
			if !strings.Contains(joinNotes(s.covered), checked[claim.Name]) {
				t.Errorf("it covered %q, want %q", s.covered, checked[claim.Name])
			}
		})
	}

	// Stored rows take an open conjecture past the range that its search solves.
	testdb.Exec(t, db, `UPDATE cgt_position SET position = '9x9x9' WHERE ruleset = 'cutblock' AND position = '3x1x1'`)
	cubes := proppCutblock()[slices.IndexFunc(proppCutblock(), func(c Claim) bool { return c.Name == "propp-cubes" })]
	if s, err := search(t.Context(), db, cubes, ""); err != nil || len(s.evidence) != 1 || s.evidence[0].G != "9x9x9" {
		t.Errorf("a stored cube in LLL gives %+v and error %v", s, err)
	}
}
