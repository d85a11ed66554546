package claims

import (
	"io"
	"slices"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver"
)

func analyseUnder(t *testing.T, db *store.Store, name string, c solver.Convention, maxSize int) {
	t.Helper()
	plan := analyze.Plan{Ruleset: solverOf(t, name).Ruleset(), Convention: c, MaxSize: maxSize, TestSize: 1, Components: 1}
	abort.Must(analyze.Run(t.Context(), db, plan, io.Discard))
}

// wantSameGroupsByViews checks that a login without the tables is told the same reach.
func wantSameGroupsByViews(t *testing.T, db *store.Store, rows tables.Requested) {
	t.Helper()
	role, url := testdb.Login(t, db)
	testdb.Exec(t, db, `GRANT SELECT ON positions, outcomes, coverage TO `+role)
	reader := abort.Must(store.Connect(t.Context(), store.Config{URL: url, Rulesets: db.Rulesets}))
	defer reader.Close()
	want := abort.Must(rows.Groups(t.Context(), db.Pool))
	got, err := rows.Groups(t.Context(), reader.Pool)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the views give %v, %v; want %v", got, err, want)
	}
}

func TestAClaimWaitsForOutcomesOnRequest(t *testing.T) {
	t.Parallel()
	const (
		boards     = `SELECT position AS g FROM outcomes WHERE ruleset = 'rhombination' AND `
		nobodySafe = boards + `convention = 'unique-loser' AND outcome = '-/-/-'`
		advice     = "run 'cgtdb analyze --ruleset rhombination --max-size 5 --convention unique-loser'"
	)
	db := testdb.Open(t)
	storeUpTo(t, db, "rhombination", 5, 1)
	analyse(t, db, "rhombination", 5, 1)
	want(t, db, nobodySafe, Unchecked, advice)
	want(t, db, boards+`outcome = '-/-/-'`, Unchecked, advice)
	want(t, db, boards+`convention LIKE 'uni%'`, Unchecked, advice)

	// A claim about every convention holds for those that are stored, and is checked again when there are more.
	open := added(t, db, Claim{Name: "open", Query: boards + `outcome LIKE '%/%'`})
	analyseUnder(t, db, "rhombination", solver.UniqueLoser, 3)
	again := results(t, db, "open")["open"]
	if open.Status != Holds || again.Status != Refuted {
		t.Errorf("it is first %+v, and then %+v", open, again)
	}
	want(t, db, nobodySafe, Holds, "complete up to size 3 with 1 component, and not analysed in full beyond that")
	want(t, db, boards+`outcome LIKE 'x%'`, Holds, "complete up to size 3 with 1 component")
	want(t, db, boards+`convention = 'podium' AND outcome = 'LRC'`, Holds, "complete up to size 5 with 1 component")
	wantSameGroupsByViews(t, db, tables.Requested{Ruleset: "rhombination", Convention: solver.UniqueLoser})
	want(t, db, boards+`convention = 'misere'`, Unchecked, "--convention misere")
	want(t, db, boards+`convention = 'unique-loser' AND outcome = 'RC/LR/LC'`, Unchecked, "stores it as 'CR/LR/LC'")
}

// Cutcake's 2x2 equals 0 in normal play, and so is a part of no enumerated sum.
func TestNoSumsOfTwoPlayersAreCompleteInMiserePlay(t *testing.T) {
	t.Parallel()
	const (
		joined    = `SELECT position AS g FROM positions JOIN outcomes o USING (ruleset, position) WHERE ruleset = 'cutcake' AND `
		stored    = `FROM positions WHERE ruleset = 'cutcake' AND `
		noSums    = "no sums of cutcake are complete under misere"
		connected = "may leave out parts that equal 0 in normal play; cutcake is complete up to size 6 with 1 component)"
	)
	db := testdb.Open(t)
	servicetest.Link(t, db, service.DefaultLimits())
	storeUpTo(t, db, "cutcake", 6, 2)
	analyseUnder(t, db, "cutcake", solver.Misere, 6)
	want(t, db, joined+`o.convention = 'misere' AND o.outcome = 'P'`, Holds, connected)
	want(t, db, joined+`o.convention = 'misere' AND o.outcome = 'P' AND components = 2`, Unchecked, noSums)
	want(t, db, joined+`o.convention = 'normal' AND o.outcome = 'N' AND components = 2`, Holds, "with 1 to 2 components")
	want(t, db, joined+`o.convention = 'misere' AND o.outcome = 'L'`, Refuted, "g = 1x2  a row of the query  (cutcake under misere)")

	want(t, db, `SELECT position AS g `+stored+`outcome(position, ruleset, 'misere') = 'P'`, Holds, connected)
	want(t, db, `SELECT g, x FROM sums WHERE ruleset = 'cutcake' AND outcome(g || '+' || x, ruleset, 'misere') = 'P'`, Unchecked, noSums)
	want(t, db, `SELECT position AS g, 'N' AS expected, 'misere' AS convention `+stored+`value = '0' AND position NOT IN ('2x3', '3x2')`, Holds, connected)
	want(t, db, `SELECT FROM positions p, solve(p.position, 'cutcake', 'misere') s WHERE p.ruleset = 'cutcake' AND s.value = '1'`,
		Unchecked, "value is NULL in every row of cutcake under misere")
}
