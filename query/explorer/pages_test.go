package explorer_test

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/cgtdb/cgtdb/docs"
	"github.com/cgtdb/cgtdb/internal/expected"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/claims"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// TestPages shares one small database among everything that only reads it.
func TestPages(t *testing.T) {
	db := database(t)
	servicetest.Link(t, db, service.DefaultLimits())
	fill(t, db, "rhombination", 8, 2)
	fill(t, db, "domineering", 5, 1)
	fill(t, db, "hackenbush", 2, 2)
	check(t, db, "greene-conjecture-1", "greene-conjecture-2", "greene-proposition-4")
	s := serve(t, db, explorer.Config{})
	for name, test := range map[string]func(*testing.T, site, *store.Store){
		"the heat map counts what its galleries list": testHeatMap,
		"a stored position":                           testStoredPosition,
		"a position that is not stored":               testUnstoredPositions,
		"a form":                                      testForm,
		"comparisons":                                 testCompare,
		"the cookbook runs in the console":            testCookbook,
		"results link to pages":                       testResultLinks,
		"every link answers, to 20 clients at once":   testLinks,
		"bad addresses":                               testBadAddresses,
		"search":                                      testSearch,
		"notes on a spelling":                         testSpellingNotes,
		"the search box":                              testSearchBox,
		"a form by the beginning of its id":           testFormPrefix,
		"lists of equal positions":                    testEqualLists,
		"a gallery says what it lists":                testGalleryWords,
		"nothing is cut for good":                     testNothingIsCut,
		"the console lists functions":                 testFunctions,
		"messages name no flag":                       testMessages,
		"likely readings come first":                  testLikelyReadings,
		"in a browser":                                testBrowser,
	} {
		t.Run(name, func(t *testing.T) { test(t, s, db) })
	}
}

type listed struct{ Position, Outcome string }

func testHeatMap(t *testing.T, s site, db *store.Store) {
	home := twin[struct {
		Positions int
		HeatMap   struct {
			Sizes []struct {
				Size     int
				Complete bool
				Counts   map[string]int
			}
		} `json:"heat_map"`
	}](t, s, at("/home"))
	if want := testdb.Lines(t, db, `SELECT count(*) FROM positions`)[0]; strconv.Itoa(home.Positions) != want {
		t.Errorf("%d positions, want %s", home.Positions, want)
	}
	last := home.HeatMap.Sizes[len(home.HeatMap.Sizes)-1]
	if last.Size != 8 || !last.Complete {
		t.Fatalf("the last row is %+v", last)
	}
	var shown []string
	for outcome, count := range last.Counts {
		before := len(shown)
		for page, pages := 1, 1; page <= pages; page++ {
			gallery := twin[struct {
				Pages     int
				Positions []listed
			}](t, s, at("/gallery", "size", "8", "outcome", outcome, "page", strconv.Itoa(page)))
			pages = gallery.Pages
			for _, p := range gallery.Positions {
				shown = append(shown, p.Position+" "+p.Outcome)
			}
		}
		if len(shown)-before != count {
			t.Errorf("%s: the map counts %d, and the gallery lists %d", outcome, count, len(shown)-before)
		}
	}
	slices.Sort(shown)
	want := testdb.Lines(t, db, `SELECT position, outcome FROM positions WHERE ruleset = 'rhombination' AND size = 8 AND components = 1 ORDER BY 1`)
	if !slices.Equal(shown, want) {
		t.Errorf("the galleries list %d positions, which are not the %d stored", len(shown), len(want))
	}
	s.want(t, at("/gallery", "size", "9"), http.StatusOK, "0 stored", "not complete")
}

type position struct {
	Position, Outcome string
	Stored            bool
	Birthday          *int
	FormID            *string `json:"form_id"`
	Value, Form       *string
	Outcomes          []struct{ Convention, Outcome string }
	Options           []struct{ Options []struct{ URL string } }
	Moves             []struct {
		Player, To, Winner, Move string
		Best                     bool
	}
	Equal, Symmetries []listed
	Notes, SQL        []string
}

func testStoredPosition(t *testing.T, s site, _ *store.Store) {
	p := twin[position](t, s, at("/position", "game", "..../.<>./.><>/.<><"))
	if p.Position != inLRC || !p.Stored || p.Outcome != "LRC" || *p.Birthday != 4 || len(p.Notes) > 0 {
		t.Errorf("got %+v", p)
	}
	const outcomes = "[{podium LRC} {last-move LQC} {elimination LCL} {straffin LcC} {revenge LcC} {cincotti <|<:game} {lattice none} " +
		"{misere CCR} {unique-loser L/CR/LC}]"
	if got, want := fmt.Sprint(p.Outcomes), outcomes; got != want {
		t.Errorf("outcomes %s, want %s", got, want)
	}
	for _, m := range p.Moves {
		if wins := m.Winner[0] == p.Outcome[strings.Index("LCR", m.Player)]; wins != m.Best {
			t.Errorf("move %+v in a game of class %s", m, p.Outcome)
		}
	}
	if len(p.Moves) != 8 || len(p.Symmetries) != 8 || p.Symmetries[0].Outcome != "RCL" {
		t.Errorf("%d moves and the symmetries %v", len(p.Moves), p.Symmetries)
	}
	sum := twin[position](t, s, at("/position", "game", ">/<+>/<+<>"))
	if got, want := fmt.Sprint(sum.Moves[0].Move, " ", sum.Moves[1].Move), "2:a2-a1 1:a1-b1"; got != want {
		t.Errorf("the moves of %s are %s, want %s", sum.Position, got, want)
	}
	if halfTurn := p.Symmetries[2]; !slices.Equal(p.Equal, []listed{halfTurn}) {
		t.Errorf("equal to %v, want only its half-turn %v", p.Equal, halfTurn)
	}
	if p.Form != nil || !strings.HasPrefix(p.Options[0].Options[0].URL, "/form?id=") {
		t.Errorf("a long form is given as %v and %v", p.Form, p.Options)
	}
	if rows := twin[table](t, s, at("/sql", "q", p.SQL[0])).Rows; len(rows) != 1 || rows[0][1] != "LRC" {
		t.Errorf("the page's own SQL gives %v", rows)
	}
	// A path would lose this spelling.
	if p := twin[position](t, s, "/position?ruleset=domineering&game=../.."); !p.Stored || *p.Value != "+-1" {
		t.Errorf("got %+v", p)
	}
}

func testUnstoredPositions(t *testing.T, s site, _ *store.Store) {
	for _, row := range expected.Rows(t, "rhombination-games.tsv") {
		if p := twin[position](t, s, at("/position", "game", row["game"])); p.Outcome != row["outcome"] || strconv.Itoa(*p.Birthday) != row["birthday"] {
			t.Errorf("%s: %s born on day %d, want %v", row["game"], p.Outcome, *p.Birthday, row)
		}
	}
	s.want(t, at("/position", "game", hexagon+"+"+inLRC), http.StatusOK, "not stored: solved on the spot")
	// The digits of an option that is not stored would lead a search nowhere.
	s.want(t, at("/position", "ruleset", "nim", "game", "9"), http.StatusOK,
		"a search will not find its id", `game=2" title="an option of C">take7</a>`)
	for _, ruleset := range rulesets.All() {
		info := ruleset.Info()
		s.want(t, at("/position", "ruleset", info.Name, "game", info.Example), http.StatusOK, "<svg", "Moves")
		s.want(t, at("/drawing", "ruleset", info.Name, "game", info.Example, "view", "tree"), http.StatusOK, "Every move")
	}
}

func testForm(t *testing.T, s site, db *store.Store) {
	type form struct {
		Outcome   string
		Form      *string
		Options   []struct{ Player string }
		Positions []listed
	}
	zero := twin[form](t, s, at("/form", "id", "4546aae56f19e1a2c3d55223a8aa34f9"))
	if zero.Outcome != "RLC" || *zero.Form != "0" || len(zero.Options) > 0 || zero.Positions[0].Position != "<" {
		t.Errorf("the form 0 is %+v", zero)
	}
	// Its text must come from the stored tree, and read back to the same id.
	id := testdb.Lines(t, db, `SELECT form_id FROM forms f WHERE players = 3 AND birthday BETWEEN 2 AND 3
		AND NOT EXISTS (SELECT FROM positions WHERE form_id = f.form_id) ORDER BY length(form_text(form_id)) LIMIT 1`)[0]
	f := twin[form](t, s, at("/form", "id", id))
	if p := twin[position](t, s, at("/position", "ruleset", "tree", "game", *f.Form)); *p.FormID != id || p.Outcome != f.Outcome || len(p.Moves) != len(f.Options) {
		t.Errorf("form %s is %+v, and its text is the position %+v", id, f, p)
	}
	s.want(t, at("/form", "id", strings.Repeat("0", 32)), http.StatusNotFound, "is not stored here")
}

func testCompare(t *testing.T, s site, _ *store.Store) {
	type verdict struct {
		Equal          bool
		Witness, Order string
		GOutcome       string `json:"g_outcome"`
		HOutcome       string `json:"h_outcome"`
	}
	v := twin[verdict](t, s, at("/compare", "g", hexagon, "h", "0"))
	g, h := twin[position](t, s, at("/position", "game", hexagon+"+"+v.Witness)), twin[position](t, s, at("/position", "game", v.Witness))
	if v.Equal || g.Outcome != v.GOutcome || h.Outcome != v.HOutcome || g.Outcome == h.Outcome {
		t.Errorf("%+v, while the sums are in %s and %s", v, g.Outcome, h.Outcome)
	}
	s.want(t, at("/compare", "g", hexagon, "h", "0"), http.StatusOK, "They are not equal", `aria-label="`+v.Witness+`"`)
	if v := twin[verdict](t, s, at("/compare", "ruleset", "domineering", "g", "2x2", "h", "+-1")); !v.Equal || v.Order != "=" {
		t.Errorf("got %+v", v)
	}
}

func testCookbook(t *testing.T, s site, _ *store.Store) {
	for _, recipe := range docs.Cookbook() {
		s.want(t, at("/sql", "q", recipe.SQL), http.StatusOK, recipe.Title, `id="count"`)
	}
	schema := twin[struct{ Schema []struct{ View string } }](t, s, at("/sql")).Schema
	for _, view := range schema {
		s.want(t, at("/sql.json", "q", "SELECT * FROM "+view.View+" LIMIT 1"), http.StatusOK)
	}
	if len(schema) < 13 {
		t.Errorf("the schema has only %v", schema)
	}
}

func testResultLinks(t *testing.T, s site, _ *store.Store) {
	for query, link := range map[string]string{
		`SELECT '<>/></<>' AS anything`:                         "/position?ruleset=rhombination&game=%3C%3E%2F%3E%3C%2F%3C%3E",
		`SELECT 'nim' AS ruleset, '1,2' AS g`:                   "/position?ruleset=nim&game=1%2C2",
		`SELECT position FROM positions WHERE position = 'AB@'`: "/position?ruleset=hackenbush&game=AB%40",
	} {
		s.want(t, at("/sql", "q", query), http.StatusOK, `href="`+link+`"><svg`)
	}
	if body := s.get(t, at("/sql", "q", `SELECT '<' AS relation, '1,2' AS position`)).body; strings.Contains(body, "/position?") {
		t.Error("text of no known ruleset is linked as a position")
	}
}

var href = regexp.MustCompile(`(?:href|src)="(/[^"#]*)`)

func testLinks(t *testing.T, s site, _ *store.Store) {
	const ofAKind, clients = 8, 20
	random, queue, seen := rand.New(rand.NewPCG(1, 2)), []string{"/"}, map[string]bool{}
	kinds := map[string]int{}
	for len(queue) > 0 {
		i := random.IntN(len(queue))
		address := queue[i]
		queue[i], queue = queue[len(queue)-1], queue[:len(queue)-1]
		path, _, _ := strings.Cut(address, "?")
		if seen[address] || kinds[path] == ofAKind {
			continue
		}
		seen[address] = true
		kinds[path]++
		r := s.want(t, address, http.StatusOK)
		if strings.HasSuffix(path, ".json") && !json.Valid([]byte(r.body)) {
			t.Errorf("%s is not JSON", address)
		}
		if strings.HasPrefix(r.header.Get("Content-Type"), "text/html") {
			for _, match := range href.FindAllStringSubmatch(r.body, -1) {
				queue = append(queue, html.UnescapeString(match[1]))
			}
		}
	}
	for _, name := range strings.Fields("home search gallery position form drawing editor play compare claims claim sql") {
		if kinds["/"+name+".json"] == 0 {
			t.Errorf("no link led to the twin of %s", name)
		}
	}
	addresses := slices.Sorted(maps.Keys(seen))
	var group sync.WaitGroup
	for client := range clients {
		group.Go(func() {
			for i := client; i < len(addresses); i += clients {
				if r := s.get(t, addresses[i]); r.status != http.StatusOK {
					t.Errorf("%s in a crowd: %d", addresses[i], r.status)
				}
			}
		})
	}
	group.Wait()
}

func testBadAddresses(t *testing.T, s site, _ *store.Store) {
	for address, phrase := range map[string]string{
		"/position?game=<<":                          "olumn 2",
		"/position?game=":                            "game is empty",
		"/position?game=%zz":                         "malformed",
		"/position?game=%00":                         "not text",
		"/position?game=0&ruleset=chess":             "the known ones are",
		"/gallery?size=2&outcome=LL":                 "not an outcome class",
		"/gallery?size=ten":                          "must be a number",
		"/gallery?size=8&page=99":                    "from 1 to 15",
		"/form?id=12":                                "not a form id",
		"/editor?ruleset=cutblock&game=1x2":          "olumn 4",
		"/editor?board=<<":                           "not a board",
		"/editor?ruleset=domineering&game=1x40":      "within 32 rows",
		"/play?game=<>&you=Q":                        "nknown player",
		"/play?game=<>/></<>&moves=0.0.0.0":          "is not one that its player can make",
		"/compare?g=0&h={":                           "H, column 1",
		"/drawing?game=0&view=cube":                  "the views are",
		"/drawing?game=<>&view=thermograph":          "has 3 players",
		"/drawing?game=<>&view=tree&depth=100000000": "from 1 to 100",
	} {
		s.want(t, address, http.StatusBadRequest, phrase)
		s.want(t, strings.Replace(address, "?", ".json?", 1), http.StatusBadRequest, `"error"`, phrase)
	}
	s.want(t, "/?components=two", http.StatusBadRequest, "must be a number")
	s.want(t, "/claim?name=none", http.StatusNotFound, "no claim named")
	s.want(t, "/positions", http.StatusNotFound, "no page")
}

func TestEmptyDatabase(t *testing.T) {
	s := serve(t, database(t), explorer.Config{})
	s.want(t, "/", http.StatusOK, "Nothing is stored yet")
	s.want(t, "/claims", http.StatusOK, "No claim is recorded yet")
	s.want(t, at("/position", "game", hexagon), http.StatusOK, "solved on the spot", "Left starts: Right wins")
}

func TestLimits(t *testing.T) {
	db := database(t)
	fill(t, db, "rhombination", 8, 1)
	s := serve(t, db, explorer.Config{Limits: input.Limits{Work: 150, Search: 10}, NoConsole: true})
	const large = ".<>./<><>/><></<><>/><></<><>/.<>."
	s.want(t, at("/position", "game", large), http.StatusUnprocessableEntity, "limit of", "whoever runs it can raise")
	s.want(t, at("/editor", "game", large), http.StatusOK, "past the explorer's limits", `id="cell-0-0"`)
	if p := twin[position](t, s, at("/position", "game", inLRC)); p.Outcome != "LRC" || *p.Birthday != 4 || len(p.Notes) == 0 {
		t.Errorf("a stored position that is too much to solve again is %+v", p)
	}

	s = serve(t, db, explorer.Config{Limits: input.Limits{Work: 400_000}, NoConsole: true})
	if p := twin[position](t, s, at("/position", "ruleset", "nim", "game", "1000000")); p.Outcome != "LCR" || p.Moves != nil || len(p.Notes) != 2 {
		t.Errorf("a position with a million moves is %+v", p)
	}

	s = serve(t, db, explorer.Config{Limits: input.Limits{Work: 5000}, NoConsole: true})
	if p := twin[position](t, s, at("/position", "ruleset", "domineering", "game", "5x5")); p.Outcome != "P" || p.FormID != nil || !strings.Contains(p.Notes[0], "pruned search") {
		t.Errorf("a position whose form is too much is %+v", p)
	}
}

func TestWrongRowIsPointedOut(t *testing.T) {
	db := database(t)
	fill(t, db, "rhombination", 2, 1)
	testdb.Exec(t, db, `UPDATE cgt_position SET outcome = 'LLL' WHERE position = '<>'`)
	serve(t, db, explorer.Config{NoConsole: true}).want(t, at("/position", "game", "<>"), http.StatusOK, "disagrees with the solver, which finds RCC")
}

func TestTextStaysText(t *testing.T) {
	const markup = `"'></textarea><script>x</script>`
	literal := "'" + strings.ReplaceAll(markup, "'", "''") + "'"
	db := database(t)
	fill(t, db, "rhombination", 2, 1)
	query := fmt.Sprintf("SELECT %[1]s AS g, %[1]s AS detail", literal)
	must(t, claims.Add(t.Context(), db, claims.Claim{Name: "mine", Statement: markup, Source: markup, Ruleset: "rhombination", Query: "SELECT " + literal + " AS detail"}))
	check(t, db, "mine")
	testdb.Exec(t, db, `UPDATE cgt_counterexample SET g = $1, x = '<>+' || $1`, markup)
	s := serve(t, db, explorer.Config{})
	for _, address := range []string{
		"/claims", "/claim?name=mine", at("/claim", "name", markup), at("/position", "game", markup), at("/position", "ruleset", markup),
		at("/search", "q", markup), at("/search", "q", "0", "ruleset", markup), at("/form", "id", markup), at("/sql.csv", "q", markup),
		at("/compare", "g", markup, "h", "0"), at("/gallery", "size", "2", "outcome", markup), at("/sql", "q", markup), at("/sql", "q", query),
		at("/sql", "q", fmt.Sprintf(`SELECT 'rhombination' AS ruleset, '<>+' || %[1]s AS position, %[1]s AS outcome, %[1]s AS claim, 1 AS "<script>"`, literal)),
	} {
		body := s.get(t, address).body
		if strings.Contains(body, "<script>") || strings.Count(body, "</textarea>") != strings.Count(body, "<textarea") || !strings.Contains(body, "&lt;script&gt;") {
			t.Errorf("%s does not show the markup as text:\n%s", address, body)
		}
	}
}
