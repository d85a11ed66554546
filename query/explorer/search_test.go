package explorer_test

import (
	"fmt"
	"html"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

type found struct {
	URL      *string
	Refusal  *string
	Readings []struct {
		Ruleset, Position, URL string
		Stored                 bool
	}
	Forms []struct {
		FormID string `json:"form_id"`
	}
}

func (f found) games() (games []string) {
	for _, read := range f.Readings {
		games = append(games, read.Ruleset+" "+read.Position)
	}
	return games
}

func testSearch(t *testing.T, s site, _ *store.Store) {
	for address, kicker := range map[string]string{
		at("/search", "q", "<>.\r\n><>\r\n<><\r\n"):                              "<title>" + inLRC,
		at("/search", "q", "1,2", "ruleset", "nim:4"):                            "nim:4</a> · position · podium",
		at("/search", "q", "*2", "ruleset", "domineering"):                       "domineering</a> · position · normal",
		at("/search", "q", "octal:0.137 4,5"):                                    "octal:0.137</a> · position",
		at("/search", "q", "2x3", "ruleset", "cram", "convention", "misere"):     "cram</a> · position · misere",
		at("/search", "q", "1,2", "ruleset", "nim:2", "convention", "straffin"):  "nim:2</a> · position · normal",
		at("/search", "q", "4546AAE5", "ruleset", "rhombination"):                "<title>Form 4546aae5",
		at("/search", "q", " 4546aae5-6f19-e1a2-c3d5-5223a8aa34f9\r\n"):          "<title>Form 4546aae5",
		at("/search", "q", "4546aae56f19e1a2c3d55223a8aa34f9", "ruleset", "nim"): "<title>Form 4546aae5",
	} {
		s.want(t, address, http.StatusOK, kicker)
	}

	s.want(t, at("/search", "q", hexagon, "all", "1"), http.StatusOK, "<title>Search", "<b>rhombination</b>")

	heaps := twin[found](t, s, at("/search", "q", "3,1"))
	for _, want := range []string{"nim 1,3", "moore:2 1,3", "chomp 3,1"} {
		if !slices.Contains(heaps.games(), want) || heaps.URL != nil {
			t.Errorf("3,1 is offered as %q, without %q, or leads on to %v", heaps.games(), want, heaps.URL)
		}
	}
	s.want(t, at("/search", "q", "3,1"), http.StatusOK, "Which do you mean?", "<b>chomp</b>", `<code class="copyable">1,3</code>`)
	if board := twin[found](t, s, at("/search", "q", "../..")); board.games()[0] != "domineering ../.." || !board.Readings[0].Stored {
		t.Errorf("the stored reading is not the first of %q", board.games())
	}

	// A value is offered once, and never in silent place of the chosen ruleset's game.
	value := twin[found](t, s, at("/search", "q", "{2|-1}", "ruleset", "rhombination"))
	if !slices.Equal(value.games(), []string{"tree:2 {2|-1}"}) || value.URL != nil || value.Refusal == nil {
		t.Errorf("{2|-1} in rhombination is %+v", value)
	}
	if star := twin[found](t, s, at("/search", "q", "*2")); !slices.Contains(star.games(), "tree:2 *2") {
		t.Errorf("*2 is offered as %q", star.games())
	}
	if difference := twin[found](t, s, at("/search", "q", "2x2 − 2x1")); !slices.Contains(difference.games(), "domineering {0|-2}") {
		t.Errorf("a difference of boards is offered as %q", difference.games())
	}
	s.want(t, at("/position", "game", "*2"), http.StatusBadRequest, `href="/search?q=%2A2">try it in every ruleset`, "\n*2</textarea>")

	for _, ruleset := range rulesets.All() {
		info := ruleset.Info()
		offered := twin[found](t, s, at("/search", "q", info.Example)).games()
		if !slices.ContainsFunc(offered, func(game string) bool { return strings.HasPrefix(game, info.Name+" ") }) {
			t.Errorf("the example of %s is offered only as %q", info.Name, offered)
		}
	}

	s.want(t, at("/search", "q", "<>/<<"), http.StatusBadRequest, "rhombination reads furthest", "\n<>/<<</textarea>")
	s.want(t, at("/search", "q", "<<", "ruleset", "rhombination"), http.StatusBadRequest, "column 2")
	s.want(t, at("/search", "q", "0", "ruleset", "chess"), http.StatusBadRequest, "the known ones are", "\n0</textarea>")
	s.want(t, at("/search.json", "q", "abcdef0123"), http.StatusNotFound, "no stored form")
	s.want(t, "/search", http.StatusOK, "rgb-hackenbush")
}

func testLikelyReadings(t *testing.T, s site, _ *store.Store) {
	// Rhombination and Clobber read ../.. as a board without cells.
	board := twin[found](t, s, at("/search", "q", "../..", "ruleset", "rhombination"))
	games := board.games()
	if board.URL != nil || games[0] != "domineering ../.." || games[len(games)-1] != "rhombination 0" || slices.Contains(games, "clobber 0") {
		t.Errorf("../.. is offered as %q, or leads on to %v", games, board.URL)
	}
	s.want(t, at("/search", "q", "0", "ruleset", "rhombination"), http.StatusOK, "rhombination</a> · position")
	s.want(t, at("/search", "q", "2x2-2x2", "ruleset", "domineering"), http.StatusOK, "domineering</a> · position")

	heaps := twin[found](t, s, at("/search", "q", "1,2,3")).games()
	if slices.Index(heaps, "col 0;+0;+0;") < slices.Index(heaps, "nim 1,2,3") {
		t.Errorf("three lone vertices come before the heaps in %q", heaps)
	}

	long := strings.Repeat(".", 20_001)
	s.want(t, at("/search", "q", long), http.StatusBadRequest, "choose one in the menu", long+"</textarea>")
	s.want(t, at("/search", "q", long, "ruleset", "nim"), http.StatusBadRequest, "too long to try in the other rulesets")
	if row := twin[found](t, s, at("/search", "q", long, "ruleset", "domineering")); len(row.Readings) != 1 || row.URL == nil {
		t.Errorf("a long row has %d readings", len(row.Readings))
	}
}

// testSearchBesideAScript needs a stored script without a kit, which reads any text.
func testSearchBesideAScript(t *testing.T, s site, _ *store.Store) {
	named := twin[found](t, s, at("/search", "q", "octal:0.137 4,5"))
	if named.URL != nil || !slices.Equal(named.games(), []string{"octal:0.137 4,5", "letters octal:0.137 4,5"}) {
		t.Errorf("it is offered as %q, or leads on to %v", named.games(), named.URL)
	}
	s.want(t, at("/search", "q", "nim 1,x"), http.StatusOK, "nim does not read this")
}

var (
	selectedRuleset = regexp.MustCompile(`(?s)<form id="search".*?(?:selected>([^<]*)<.*?)?</select>\s*<textarea[^>]* placeholder="([^"]*)"`)
	searchMenu      = regexp.MustCompile(`(?s)<form id="search".*?</select>`)
)

func testSearchBox(t *testing.T, s site, _ *store.Store) {
	const anyGame = ": position, value, id"
	for address, want := range map[string]string{
		"/": anyGame, "/claims": anyGame, "/claim?name=greene-conjecture-1": anyGame, "/sql": anyGame, "/form?id=4546aae5": anyGame, "/nowhere": anyGame,
		"/?ruleset=domineering":                   "domineering: ..#/.../#..",
		"/gallery?size=2":                         "rhombination: " + hexagon,
		"/position?ruleset=NIM:3&game=1":          "nim: 1,2,3",
		"/position?ruleset=nim:7&game=no":         "nim:7: 1,2,3",
		"/drawing?ruleset=toads&game=t.f":         "toads: tt..ff",
		"/editor?ruleset=clobber":                 "clobber: xo/ox",
		"/play?ruleset=cram&game=2x2":             "cram: .../...",
		"/compare?ruleset=hackenbush&g=A@&h=AB@C": "hackenbush: AB@CA@",
	} {
		match := selectedRuleset.FindStringSubmatch(s.get(t, address).body)
		if match == nil {
			t.Errorf("%s has no search box", address)
			continue
		}
		if got := html.UnescapeString(match[1] + ": " + match[2]); got != want {
			t.Errorf("%s has the ruleset and placeholder %q, want %q", address, got, want)
		}
	}
}

func testSpellingNotes(t *testing.T, s site, _ *store.Store) {
	const slip, note = "1/2^2", "^ is up, not a power"
	for _, address := range []string{
		at("/position", "ruleset", "tree:2", "game", slip), at("/compare", "ruleset", "tree:2", "g", "0", "h", slip), at("/search", "ruleset", "rhombination", "q", slip),
	} {
		s.want(t, address, http.StatusOK, note)
		s.want(t, strings.Replace(address, "?", ".json?", 1), http.StatusOK, note)
	}
	for _, path := range []string{"/drawing", "/editor", "/play"} {
		s.want(t, at(path, "ruleset", "tree:2", "game", slip), http.StatusOK, note)
	}
	s.want(t, at("/search", "ruleset", "domineering", "q", slip), http.StatusOK, "domineering</a> · position", note)
	if strings.Contains(s.get(t, at("/position", "ruleset", "tree:2", "game", "1/4")).body, "spelling-note") {
		t.Error("1/4 has a note")
	}
}

func TestAStoredScriptIsFound(t *testing.T) {
	t.Parallel()
	db := database(t)
	db.Rulesets = scripts.New(t.Context(), rulesets.Builtin(), input.Limits{}, func(string) {})
	s := serve(t, db, explorer.Config{NoConsole: true})
	s.want(t, at("/search", "q", "mine 2x2"), http.StatusBadRequest, "o ruleset reads this")

	text, err := os.ReadFile("../../solver/rulesets/scripts/domineering.star")
	must(t, err)
	mine, err := rulesets.Script(t.Context(), "mine.star", string(text), input.Limits{})
	must(t, err)
	_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: mine, MaxSize: 2, Components: 1}, ingest.WorkOptions{})
	must(t, err)
	if offered := twin[found](t, s, at("/search", "q", "2x1")).games(); offered[0] != "mine ./." {
		t.Errorf("2x1 is offered as %q", offered)
	}
	s.want(t, at("/search", "q", "mine 2x2"), http.StatusOK, "mine</a> · position", " selected>mine<")
	s.want(t, "/", http.StatusOK, "Outcome class by size: mine")
	s.want(t, "/gallery?ruleset=mine&size=2", http.StatusOK, "2 stored connected positions", spelled("./."))
}

func testFormPrefix(t *testing.T, s site, db *store.Store) {
	type form struct {
		FormID string `json:"form_id"`
		SQL    []string
	}
	for _, id := range testdb.Lines(t, db, `(SELECT form_id::text FROM forms ORDER BY form_id LIMIT 1) UNION (SELECT form_id::text FROM forms ORDER BY form_id DESC LIMIT 1)`) {
		f := twin[form](t, s, at("/form", "id", id[:8]))
		if f.FormID != id {
			t.Errorf("%.8s opens %s", id, f.FormID)
		}
		plan := strings.Join(testdb.Lines(t, db, "EXPLAIN "+f.SQL[0]), "\n")
		if !strings.Contains(plan, "Index Cond: ((form_id >=") {
			t.Errorf("no index finds the beginning of an id:\n%s", plan)
		}
	}
	shared := testdb.Lines(t, db, `SELECT left(form_id::text, 4) FROM forms GROUP BY 1 HAVING count(*) = 2 ORDER BY 1 DESC LIMIT 1`)[0]
	s.want(t, at("/form", "id", shared), http.StatusBadRequest, "give more digits", fmt.Sprintf(`href="/search?q=%s"`, shared))
	if offered := twin[found](t, s, at("/search", "q", shared)); len(offered.Forms) != 2 || offered.URL != nil {
		t.Errorf("%s finds %+v", shared, offered)
	}
}
