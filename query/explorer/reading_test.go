package explorer_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// spelled is how a page gives text that can be copied.
func spelled(text string) string { return `<code class="copyable">` + text + `</code>` }

// hackenbushKey is the part of a page's key that tells the two players C apart.
const hackenbushKey = `<b>C</b></span> is <span class="outcome"><b>R</b>`

type pageOfList struct {
	Total, Pages int
}

type card struct{ Ruleset, Position, Convention string }

func testEqualLists(t *testing.T, s site, _ *store.Store) {
	const zero = "4546aae56f19e1a2c3d55223a8aa34f9"
	s.want(t, at("/form", "id", zero), http.StatusOK, spelled("<"), "rhombination · podium", "the smallest first")
	s.want(t, at("/form", "id", zero, "page", "99"), http.StatusBadRequest, "from 1 to 1,")

	p := twin[position](t, s, at("/position", "game", inLRC))
	phrases := []string{spelled(p.Equal[0].Position), spelled(p.Symmetries[0].Position), "Stored with the same form: 1 besides this one"}
	for _, m := range p.Moves {
		phrases = append(phrases, m.Move+" leaves</small> "+spelled(m.To))
	}
	s.want(t, at("/position", "game", inLRC), http.StatusOK, phrases...)
}

// TestSeveralRulesets has rulesets that share spellings and forms.
func TestSeveralRulesets(t *testing.T) {
	t.Parallel()
	db := database(t)
	fill(t, db, "domineering", 9, 1)
	fill(t, db, "nim", 5, 2)
	fill(t, db, "impartial", 3, 1)
	fill(t, db, "moore:2:2", 3, 2)
	fill(t, db, "hackenbush:4", 1, 1)
	fill(t, db, "hackenbush", 1, 1)
	fill(t, db, "col", 3, 1)
	fill(t, db, "cram", 2, 1)
	check(t, db, "straffin-decisions")
	s := serve(t, db, explorer.Config{})

	t.Run("the menu has stored rulesets", func(t *testing.T) {
		stored, _, _ := strings.Cut(searchMenu.FindString(s.get(t, "/claims").body), "</optgroup>")
		if !strings.Contains(stored, ">hackenbush:4<") || strings.Contains(stored, ">amazons<") {
			t.Errorf("the menu begins %s", stored)
		}
		s.want(t, "/editor", http.StatusOK, `<a href="/editor?ruleset=hackenbush%3A4">`)
		s.want(t, at("/search", "q", "ABCD@"), http.StatusOK, "hackenbush:4</a> · position")
	})

	t.Run("equal positions name their rulesets", func(t *testing.T) {
		s.want(t, at("/position", "ruleset", "tree:2", "game", "*2"), http.StatusOK, spelled("1,1")+`<small class="origin">moore:2:2 · normal<`)
		s.want(t, at("/position", "ruleset", "nim", "game", "1,2"), http.StatusOK, ": QQQ", "impartial · last-move")
	})

	t.Run("equal positions come in pages, smallest first", func(t *testing.T) {
		want := testdb.Lines(t, db, `SELECT ruleset, position FROM positions WHERE value = '0' ORDER BY size, components, ruleset, position`)
		if len(want) <= 500 {
			t.Fatalf("only %d positions are 0", len(want))
		}
		type equalPage struct {
			FormID       string `json:"form_id"`
			Equal        []card
			Positions    []card
			EqualList    pageOfList `json:"equal_list"`
			PositionList pageOfList `json:"position_list"`
		}
		first := twin[equalPage](t, s, at("/position", "ruleset", "domineering", "game", "."))
		var shown []string
		for page := 1; page <= first.EqualList.Pages; page++ {
			for _, c := range twin[equalPage](t, s, at("/position", "ruleset", "domineering", "game", ".", "page", strconv.Itoa(page))).Equal {
				shown = append(shown, c.Ruleset+" "+c.Position)
			}
		}
		others := slices.DeleteFunc(slices.Clone(want), func(row string) bool { return row == "domineering ." })
		if !slices.Equal(shown, others) || first.EqualList.Total != len(others) {
			t.Errorf("%d positions are counted and %d listed, which are not the %d others in order", first.EqualList.Total, len(shown), len(others))
		}
		second := twin[equalPage](t, s, at("/form", "id", first.FormID, "page", "2"))
		if c := second.Positions[0]; c.Ruleset+" "+c.Position != want[24] || second.PositionList.Total != len(want) {
			t.Errorf("the form's second page begins with %v, of %d", c, second.PositionList.Total)
		}
		s.want(t, at("/form", "id", first.FormID), http.StatusOK, `rel="next" href="/form?id=`+first.FormID+`&page=2#equal"`)
	})

	t.Run("evidence names its convention", func(t *testing.T) {
		page := s.want(t, "/claim?name=straffin-decisions", http.StatusOK, "<small>under straffin</small>", "&convention=straffin", spelled("2,3"))
		badges := regexp.MustCompile(`<span class="outcome">.*?</span>`).FindAllString(page.body, -1)
		if len(badges) == 0 || slices.ContainsFunc(badges, func(badge string) bool { return !strings.Contains(badge, ">Q<") }) {
			t.Errorf("the evidence wears %q", badges)
		}
	})

	t.Run("the list of claims has their notes", func(t *testing.T) {
		testdb.Exec(t, db, `INSERT INTO cgt_claim (claim, statement, source, status, checked, checked_at, note, shipped)
			VALUES ('noted', 'It is so.', 'nobody', 'holds', 'up to size 3', now(), 'only heaps were tried', true)`)
		s.want(t, "/claims", http.StatusOK, "up to size 3", "only heaps were tried")
	})

	t.Run("a gallery says what is listed", func(t *testing.T) {
		s.want(t, "/gallery?ruleset=nim&size=4", http.StatusOK, "1 stored connected position.", "2 parts: 2")
		s.want(t, "/gallery?ruleset=nim&size=4&components=2", http.StatusOK, "2 stored positions in 2 parts.")
		s.want(t, "/gallery?ruleset=col&size=3", http.StatusOK, "complete for uncoloured graphs")
		s.want(t, "/?ruleset=col", http.StatusOK, "lists only uncoloured graphs")
	})

	t.Run("a size stored in part says so in the column that stays on screen", func(t *testing.T) {
		testdb.Exec(t, db, `UPDATE cgt_coverage SET listed = NULL WHERE ruleset = 'cram' AND size = 2`)
		s.want(t, "/?ruleset=cram", http.StatusOK, `<th scope="row">2<span class="tag unchecked">in part</span></th>`)
	})

	t.Run("the console draws only what it can place", func(t *testing.T) {
		testdb.Exec(t, db, `INSERT INTO cgt_ordered_value (form_id, value, slot, at_least)
			SELECT form_id, value, row_number() OVER () - 1, '\xff' FROM forms WHERE value IN ('1', '2', '3', '4')`)
		const heaps = ` FROM positions a, positions b WHERE (a.ruleset, a.position, b.ruleset, b.position) = ('nim', '1,2', 'cram', '..')`
		for query, want := range map[string]string{
			`SELECT a.ruleset, b.ruleset, b.position` + heaps:                                "/position?ruleset=cram&game=..",
			`SELECT a.ruleset, b.ruleset AS other, b.position` + heaps:                       "/position?ruleset=cram&game=..",
			`SELECT g, h AS other FROM value_order WHERE g = '4' AND h = '4'`:                "/position?ruleset=tree%3A2&game=4",
			`SELECT min(g) AS g FROM value_order`:                                            "/search?q=1",
			`SELECT position FROM positions WHERE ruleset = 'cram' AND position = '..'`:      "/position?ruleset=cram&game=..",
			`SELECT position AS p FROM positions WHERE ruleset = 'nim' AND position = '1,2'`: "/position?ruleset=nim&game=1%2C2",
			`SELECT max(position) AS example FROM positions WHERE ruleset = 'nim'`:           "/position?ruleset=nim&game=5",
			`SELECT g FROM counterexamples WHERE rank = 1`:                                   "/position?ruleset=nim&game=2%2C3",
			`SELECT position FROM positions WHERE position = '1,2'`:                          "/search?q=1%2C2",
			`SELECT 'nim' AS ruleset, '1' AS g, 'misere' AS convention`:                      "/position?ruleset=nim&game=1&convention=misere",
		} {
			_, rows, _ := strings.Cut(s.want(t, at("/sql", "q", query), http.StatusOK).body, "<tbody>")
			rows, _, _ = strings.Cut(rows, "</tbody>")
			links := href.FindAllStringSubmatch(rows, -1)
			if len(links) == 0 || slices.ContainsFunc(links, func(link []string) bool { return html.UnescapeString(link[1]) != want }) {
				t.Errorf("%s leads to %q, want %s", query, links, want)
			}
		}
	})

	t.Run("Hackenbush's letters have a key", func(t *testing.T) {
		id := testdb.Lines(t, db, `SELECT form_id::text FROM positions WHERE ruleset = 'hackenbush' AND position = 'C@'`)[0]
		for _, address := range []string{
			at("/position", "ruleset", "hackenbush", "game", "AC@"), at("/compare", "ruleset", "hackenbush", "g", "A@", "h", "C@"),
			at("/position", "ruleset", "tree", "game", "1_R"), at("/form", "id", id),
			at("/sql", "q", `SELECT * FROM outcomes WHERE ruleset = 'hackenbush'`),
		} {
			s.want(t, address, http.StatusOK, hackenbushKey)
		}
		for _, address := range []string{
			at("/position", "ruleset", "nim", "game", "2"), at("/position", "ruleset", "monotonic", "game", "m=2 n=2"),
			at("/drawing", "ruleset", "hackenbush", "game", "AC@", "view", "tree", "player", "A"),
		} {
			if strings.Contains(s.want(t, address, http.StatusOK).body, `class="key`) {
				t.Errorf("%s has a key", address)
			}
		}
	})
}

func TestEveryTextbookGameCanBeBrowsed(t *testing.T) {
	t.Parallel()
	db := database(t)
	s := serve(t, db, explorer.Config{NoConsole: true})
	s.want(t, "/", http.StatusOK, `<a href="/position?ruleset=konane&`)
	for _, name := range strings.Fields("amazons clobber nogo konane cram toppling toads push shove col snort octal:0.77 chomp rgb-hackenbush") {
		ruleset, err := rulesets.Lookup(name)
		must(t, err)
		_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: ruleset, MaxSize: 2, Components: 1}, ingest.WorkOptions{})
		must(t, err)
		address := at("/", "ruleset", name)
		for _, path := range []string{"/gallery", "/position"} {
			_, after, _ := strings.Cut(s.want(t, address, http.StatusOK, name).body, `href="`+path+"?")
			parameters, _, _ := strings.Cut(after, `"`)
			address = path + "?" + html.UnescapeString(parameters)
		}
		s.want(t, address, http.StatusOK, name+"</a> · position", `<span class="tag holds">stored`, "<svg")
	}
}

func TestASlowListLeavesItsPage(t *testing.T) {
	t.Parallel()
	db := database(t)
	fill(t, db, "domineering", 1, 1)
	testdb.Exec(t, db, `ALTER VIEW positions RENAME TO quick; CREATE VIEW positions AS SELECT * FROM quick WHERE pg_sleep(1000) IS NOT NULL`)
	s := serve(t, db, explorer.Config{TimeLimit: 3 * time.Second, NoConsole: true})
	page := s.want(t, "/form?id=4322fd2b", http.StatusOK, "Listing them would take more")
	if strings.Contains(page.body, "None is stored") {
		t.Error("a list that was given up passes for an empty one")
	}
}

func testGalleryWords(t *testing.T, s site, _ *store.Store) {
	s.want(t, at("/gallery", "size", "8", "outcome", "lrc"), http.StatusOK, "2 stored connected positions", spelled(inLRC))
	s.want(t, at("/gallery", "size", "8", "outcome", "XYZ"), http.StatusBadRequest, `"XYZ" is not an outcome class`)
	s.want(t, at("/gallery", "ruleset", "hackenbush", "size", "2", "outcome", "XYZ"), http.StatusNotFound, "of any size")
	s.want(t, at("/gallery", "ruleset", "hackenbush", "size", "1", "outcome", "A"), http.StatusOK, "1 stored", spelled("A@"))
}

func testNothingIsCut(t *testing.T, s site, _ *store.Store) {
	nim := at("/compare", "ruleset", "nim", "g", "2", "h", "3")
	witness := twin[struct{ Witness string }](t, s, nim).Witness
	hot := at("/position", "ruleset", "domineering", "game", "4x6")
	value := *twin[position](t, s, hot).Value
	if len(witness) <= 400 || len(value) <= 120 {
		t.Fatalf("the witness has %d characters and the value %d, so neither would be cut", len(witness), len(value))
	}
	s.want(t, nim, http.StatusOK, spelled(witness))
	s.want(t, at("/position", "ruleset", "tree:2", "game", value), http.StatusOK, "</summary>"+spelled(value))
	s.want(t, hot, http.StatusOK, spelled(value), "/drawing.svg?ruleset=domineering&game=", `&view=thermograph">SVG`, `&view=thermograph">TikZ`)
	s.want(t, at("/sql", "q", `SELECT repeat('ab', 2000)`), http.StatusOK, spelled(strings.Repeat("ab", 2000)))

	heap := at("/position", "ruleset", "nim:2", "game", "70")
	s.want(t, heap, http.StatusOK, `&moves=all#moves">List the other 10<`)
	var options []string
	for left := 1; left < 70; left++ {
		options = append(options, spelled(strconv.Itoa(left)))
	}
	s.want(t, heap+"&moves=all", http.StatusOK, options...)
}

func testFunctions(t *testing.T, s site, _ *store.Store) {
	var names []string
	for _, f := range twin[struct {
		Functions []struct{ Function, Comment string }
	}](t, s, at("/sql")).Functions {
		names = append(names, f.Function)
	}
	if got, want := fmt.Sprint(slices.Compact(names)), "[compare features form_text game moves normalise outcome reflect solve turn]"; got != want {
		t.Errorf("the functions are %s, want %s", got, want)
	}
	s.want(t, "/sql", http.StatusOK, "The outcome class of any game", "outcome(game text, ruleset text DEFAULT 'rhombination'")
}

var flag = regexp.MustCompile(`\s--[a-z]+|DECLARE|CURSOR`)

func wantNoFlag(t *testing.T, r reply) {
	t.Helper()
	page, _, _ := strings.Cut(r.body, "<aside>") // the views' comments say which commands fill them
	if named := flag.FindString(page); named != "" {
		_, after, _ := strings.Cut(page, named)
		t.Errorf("a page names %s%.80s", named, after)
	}
}

func testMessages(t *testing.T, s site, _ *store.Store) {
	for address, phrase := range map[string]string{
		at("/position", "ruleset", "hackenbush", "game", "AD@"):                      "needs the ruleset hackenbush:4",
		at("/search", "ruleset", "hackenbush", "q", "AD@"):                           "needs the ruleset hackenbush:4",
		at("/drawing", "game", "<>", "view", "thermograph"):                          "has 3 players",
		at("/sql", "q", "WITH gone AS (DELETE FROM cgt_run RETURNING 1) TABLE gone"): "a query must not contain data-modifying",
		at("/sql", "q", "SELECT * FROM cgt_run FOR UPDATE"):                          "SQL",
	} {
		wantNoFlag(t, s.want(t, address, http.StatusBadRequest, phrase))
	}
	wantNoFlag(t, s.want(t, at("/position", "game", "9999999_L"), http.StatusUnprocessableEntity, "limit of"))
}

func TestCompareKeepsItsVerdict(t *testing.T) {
	t.Parallel()
	db := database(t)
	s := serve(t, db, explorer.Config{TimeLimit: 3 * time.Second, NoConsole: true})
	s.want(t, at("/compare", "g", "5_L", "h", "6_L", "boards-only", "1"), http.StatusOK, "They are not equal", "stopped before it found one")

	s = serve(t, db, explorer.Config{Limits: input.Limits{Depth: 3}, NoConsole: true})
	wantNoFlag(t, s.want(t, at("/compare", "ruleset", "tree", "g", "2_L", "h", "3_L"), http.StatusOK, "They are not equal", "No witness within"))
}

func TestSolvingTooLongIsPastALimit(t *testing.T) {
	t.Parallel()
	s := serve(t, database(t), explorer.Config{TimeLimit: 400 * time.Millisecond, Limits: input.Limits{Work: 1 << 40}, NoConsole: true})
	for _, address := range []string{
		at("/position", "ruleset", "cram", "game", "8x8", "convention", "misere"), at("/compare", "ruleset", "cram", "g", "8x8", "h", "0"),
	} {
		s.want(t, address, http.StatusUnprocessableEntity, "time limit of 400ms", "8x8</textarea>")
	}
}

func TestCompareSetsTheConventionThatItRecommends(t *testing.T) {
	t.Parallel()
	s := serve(t, database(t), explorer.Config{NoConsole: true})
	page := s.want(t, at("/compare", "ruleset", "nim", "convention", "last-move", "g", "3", "h", "4"), http.StatusOK, "No theory decides", "the convention podium always decides")
	wantNoFlag(t, page)
	if strings.Contains(page.body, "<option>lattice") {
		t.Error("the menu has a convention under which nothing can be compared")
	}
	deciding := regexp.MustCompile(`id="deciding" href="([^"]*)"`).FindStringSubmatch(page.body)
	s.want(t, html.UnescapeString(deciding[1]), http.StatusOK, "They are not equal", "<option selected>podium")
}

func TestFailuresKeepWhatWasTyped(t *testing.T) {
	t.Parallel()
	db := database(t)
	s := serve(t, db, explorer.Config{})
	const query = "SELECT 1 / 0 AS mine"
	s.want(t, at("/sql.csv", "q", query), http.StatusBadRequest, "Nothing was downloaded", `<form id="query"`, query+"</textarea>", "<h2>Views</h2>")
	s.want(t, at("/compare", "ruleset", "chess", "g", "e4", "h", "d4"), http.StatusBadRequest, "\ne4</textarea>", "\nd4</textarea>")
	s.want(t, at("/drawing", "game", "<<"), http.StatusBadRequest, "\n<<</textarea>")

	s.Close() // no page reaches the database now
	s.want(t, at("/sql", "q", query), http.StatusInternalServerError, `<form id="query"`, query+"</textarea>")
	s.want(t, at("/sql.csv", "q", query), http.StatusInternalServerError, `<form id="query"`, query+"</textarea>")
	s.want(t, at("/compare", "g", "1_L", "h", "2_L"), http.StatusInternalServerError, "\n1_L</textarea>", "\n2_L</textarea>")
	s.want(t, at("/search", "q", hexagon), http.StatusInternalServerError, hexagon+"</textarea>")
	s.want(t, at("/position", "game", hexagon), http.StatusInternalServerError, hexagon+"</textarea>")
}
