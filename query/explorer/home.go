package explorer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

type homePage struct {
	Positions int64          `json:"positions"`
	Rulesets  []rulesetTotal `json:"rulesets"`
	Surveyed  []rulesetTotal `json:"surveyed"`
	Coverage  []group        `json:"coverage"`
	Map       *heatMap       `json:"heat_map"`
	source

	// Others are the rulesets of which nothing is stored or surveyed.
	Others []solver.Info `json:"-"`
}

// A rulesetTotal is what is stored, or what is surveyed, of one ruleset.
type rulesetTotal struct {
	Ruleset   string `json:"ruleset"`
	Positions int64  `json:"positions"`
	Reach     string `json:"reach"`
}

type group struct {
	Ruleset    string `json:"ruleset"`
	Size       int    `json:"size"`
	Components int    `json:"components"`
	Positions  int64  `json:"positions"`
	Complete   bool   `json:"complete"`
}

// A heatMap counts the positions of one ruleset and number of components by size and outcome class.
type heatMap struct {
	Ruleset    string    `json:"ruleset"`
	Components int       `json:"components"`
	Outcomes   []string  `json:"outcomes"`
	Sizes      []heatRow `json:"sizes"`
	// Surveyed has the sizes that only a survey counts in full.
	Surveyed []surveyedRow `json:"surveyed"`
	// Shortened is set if sizes or rare outcomes are left out.
	Shortened bool        `json:"shortened"`
	Choices   []int       `json:"-"` // the stored numbers of components
	Info      solver.Info `json:"-"`
}

type heatRow struct {
	Size      int              `json:"size"`
	Positions int64            `json:"positions"`
	Complete  bool             `json:"complete"`
	Counts    map[string]int64 `json:"counts"`
}

const (
	maxHeatOutcomes = 40
	maxHeatSizes    = 60
	maxHeatChoices  = 12
)

func (*homePage) Title() string { return "Solved combinatorial games" }

func (e *Explorer) home(r *request) (page, error) {
	p := &homePage{Rulesets: []rulesetTotal{}}
	var err error
	p.Coverage, err = collect[group](e, r, &p.source, `SELECT ruleset, size, components, positions, complete
FROM coverage ORDER BY ruleset, components, size`)
	if err != nil {
		return nil, err
	}
	reaches, err := query.Reaches(r, e.pool)
	if err != nil {
		return nil, err
	}
	totals := map[string]int64{}
	for _, g := range p.Coverage {
		if g.Positions > 0 {
			totals[g.Ruleset] += g.Positions
			p.Positions += g.Positions
		}
	}
	for name, positions := range totals {
		p.Rulesets = append(p.Rulesets, rulesetTotal{name, positions, query.DescribeReach(reaches, e.infoOf(name))})
	}
	slices.SortFunc(p.Rulesets, byPositions)
	surveys, err := query.ReadSurveys(r, e.pool)
	if err != nil {
		return nil, err
	}
	p.Surveyed = e.surveyedRulesets(surveys)
	surveyed := func(name string) bool {
		return slices.ContainsFunc(p.Surveyed, func(t rulesetTotal) bool { return t.Ruleset == name })
	}
	p.Others = slices.DeleteFunc(e.menuRulesets(""), func(info solver.Info) bool { return totals[info.Name] > 0 || surveyed(info.Name) })
	var name string
	switch {
	case len(p.Rulesets) > 0:
		name = p.Rulesets[0].Ruleset
	case len(p.Surveyed) > 0:
		name = p.Surveyed[0].Ruleset
	default:
		return p, nil
	}
	if r.Get("ruleset") != "" {
		ruleset, err := r.ruleset()
		if err != nil {
			return nil, err
		}
		name = ruleset.Info().Name
	}
	if err := e.fillHeatMap(r, p, name, surveys); err != nil {
		return nil, err
	}
	return p, nil
}

func byPositions(a, b rulesetTotal) int {
	return cmp.Or(cmp.Compare(b.Positions, a.Positions), strings.Compare(a.Ruleset, b.Ruleset))
}

// infoOf has only the name of a ruleset that this cgtdb does not know.
func (e *Explorer) infoOf(name string) solver.Info {
	known, err := e.rulesets.Lookup(name)
	if err != nil {
		return solver.Info{Name: name}
	}
	return known.Info()
}

func (e *Explorer) fillHeatMap(r *request, p *homePage, ruleset string, surveys query.Surveys) (err error) {
	m := &heatMap{Ruleset: ruleset, Info: e.infoOf(ruleset), Components: 1, Outcomes: []string{}, Sizes: []heatRow{}, Surveyed: []surveyedRow{}}
	solved, copied := surveys.Of(ruleset)
	if len(solved)+len(copied) > 0 {
		m.Choices = []int{1}
	}
	for _, g := range p.Coverage {
		if g.Ruleset == ruleset && g.Positions > 0 && g.Components > 0 && !slices.Contains(m.Choices, g.Components) && len(m.Choices) < maxHeatChoices {
			m.Choices = append(m.Choices, g.Components)
			m.Components = m.Choices[0]
		}
	}
	m.Components, err = r.number("components", m.Components, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	type tally struct {
		Size      int
		Outcome   string
		Positions int64
		Complete  bool
	}
	tallies, err := collect[tally](e, r, &p.source, `SELECT size, outcome, sum(positions)::bigint AS positions, complete
FROM census WHERE ruleset = $1 AND components = $2
GROUP BY size, outcome, complete ORDER BY size, outcome`, text(ruleset), number(m.Components))
	if err != nil {
		return err
	}
	totals := map[string]int64{}
	for _, t := range tallies {
		if len(m.Sizes) == 0 || m.Sizes[len(m.Sizes)-1].Size != t.Size {
			m.Shortened = len(m.Sizes) == maxHeatSizes
			if m.Shortened {
				break
			}
			m.Sizes = append(m.Sizes, heatRow{Size: t.Size, Complete: t.Complete, Counts: map[string]int64{}})
		}
		row := &m.Sizes[len(m.Sizes)-1]
		row.Counts[t.Outcome] = t.Positions
		row.Positions += t.Positions
		totals[t.Outcome] += t.Positions
	}
	if err := e.addSurveyedRows(r, p, m, surveys); err != nil {
		return err
	}
	for _, row := range m.Surveyed {
		for outcome, positions := range row.Counts {
			totals[outcome] += positions
		}
	}
	m.Outcomes = slices.AppendSeq(m.Outcomes, maps.Keys(totals))
	if len(m.Outcomes) > maxHeatOutcomes {
		slices.SortFunc(m.Outcomes, func(a, b string) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), strings.Compare(a, b)) })
		m.Outcomes, m.Shortened = m.Outcomes[:maxHeatOutcomes], true
	}
	// In turn order, Left comes before Center.
	inTurn := strings.NewReplacer("L", "!")
	slices.SortFunc(m.Outcomes, func(a, b string) int { return strings.Compare(inTurn.Replace(a), inTurn.Replace(b)) })
	p.Map = m
	return nil
}

// A heatCell is a count, shaded by its share of its size.
type heatCell struct {
	Count, Title, URL string
	Level             int
}

// heatShares are the least shares of each shade but the palest.
var heatShares = []float64{0.003, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32}

func (m *heatMap) Cell(row heatRow, outcome string) *heatCell {
	return newHeatCell(row.Counts[outcome], row.Positions, row.Size, outcome, m.Gallery(row, outcome))
}

// newHeatCell takes the n positions of a class among all those of a size. It returns nil if there are none.
func newHeatCell(n, all int64, size int, outcome, url string) *heatCell {
	if n == 0 {
		return nil
	}
	share := float64(n) / float64(all)
	level, _ := slices.BinarySearch(heatShares, share)
	return &heatCell{
		Count: roughly(n), Level: level, URL: url,
		Title: fmt.Sprintf("%d in %s: %.3g%% of size %d", n, outcome, 100*share, size),
	}
}

func (m *heatMap) Gallery(row heatRow, outcome string) string {
	return link("/gallery", "ruleset", m.Ruleset, "size", strconv.Itoa(row.Size), "components", strconv.Itoa(m.Components), "outcome", outcome)
}

// roughly writes a count in at most four characters.
func roughly(n int64) string {
	x, prefixes := float64(n), []string{"", "k", "M", "G", "T", "P", "E"}
	for x >= 999.5 {
		x, prefixes = x/1000, prefixes[1:]
	}
	if n >= 1000 && x < 9.95 {
		return fmt.Sprintf("%.1f%s", x, prefixes[0])
	}
	return fmt.Sprintf("%.0f%s", x, prefixes[0])
}
