package explorer_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// plainGames have no kit, a graph that loses vertices or edges, and a second move that no board can show.
var plainGames = map[string]string{
	"letters": `players = 3
example = "LCRL"
def positions(size): return ["L" * size]
def moves(word, player):
    return [word[:i] for i in range(len(word)) if word[i] == "LCR"[player]]`,
	"pluck": `players = 2
board = graph(split=True)
def moves(g, player):
    return [g.remove(x) for x in [g.vertices, g.edges][player]]`,
	"sprout": `players = 2
board = strip(stones="xo")
def moves(row, player):
    return {"xxx": ["xxo"], "xxo": ["xoo"], "xoo": ["oooo"]}.get(row, [])`,
}

func TestEditingAndPlay(t *testing.T) {
	db := database(t)
	for name, source := range plainGames {
		ruleset, err := scripts.Run(t.Context(), name+scripts.Suffix, source, input.Limits{})
		must(t, err)
		_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: ruleset, MaxSize: 1, Components: 1}, ingest.WorkOptions{})
		must(t, err)
	}
	s := serve(t, db, explorer.Config{NoConsole: true})
	for name, test := range map[string]func(*testing.T, site, *store.Store){
		"every ruleset under every convention": testEveryGame,
		"elimination":                          testElimination,
		"revenge":                              testRevenge,
		"monotonic games":                      testMonotonicPlay,
		"graphs keep their numbers":            testGraphPlay,
		"what the pages of play say":           testPlayWords,
		"a failure keeps the game":             testStalledPlay,
		"play asks as solve --moves does":      testWaysToJudge,
		"sheets":                               testSheets,
		"sums are edited term by term":         testEditedSums,
		"any position is edited as text":       testEditedText,
		"the editor says what it lacks":        testEditorNotes,
		"drawings":                             testDrawingPages,
		"a search beside a script":             testSearchBesideAScript,
		"in a browser":                         testPlayInBrowser,
	} {
		t.Run(name, func(t *testing.T) { test(t, s, db) })
	}
}

type matchState struct {
	Position, Winner, You, Starter string
	PlayedAs                       string `json:"played_as"`
	Over                           bool
	Out                            []string
	Turns                          []struct{ Player, Move string }
	Offers                         []matchOffer
}

type matchOffer struct {
	To, Winner, URL, Move string
	Best                  bool
}

// offerNamed returns the address to which one of a page's moves leads.
func offerNamed(t *testing.T, s site, address, name string) string {
	t.Helper()
	offers := twin[matchState](t, s, address).Offers
	i := slices.IndexFunc(offers, func(o matchOffer) bool { return o.Move == name })
	if i < 0 {
		t.Fatalf("%s has no move %s among %+v", address, name, offers)
	}
	return offers[i].URL
}

// testEveryGame plays best moves, and so must end as the outcome says wherever that names a winner.
func testEveryGame(t *testing.T, s site, _ *store.Store) {
	standIns := map[solver.Convention]solver.Convention{solver.Cincotti: solver.Elimination, solver.Lattice: solver.Elimination}
	for i, ruleset := range rulesets.All() {
		info := ruleset.Info()
		s.want(t, at("/editor", "ruleset", info.Name), http.StatusOK, `id="text"`)
		s.want(t, at("/editor", "ruleset", info.Name, "game", info.Example), http.StatusOK, `id="play"`)
		s.want(t, at("/play", "ruleset", info.Name, "game", info.Example), http.StatusOK, "Your move")
		judge := solver.New(ruleset, input.Limits{})
		start, err := judge.Parse(t.Context(), info.Example)
		must(t, err)
		standIns["game-sum"] = solver.DefaultConvention(info.Players)
		for j, c := range solver.Conventions(ruleset) {
			rule := cmp.Or(standIns[c], c)
			result, err := judge.Solve(t.Context(), start, solver.Request{Convention: rule})
			must(t, err)
			now := twin[matchState](t, s, at("/play", "ruleset", info.Name, "game", info.Example, "convention", string(c), "you", info.Letter(solver.Player((i+j)%info.Players))))
			starter, err := info.ParsePlayer(now.Starter)
			must(t, err)
			due := rule.Ending(info, solver.Outcome(result.Outcome), starter)
			for !now.Over {
				if rule == solver.Revenge && now.Winner == strings.ToLower(now.You) { // the result counts on the reader's own revenge
					due.Winner = solver.Nobody
				}
				best := slices.IndexFunc(now.Offers, func(o matchOffer) bool { return o.Best })
				now = twin[matchState](t, s, now.Offers[best].URL)
			}
			if now.PlayedAs != string(rule) || due.Winner != solver.Nobody && now.Winner != due.Text {
				t.Errorf("%s under %s ended as %+v, want %s under %s", info.Name, c, now, due.Text, rule)
			}
		}
	}
}

// survivor follows the definition of elimination. The players who remain are listed from the mover.
func survivor(g *naive.Game, remaining, names string) string {
	mover, others := remaining[:1], remaining[1:]
	options := g.Options[strings.Index(names, mover)]
	if others == "" {
		return mover
	}
	if len(options) == 0 {
		return survivor(g, others, names)
	}
	var results []string
	for _, option := range options {
		results = append(results, survivor(option, others+mover, names))
	}
	switch {
	case slices.Contains(results, mover):
		return mover
	case slices.Min(results) == slices.Max(results):
		return results[0]
	}
	return "Q"
}

// testElimination makes random moves. Every result must be that among the players who remain.
func testElimination(t *testing.T, s site, db *store.Store) {
	random := rand.New(rand.NewPCG(17, 2))
	playedOnWithout := 0
	for _, c := range []struct{ ruleset, game string }{
		{"cutblock", "1x3x3"}, {"cutblock", "2x2x2"}, {"domineering3d", "1x3x3"}, {"rhombination", inLRC + "+<>"},
		{"toppling:4", "ABDDBCAB"}, {"snort:3", "0-1,1-2,2-3,3-4,4-5"}, {"letters", "LRCRLLR+RL"},
	} {
		s.want(t, at("/position", "ruleset", c.ruleset, "game", c.game, "convention", "elimination"), http.StatusOK, `id="play"`)
		ruleset, err := db.Rulesets.Lookup(c.ruleset)
		must(t, err)
		players := ruleset.Info().Players
		names, reader, table := form.PlayerNames(players), solver.New(ruleset, input.Limits{}), naive.NewTable(players)
		winner := func(text string, mover int, out []string) string {
			p, err := reader.Parse(t.Context(), text)
			must(t, err)
			remaining := (names + names)[mover:][:players]
			for _, gone := range out {
				remaining = strings.ReplaceAll(remaining, gone, "")
			}
			return survivor(naive.Walk(table, p), remaining, names)
		}
		for you := range players {
			starter := random.IntN(players)
			address := at("/play", "ruleset", c.ruleset, "game", c.game, "convention", "elimination", "you", names[you:][:1], "starter", names[starter:][:1])
			for due := winner(c.game, starter, nil); ; {
				now := twin[matchState](t, s, address)
				if due != "Q" && now.Winner != due {
					t.Fatalf("%s: %+v, but %s should win", address, now, due)
				}
				if now.Over {
					if len(now.Out) != players-2 || now.Winner != now.Turns[len(now.Turns)-1].Player {
						t.Fatalf("%s ended as %+v", address, now)
					}
					break
				}
				playedOnWithout += len(now.Out)
				choice := now.Offers[random.IntN(len(now.Offers))]
				due = winner(choice.To, you+1, now.Out)
				if choice.Winner != due || now.Winner != winner(now.Position, you, now.Out) {
					t.Fatalf("%s: %+v in %+v, but %s should win", address, choice, now, due)
				}
				address = choice.URL
			}
		}
	}
	if playedOnWithout == 0 {
		t.Error("the reader never moved after a player had left")
	}
	s.want(t, at("/play", "ruleset", "cutblock", "game", "1x2x3", "convention", "elimination"), http.StatusOK,
		"Left is stuck, and leaves.", `id="result">Right wins`, "The last player left wins.")
}

// testRevenge tries every move of a reader who is due to lose. If it leaves the decision to an opponent, that one must make him lose.
func testRevenge(t *testing.T, s site, _ *store.Store) {
	decisions := 0
	var explore func(address, due string)
	explore = func(address, due string) {
		now := twin[matchState](t, s, address)
		if now.Winner == strings.ToLower(now.You) || now.Winner == now.You && due == "" {
			return // the rest is up to the reader
		}
		if due == "" && strings.Contains("LCR", now.Winner) {
			due = now.Winner
		}
		if now.Over && due != "" && now.Winner != due {
			t.Errorf("%s: %s won, but %s was due to", address, now.Winner, due)
		}
		for _, o := range now.Offers {
			if due != "" && strings.Contains("lcr", o.Winner) {
				decisions++
			}
			explore(o.URL, due)
		}
	}
	for _, game := range []string{"1,2,2", "2,3", "1,2,3", "2,2,2", "3,4"} {
		for _, you := range []string{"L", "C", "R"} {
			explore(at("/play", "ruleset", "nim", "game", game, "convention", "revenge", "you", you, "starter", "L"), "")
		}
	}
	for _, you := range []string{"L", "C"} {
		explore(at("/play", "ruleset", "domineering3d", "game", "2x2x3", "convention", "revenge", "you", you, "starter", "L"), "R")
	}
	if decisions == 0 {
		t.Error("no move left a decision to an opponent")
	}
}

func testMonotonicPlay(t *testing.T, s site, _ *store.Store) {
	drawn := at("/play", "ruleset", "monotonic", "game", "m=2 n=2 on=4")
	drawn = offerNamed(t, s, drawn, "play2")
	s.want(t, drawn, http.StatusOK, "<b>it is a draw</b>")
	s.want(t, offerNamed(t, s, drawn, "play4"), http.StatusOK, `id="result">It is a draw`)
	s.want(t, offerNamed(t, s, drawn, "play3"), http.StatusOK, `id="result">Player B wins`)

	// As A, the solver takes the draw and not the first move, which loses.
	now := twin[matchState](t, s, at("/play", "ruleset", "monotonic", "game", "m=2 n=2 on=4 played=2,1", "you", "B"))
	if now.Starter != "A" || now.Turns[0].Move != "play4" || now.Winner != "draw" {
		t.Errorf("got %+v", now)
	}
	s.want(t, at("/play", "ruleset", "monotonic", "game", "m=2 n=2", "starter", "B"), http.StatusBadRequest, "is A's turn")
}

func testGraphPlay(t *testing.T, s site, _ *store.Store) {
	names := func(address string) (all []string) {
		for _, o := range twin[matchState](t, s, address).Offers {
			all = append(all, o.Move)
		}
		return all
	}
	// Right must answer away from vertex 0, whose stored number is another.
	address := offerNamed(t, s, at("/play", "ruleset", "snort", "game", "0-1,0-2,0-3,3-4"), "vertex0")
	if turns := twin[matchState](t, s, address).Turns; fmt.Sprint(turns, names(address)) != "[{L vertex0} {R vertex4}] [vertex1 vertex2]" {
		t.Errorf("got %v and then %v", turns, names(address))
	}

	// A vertex stays in its place when the last one goes.
	place := regexp.MustCompile(`<text (x="[^"]*" y="[^"]*")[^>]*>1</text>`)
	start := at("/play", "ruleset", "pluck", "game", "0-1,1-2,2-3,3-4")
	before := s.want(t, start, http.StatusOK).body
	after := s.want(t, offerNamed(t, s, start, "vertex4"), http.StatusOK).body
	if place.FindStringSubmatch(before)[1] != place.FindStringSubmatch(after)[1] || len(boardButton.FindAllString(after, -1)) != 4 {
		t.Errorf("vertex 1 went from %s to %s", place.FindString(before), place.FindString(after))
	}
	s.want(t, start+"&you=R", http.StatusOK, "<title>play edge2-3</title>")
	s.want(t, at("/play", "ruleset", "col", "game", "0-1+0-1,1-2"), http.StatusOK, "<title>play 2:vertex2</title>")

	// An address that plays by name still counts the moves of the stored spelling.
	if got := names(at("/play", "ruleset", "snort", "game", "5-7", "by", "name")); fmt.Sprint(got) != "[vertex0 vertex1]" {
		t.Errorf("by name the moves are %v", got)
	}
}

func testPlayWords(t *testing.T, s site, _ *store.Store) {
	s.want(t, at("/play", "ruleset", "hackenbush", "game", "AB+C"), http.StatusOK, "game-sum sorts positions into classes", "played under podium", hackenbushKey, ">2</text>")
	s.want(t, at("/editor", "ruleset", "hackenbush", "convention", "podium"), http.StatusOK, hackenbushKey)
	s.want(t, at("/play", "ruleset", "hackenbush", "game", "AB+BC+CA", "convention", "straffin", "you", "B"), http.StatusOK, "<b>Player C decides</b>")
	s.want(t, at("/play", "game", hexagon, "convention", "lattice"), http.StatusOK, "played under elimination", "convention=lattice")
	s.want(t, at("/play", "ruleset", "nim", "game", "2,5"), http.StatusOK, "2:take4</code><small>leaves <code>1,2</code>")
	s.want(t, at("/play", "ruleset", "toppling", "game", "xeox"), http.StatusOK, "leaves <code>eox</code>", ">e</text>")
	s.want(t, at("/play", "ruleset", "letters", "game", "LCRL"), http.StatusOK, "move2</code><small>leaves <code>LCR</code>")
}

func testStalledPlay(t *testing.T, s site, _ *store.Store) {
	link := func(body, id string) string {
		return hrefOf(regexp.MustCompile(`<a [^>]*id="` + id + `"[^>]*>`).FindString(body))
	}
	body := s.want(t, at("/play", "ruleset", "domineering", "board", "#../...", "you", "R", "starter", "L", "moves", "0.7"), http.StatusBadRequest, "#../...").body
	s.want(t, link(body, "undo"), http.StatusOK, "b1-b2")
	s.want(t, link(body, "edit"), http.StatusOK, `id="cell-0-0"`, `value="#../..."`, `<option value="R" selected>`)

	body = s.want(t, at("/play", "ruleset", "sprout", "game", "xxx", "moves", "0"), http.StatusBadRequest, "cannot be shown on the board").body
	s.want(t, link(body, "by-name"), http.StatusOK, "Your moves")
	s.want(t, at("/play", "ruleset", "sprout", "game", "xoo"), http.StatusOK, "leaves <code>oooo</code>")
}

func testWaysToJudge(t *testing.T, _ site, db *store.Store) {
	// No search finishes on this sum, and this explorer's gives up at once.
	noSearch := serve(t, db, explorer.Config{NoConsole: true, Limits: input.Limits{Search: 1}})
	noSearch.want(t, at("/play", "game", strings.Repeat(hexagon+"+", 7)+hexagon), http.StatusOK, "Your move")

	noForm := serve(t, db, explorer.Config{NoConsole: true, Limits: input.Limits{Work: 20_000}})
	noForm.want(t, at("/play", "ruleset", "domineering", "game", "5x5"), http.StatusOK, "<b>Right wins</b>")

	// Only the last turn of a replay is solved: the first is past these limits.
	tiny := serve(t, db, explorer.Config{NoConsole: true, Limits: input.Limits{Work: 20_000, Search: 1}})
	start := at("/play", "ruleset", "chomp", "game", "10x10")
	tiny.want(t, start, http.StatusUnprocessableEntity, "10x10")
	tiny.want(t, start+"&moves=0", http.StatusOK, `id="result">Right wins`)
}
