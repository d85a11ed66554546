package explorer_test

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

type surveyedSize struct {
	Size       int
	Positions  int64
	SolvedHere bool `json:"solved_here"`
}

func wantSurveyed(t *testing.T, s site, want ...surveyedSize) {
	t.Helper()
	type home struct {
		Map struct{ Surveyed []surveyedSize } `json:"heat_map"`
	}
	got := twin[home](t, s, at("/home")).Map.Surveyed
	if !slices.Equal(got, want) {
		t.Errorf("the heat map has the surveyed sizes %v, want %v", got, want)
	}
}

// follow requests the first link in the surveyed rows of the heat map that leads to a path.
func follow(t *testing.T, s site, path string, phrases ...string) {
	t.Helper()
	_, rows, _ := strings.Cut(s.get(t, "/").body, `<tbody class="surveyed">`)
	match := regexp.MustCompile(`href="(` + path + `\?[^"]*)"`).FindStringSubmatch(rows)
	if match == nil {
		t.Fatalf("no surveyed row leads to %s", path)
	}
	s.want(t, html.UnescapeString(match[1]), http.StatusOK, phrases...)
}

func TestTheHeatMapAndTheConsoleHaveSurveys(t *testing.T) {
	t.Parallel()
	for _, view := range []string{"surveys", "cgtdb_surveys"} {
		t.Run(view, func(t *testing.T) {
			t.Parallel()
			db := database(t)
			if view != "surveys" {
				testdb.Exec(t, db, `ALTER VIEW surveys RENAME TO cgtdb_surveys; CREATE TABLE surveys (answer text)`)
			}
			domineering, err := rulesets.Lookup("domineering")
			must(t, err)
			survey := func(size int) {
				_, err := ingest.Survey(t.Context(), db, ingest.SurveyPlan{Ruleset: domineering, MaxSize: size}, ingest.WorkOptions{})
				must(t, err)
			}
			s := serve(t, db, explorer.Config{})
			survey(2)
			s.want(t, "/", http.StatusOK, "Outcome class by size: domineering", "surveyed up to size 2", "surveyed, not stored")
			wantSurveyed(t, s, surveyedSize{1, 1, true}, surveyedSize{2, 2, true})

			survey(4)
			fill(t, db, "domineering", 2, 1)
			testdb.Exec(t, db, `UPDATE cgt_surveyed_size SET solved_here = false WHERE size = 4`)
			wantSurveyed(t, s, surveyedSize{3, 6, true}, surveyedSize{4, 19, false})
			s.want(t, "/", http.StatusOK, "surveyed up to size 3; copied from a dataset at size 4", `<tr class="copied"><th scope="row">4<`)
			follow(t, s, "/position", "domineering")
			follow(t, s, "/sql", `class="game"`, "domineering is surveyed up to size 3", "<summary><code>"+view+"</code>")
		})
	}
}
