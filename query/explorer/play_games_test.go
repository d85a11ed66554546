package explorer_test

import (
	"fmt"
	"html"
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
	"github.com/cgtdb/cgtdb/solver/input"
)

// oddGames have two moves on the same cells, and a move that no board can show.
var oddGames = map[string]string{
	"either-stone": `players = 2
board = grid(stones="xo")
def moves(p, player):
    return board.replace(p, "..", "xx") + board.replace(p, "..", "oo")`,
	"grow": `players = 2
board = strip(stones="xo")
def moves(row, player):
    return [row.replace("xo"[player], "..", 1)] if "xo"[player] in row else []`,
}

func TestPlayOfAnyGame(t *testing.T) {
	db := database(t)
	for name, source := range oddGames {
		ruleset, err := scripts.Run(t.Context(), name+scripts.Suffix, source, input.Limits{})
		must(t, err)
		_, err = ingest.Import(t.Context(), db, ingest.Plan{Ruleset: ruleset, MaxSize: 1, Components: 1}, ingest.WorkOptions{})
		must(t, err)
	}
	fill(t, db, "amazons", 1, 1)
	s := serve(t, db, explorer.Config{NoConsole: true})
	t.Run("judged as by the plain solver", func(t *testing.T) { testRandomPlay(t, s, db) })
	t.Run("every move can be clicked", func(t *testing.T) { testClicks(t, s) })
	t.Run("pages", func(t *testing.T) { testPlayPages(t, s) })
	t.Run("conventions", func(t *testing.T) { testConventionPages(t, s) })
}

type playState struct {
	Position, Winner string
	Over             bool
	Turns            []struct{ Move string }
	Offers           []struct {
		To, Winner, URL, Move string
		Best                  bool
	}
}

// testRandomPlay also checks that a game goes on until a player is stuck, and that the solver never
// throws away a win or a safe place.
func testRandomPlay(t *testing.T, s site, db *store.Store) {
	random := rand.New(rand.NewPCG(15, 1))
	for _, c := range []struct{ ruleset, game, conventions string }{
		{"nim:2", "1,2,2,4", "normal misere"},
		{"nim", "2,3,4", "podium misere unique-loser last-move straffin"},
		{"hackenbush", "ABC+CA+BB", "podium unique-loser"},
		{"tree", "2_L+2_C+*+1_R", "podium misere"},
		{"domineering", "3x3", "misere"},
		{"domineering", "2x3+{1|-1}", "normal"},
		{"rhombination", inLRC, "misere unique-loser"},
		{"snort:3", "0-1,1-2,2-3,3-4,5-6", "podium misere unique-loser"},
		{"amazons", "x../..o", "normal misere"},
		{"konane", "xo.o./ox...", "normal"},
		{"shove", ".xo.x", "misere"},
		{"chomp", "3x3", "normal misere"},
		{"octal:0.77", "3,4", "misere"},
		{"rgb-hackenbush", "e(l;rl)+rl", "normal"},
		{"either-stone", "1x5", "normal misere"},
		{"toppling:3", "LCRRLCLR", "podium unique-loser"},
	} {
		s.want(t, at("/position", "ruleset", c.ruleset, "game", c.game), http.StatusOK, `id="play"`)
		ruleset, err := db.Rulesets.Lookup(c.ruleset)
		must(t, err)
		info := ruleset.Info()
		reader, table := solver.New(ruleset, input.Limits{}), naive.NewTable(info.Players)
		treeOf := func(text string) *naive.Game {
			p, err := reader.Parse(t.Context(), text)
			must(t, err)
			return naive.Walk(table, p)
		}
		for name := range strings.FieldsSeq(c.conventions) {
			ending := func(text string, turn int) solver.Ending {
				outcome := solver.Outcome(table.Outcome(treeOf(text), name))
				return solver.Convention(name).Ending(info, outcome, solver.Player(turn%info.Players))
			}
			you, starter := random.IntN(info.Players), random.IntN(info.Players)
			address := at("/play", "ruleset", c.ruleset, "game", c.game, "convention", name,
				"you", info.Letter(solver.Player(you)), "starter", info.Letter(solver.Player(starter)))
			for due := ending(c.game, starter); ; {
				now := twin[playState](t, s, address)
				mover := (starter + len(now.Turns)) % info.Players
				found := ending(now.Position, mover)
				if now.Winner != found.Text || now.Over != (len(treeOf(now.Position).Options[mover]) == 0) {
					t.Fatalf("%s: %+v, want %s", address, now, found.Text)
				}
				for player := range solver.Player(info.Players) {
					if due.Wins(player) && !found.Wins(player) {
						t.Fatalf("%s: the solver's moves turned %s into %s", address, due.Text, found.Text)
					}
				}
				if now.Over {
					break
				}
				choice := now.Offers[random.IntN(len(now.Offers))]
				due, address = ending(choice.To, you+1), choice.URL
				if mover != you || choice.Winner != due.Text {
					t.Fatalf("%+v for player %d, want %s", choice, mover, due.Text)
				}
			}
		}
	}
}

var (
	boardButton = regexp.MustCompile(`<a [^>]*class="live offer"[^>]*>\s*(?:<title>[^<]*</title>\s*)?<circle (cx="[^"]*" cy="[^"]*")`)
	namedLink   = regexp.MustCompile(`<a class="live" id="named-[^>]*>`)
)

func hrefOf(tag string) string {
	return html.UnescapeString(regexp.MustCompile(`href="([^"]*)"`).FindStringSubmatch(tag)[1])
}

// testClicks follows the board's buttons, of which no two may lie on one another, to every move.
func testClicks(t *testing.T, s site) {
	for _, c := range []struct {
		ruleset, game string
		moves         int
		onlyListed    bool
	}{
		{"amazons", "x../..o", 14, false},
		{"toppling:3", "LCLRL", 5, true},
		{"konane", "xo.o./o..../.....", 3, false},
		{"domineering", "2x3", 3, false},
		{"either-stone", "1x3", 4, true},
	} {
		address := at("/play", "ruleset", c.ruleset, "game", c.game)
		reached := map[string]bool{}
		for queue := []string{address}; len(queue) > 0; queue = queue[1:] {
			body := s.want(t, queue[0], http.StatusOK).body
			places := map[string]bool{}
			for _, button := range boardButton.FindAllStringSubmatch(body, -1) {
				if places[button[1]] {
					t.Errorf("%s has two buttons at %s", queue[0], button[1])
				}
				places[button[1]] = true
				target := hrefOf(button[0])
				if strings.Contains(target, "pick=") {
					queue = append(queue, target)
				} else {
					reached[target] = true
				}
			}
			if c.onlyListed && len(places) == 0 {
				for _, tag := range namedLink.FindAllString(body, -1) {
					reached[hrefOf(tag)] = true
				}
			}
		}
		names := map[string]bool{}
		for _, o := range twin[playState](t, s, address).Offers {
			names[o.Move] = true
			if !reached[o.URL] {
				t.Errorf("%s: no clicks lead to %s", address, o.Move)
			}
		}
		if len(names) != c.moves {
			t.Errorf("%s has the moves %v, want %d", address, names, c.moves)
		}
	}
}

func testPlayPages(t *testing.T, s site) {
	follow := func(address, pattern string) string {
		t.Helper()
		tag := regexp.MustCompile(pattern).FindString(s.want(t, address, http.StatusOK).body)
		if tag == "" {
			t.Fatalf("%s has no link like %s", address, pattern)
		}
		return hrefOf(tag)
	}
	// A move that lengthens the strip is on no board, and Hackenbush is not played under its default convention.
	s.want(t, follow(at("/position", "ruleset", "grow", "game", "xo"), `<a id="play"[^>]*>`), http.StatusOK, "Your moves")
	s.want(t, follow(at("/position", "ruleset", "hackenbush", "game", "AB+C"), `<a id="play"[^>]*>`), http.StatusOK, "podium", "edge1")
	s.want(t, at("/editor", "ruleset", "snort:3", "game", "0-1"), http.StatusOK, `action="/play"`, "<option>unique-loser</option>")
	s.want(t, at("/play", "ruleset", "nim", "game", "1,2"), http.StatusOK, "2:take2", `class="stage parts"`)

	s.want(t, at("/editor", "ruleset", "nogo", "board", "xo"), http.StatusBadRequest, "has no liberty", `id="cell-0-1"`)

	// Each arrow stays on the board as a tile, labelled with its turn.
	s.want(t, follow(at("/play", "ruleset", "amazons", "game", "x.../...o"), `<a class="live" id="named-[^>]*>`), http.StatusOK, ">L1<", ">R2<")

	s.want(t, at("/play", "ruleset", "amazons", "game", "x../..o", "pick", "c2"), http.StatusBadRequest, "one of your moves begins")
	s.want(t, at("/play", "ruleset", "nim", "game", "2", "moves", "2"), http.StatusBadRequest, "is not one that its player can make")
	s.want(t, at("/play", "ruleset", "nim", "game", "1000000000"), http.StatusUnprocessableEntity, "too many to list")
}

func testConventionPages(t *testing.T, s site) {
	s.want(t, at("/play", "ruleset", "nim:2", "game", "1", "convention", "misere", "moves", "0"), http.StatusOK,
		`id="result">Right wins`, "Right cannot move, and so wins.")
	s.want(t, at("/play", "ruleset", "nim", "game", "1", "convention", "unique-loser", "you", "C", "starter", "L"), http.StatusOK,
		`id="result">You lose`, "Center cannot move, and so is the only loser.")
	s.want(t, at("/position", "ruleset", "nim", "game", "1", "convention", "unique-loser"), http.StatusOK,
		"Left starts: Left and Right are safe.", `<b class="stroke">/</b>`, "game=0&convention=unique-loser")
	s.want(t, at("/compare", "ruleset", "nim:2", "g", "1,1", "h", "2,2", "convention", "misere"), http.StatusOK, "They are not equal")
	s.want(t, at("/drawing", "ruleset", "nim", "game", "1", "view", "tree", "convention", "unique-loser"), http.StatusOK, "convention=unique-loser")
	s.want(t, at("/drawing", "ruleset", "nim:2", "game", "1", "view", "thermograph", "convention", "misere"), http.StatusBadRequest, "a game has none")
	for _, path := range []string{"/position", "/play", "/drawing"} {
		s.want(t, at(path, "ruleset", "domineering", "game", "2x2+*+*", "convention", "misere"), http.StatusBadRequest, "literal value")
		s.want(t, at(path, "ruleset", "domineering", "game", "2x2", "convention", "unique-loser"), http.StatusBadRequest, "3 or more players")
	}

	// A stored row's value says nothing of misère play.
	stored := at("/position", "ruleset", "amazons", "game", "x")
	if p := twin[position](t, s, stored); !p.Stored || p.Outcome != "P" || p.Value == nil {
		t.Errorf("got %+v", p)
	}
	if p := twin[position](t, s, stored+"&convention=misere"); p.Stored || p.Outcome != "N" || p.Value != nil || p.FormID != nil || p.Birthday != nil || len(p.Notes) > 0 {
		t.Errorf("under misere got %+v", p)
	}
	outcomes := twin[position](t, s, at("/position", "ruleset", "nim:2", "game", "1,1")).Outcomes
	if !slices.Contains(outcomes, struct{ Convention, Outcome string }{"misere", "N"}) || fmt.Sprint(outcomes[0]) != "{normal P}" {
		t.Errorf("1,1 has the outcomes %v", outcomes)
	}
}
