package explorer

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// surveyedRulesets lists them, the one with the most positions first.
func (e *Explorer) surveyedRulesets(surveys query.Surveys) []rulesetTotal {
	totals := map[string]int64{}
	for _, s := range surveys.Sizes {
		totals[s.Ruleset] += s.Positions
	}
	all := []rulesetTotal{}
	for name, positions := range totals {
		all = append(all, rulesetTotal{name, positions, describeSurveys(surveys, e.infoOf(name))})
	}
	slices.SortFunc(all, byPositions)
	return all
}

func describeSurveys(surveys query.Surveys, ruleset solver.Info) string {
	solved, copied := surveys.Of(ruleset.Name)
	var phrases []string
	if len(solved) > 0 {
		phrases = append(phrases, query.DescribeSurveyed(solved, ruleset))
	}
	if len(copied) > 0 {
		phrases = append(phrases, "copied from a dataset "+copied.String())
	}
	return strings.Join(phrases, "; ")
}

// A surveyedRow is a size of the heat map whose positions are counted, and not all stored.
type surveyedRow struct {
	Size       int               `json:"size"`
	Positions  int64             `json:"positions"`
	SolvedHere bool              `json:"solved_here"`
	Counts     map[string]int64  `json:"counts"`
	Examples   map[string]string `json:"examples"`
	// Classes is the address of its largest classes in the console, or empty if that is off.
	Classes string `json:"-"`
}

// A surveyTally is the positions of one size and outcome class.
type surveyTally struct {
	Size      int
	Outcome   string
	Positions int64
	Example   string
}

// surveyTallies keeps each ruleset's tallies until its surveys change, since adding up two million classes takes a second.
type surveyTallies struct {
	mutex     sync.Mutex
	byRuleset map[string]talliedSurveys
}

type talliedSurveys struct {
	revision string
	tallies  []surveyTally
	source
}

func (t *surveyTallies) get(ruleset string) talliedSurveys {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.byRuleset[ruleset]
}

func (t *surveyTallies) put(ruleset string, tallied talliedSurveys) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.byRuleset[ruleset] = tallied
}

// tallySurveys reads the revision first, so that a change meanwhile has the next page add them up again.
func (e *Explorer) tallySurveys(r *request, view, ruleset string) (talliedSurveys, error) {
	revision, err := tables.SurveysRevision(r, e.pool, ruleset)
	known := e.surveyTallies.get(ruleset)
	if err != nil || revision == known.revision {
		return known, err
	}
	tallied := talliedSurveys{revision: revision}
	tallied.tallies, err = collect[surveyTally](e, r, &tallied.source, `SELECT size, outcome, sum(positions)::bigint AS positions, min(example) AS example
FROM `+view+` WHERE ruleset = $1
GROUP BY size, outcome ORDER BY size, outcome`, text(ruleset))
	if err == nil {
		e.surveyTallies.put(ruleset, tallied)
	}
	return tallied, err
}

// addSurveyedRows gives a map of connected positions the surveyed sizes that it does not have complete.
func (e *Explorer) addSurveyedRows(r *request, p *homePage, m *heatMap, surveys query.Surveys) error {
	solved, copied := surveys.Of(m.Ruleset)
	if m.Components != 1 || len(solved)+len(copied) == 0 {
		return nil
	}
	tallied, err := e.tallySurveys(r, surveys.View, m.Ruleset)
	if err != nil {
		return err
	}
	p.SQL = append(p.SQL, tallied.SQL...)
	isStored := map[int]bool{}
	for _, g := range p.Coverage {
		if g.Ruleset == m.Ruleset && g.Components == 1 {
			isStored[g.Size] = g.Complete
		}
	}
	for _, t := range tallied.tallies {
		if isStored[t.Size] {
			continue
		}
		isNewSize := len(m.Surveyed) == 0 || m.Surveyed[len(m.Surveyed)-1].Size != t.Size
		if isNewSize && len(m.Surveyed) == maxHeatSizes {
			m.Shortened = true
			break
		}
		if isNewSize {
			m.Surveyed = append(m.Surveyed, surveyedRow{
				Size: t.Size, SolvedHere: slices.Contains(solved, t.Size), Counts: map[string]int64{}, Examples: map[string]string{},
				Classes: e.classesURL(surveys.View, m.Ruleset, t.Size),
			})
		}
		row := &m.Surveyed[len(m.Surveyed)-1]
		row.Counts[t.Outcome], row.Examples[t.Outcome] = t.Positions, t.Example
		row.Positions += t.Positions
	}
	return nil
}

func (e *Explorer) classesURL(view, ruleset string, size int) string {
	if e.console.off != nil {
		return ""
	}
	return link("/sql", "q", fmt.Sprintf(`SELECT ruleset, example, outcome, birthday, value, temperature, positions
FROM %s WHERE ruleset = %s AND size = %d
ORDER BY positions DESC, example LIMIT 100`, view, quote(ruleset), size))
}

// SurveyedCell leads to the first position of its class.
func (m *heatMap) SurveyedCell(row surveyedRow, outcome string) *heatCell {
	example := game{m.Ruleset, row.Examples[outcome]}
	return newHeatCell(row.Counts[outcome], row.Positions, row.Size, outcome, example.URL())
}
