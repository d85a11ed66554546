package explorer_test

import (
	"net/http"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
)

func testDrawingPages(t *testing.T, s site, _ *store.Store) {
	thermograph := at("/drawing", "ruleset", "domineering", "game", "2x3", "view", "thermograph")
	s.want(t, clicked(t, s, thermograph, `id="svg"`), http.StatusOK, "<svg", "temperature 5/4")
	s.want(t, clicked(t, s, thermograph, `id="tikz"`), http.StatusOK, "tikzpicture", "temperature 5/4")
	s.want(t, clicked(t, s, at("/drawing", "game", hexagon), "thermograph&amp;player=C", `id="svg"`), http.StatusOK, "a thermograph")

	s.want(t, at("/drawing", "ruleset", "hackenbush", "game", "AC"), http.StatusOK, hackenbushKey)

	deep := at("/drawing", "ruleset", "nim", "game", "1,2,3", "view", "tree", "depth", "3")
	s.want(t, deep, http.StatusOK, "the TikZ shows less")
	s.want(t, clicked(t, s, deep, `id="tikz"`), http.StatusOK, "Cut at depth 2")

	s.want(t, at("/drawing", "ruleset", "nim", "game", "1,2", "view", "tree", "convention", "misere", "depth", "0"), http.StatusBadRequest,
		`name="game" value="1,2"`, `name="convention" value="misere"`)
}
