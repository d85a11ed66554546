package explorer_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver/input"
)

type editorState struct {
	Position, Board, Convention string
	Outcome, Value              *string
	Playable                    bool
	Notes                       []string
}

// clicked follows links as a browser without JavaScript does. Each is known by one of its attributes.
func clicked(t *testing.T, s site, address string, attributes ...string) string {
	t.Helper()
	for _, attribute := range attributes {
		tag := regexp.MustCompile(`<a [^>]*` + regexp.QuoteMeta(attribute) + `[^>]*>`).FindString(s.get(t, address).body)
		if tag == "" {
			t.Fatalf("%s has no link with %s", address, attribute)
		}
		address = hrefOf(tag)
	}
	return address
}

var sheetSize = regexp.MustCompile(`class="sheet"[^>]*><svg [^>]*(viewBox="[^"]*")`)

func testSheets(t *testing.T, s site, _ *store.Store) {
	size := func(address string) string {
		return sheetSize.FindStringSubmatch(s.want(t, address, http.StatusOK).body)[1]
	}
	start := at("/editor", "ruleset", "domineering", "game", "2x9")
	inCorners := clicked(t, s, start, `id="cell-7-10"`, `id="cell-0-0"`)
	if size(inCorners) != size(start) {
		t.Errorf("a click changed the sheet from %s to %s", size(start), size(inCorners))
	}

	// A tile in the corner is extended above and to the left, and no triangle flips.
	grown := clicked(t, s, at("/editor", "board", "<>"), `id="grow-left"`, `id="grow-above"`, `id="cell-1-2"`, `id="cell-1-1"`)
	if got := twin[editorState](t, s, grown).Position; got != "<>./.<>" {
		t.Errorf("got %s", got)
	}
	s.want(t, clicked(t, s, grown, `id="grow-right"`, `id="grow-below"`), http.StatusOK, `id="cell-15-11"`)
	if body := s.want(t, at("/editor", "sheet", "32x32"), http.StatusOK).body; strings.Contains(body, `id="grow-`) {
		t.Error("the largest sheet can grow")
	}
	s.want(t, at("/editor", "board", "<>", "sheet", "9"), http.StatusBadRequest, "as in 10x12", "><></textarea>")

	chosen := at("/editor", "ruleset", "clobber", "board", "x", "you", "R", "starter", "L", "convention", "misere")
	chosen = clicked(t, s, chosen, `id="cell-0-1"`, `id="cell-0-1"`)
	s.want(t, chosen, http.StatusOK, `<option value="R" selected>`, `<option value="L" selected>`, "<option selected>misere")
	if got := twin[editorState](t, s, chosen); got.Convention != "misere" || *got.Outcome != "P" || got.Value != nil {
		t.Errorf("got %+v", got)
	}
}

func testEditedSums(t *testing.T, s site, _ *store.Store) {
	konane := clicked(t, s, at("/editor", "ruleset", "konane", "board", "xo+ox."), `id="cell-0-2"`, `id="cell2-0-2"`)
	if got := twin[editorState](t, s, konane); got.Position != "oxx+xo." || !got.Playable {
		t.Errorf("got %+v", got)
	}
	s.want(t, clicked(t, s, at("/position", "ruleset", "konane", "game", "xo.+ox."), `href="/editor?ruleset=konane&`), http.StatusOK, `id="cell2-0-0"`)

	chomp := clicked(t, s, at("/editor", "ruleset", "chomp", "game", "3,3+2"), `"part 2, row 2: add a cell"`, `"part 1, row 2: take a cell"`)
	if got := twin[editorState](t, s, chomp); got.Board != "3,2+2,1" || !got.Playable {
		t.Errorf("got %+v", got)
	}
}

func testEditedText(t *testing.T, s site, _ *store.Store) {
	s.want(t, at("/editor", "ruleset", "letters"), http.StatusOK, ">LCRL</textarea>", `id="play"`)
	s.want(t, at("/editor", "ruleset", "domineering", "game", "2x2+*"), http.StatusOK, ">2x2+*</textarea>", `id="play"`)
	s.want(t, at("/editor", "game", "<>.\r\n><>\r\n<><"), http.StatusOK, ">"+inLRC+"</textarea>")
	for ruleset, mistake := range map[string]string{"rhombination": "<<", "nim": "1,,2", "monotonic": "m=2", "snort": "0-0", "domineering": "1x40"} {
		s.want(t, at("/editor", "ruleset", ruleset, "game", mistake), http.StatusBadRequest, `class="problem"`, ">"+mistake+"</textarea>")
	}
	const markup = `</textarea><script>`
	for _, path := range []string{"/editor", "/play"} {
		if strings.Contains(s.get(t, at(path, "board", markup, "you", markup, "by", markup)).body, "<script>") {
			t.Errorf("%s does not show markup as text", path)
		}
	}
}

func testEditorNotes(t *testing.T, _ site, db *store.Store) {
	s := serve(t, db, explorer.Config{NoConsole: true, Limits: input.Limits{Work: 20_000}})
	board := twin[editorState](t, s, at("/editor", "ruleset", "domineering", "game", "3x9"))
	if *board.Outcome != "R" || board.Value != nil || len(board.Notes) == 0 || !strings.Contains(board.Notes[0], "Its value and birthday would take longer") {
		t.Errorf("got %+v", board)
	}

	// Its outcome comes from a formula, but its moves are too many.
	heap := at("/editor", "ruleset", "nim:2", "game", "100000")
	body := s.want(t, heap, http.StatusOK, "Left wins", "may be too large to play").body
	if strings.Contains(body, `id="play"`) || twin[editorState](t, s, heap).Playable {
		t.Error("a game that play refuses is offered")
	}
}
