package dataset

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

//go:embed readme.tmpl
var readmeTemplate string

// A series is the groups of one ruleset and number of components.
type series struct {
	Ruleset           string
	Components        int
	Positions         int64
	Complete, Partial sizes
}

// sizes ascend, and print as "1-12, 15".
type sizes []int

func (s sizes) String() string {
	var spans []string
	for len(s) > 0 {
		n := 1
		for n < len(s) && s[n] == s[0]+n {
			n++
		}
		if n == 1 {
			spans = append(spans, strconv.Itoa(s[0]))
		} else {
			spans = append(spans, fmt.Sprintf("%d-%d", s[0], s[n-1]))
		}
		s = s[n:]
	}
	return cmp.Or(strings.Join(spans, ", "), "none")
}

func summarise(groups []group) []*series {
	groups = slices.Clone(groups)
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.Ruleset, b.Ruleset), cmp.Compare(a.Components, b.Components))
	})
	var all []*series
	for i, g := range groups {
		if i == 0 || g.Ruleset != groups[i-1].Ruleset || g.Components != groups[i-1].Components {
			all = append(all, &series{Ruleset: g.Ruleset, Components: g.Components})
		}
		s := all[len(all)-1]
		s.Positions += g.Positions
		if g.Complete {
			s.Complete = append(s.Complete, g.Size)
		} else {
			s.Partial = append(s.Partial, g.Size)
		}
	}
	return all
}

// A survey is the surveyed sizes of one ruleset.
type survey struct {
	Ruleset       string
	Positions     int64
	Sizes, Copied sizes
}

func summariseSurveys(surveyed []tables.SurveyedSize) []*survey {
	var all []*survey
	for i, size := range surveyed {
		if i == 0 || size.Ruleset != surveyed[i-1].Ruleset {
			all = append(all, &survey{Ruleset: size.Ruleset})
		}
		s := all[len(all)-1]
		s.Positions += size.Positions
		s.Sizes = append(s.Sizes, size.Size)
		if !size.SolvedHere {
			s.Copied = append(s.Copied, size.Size)
		}
	}
	return all
}

// listedOnly has, for each ruleset whose enumeration keeps to certain positions, which those are.
func listedOnly(all []*series, surveys []*survey, rulesets solver.Registry) map[string]string {
	var names []string
	for _, s := range all {
		names = append(names, s.Ruleset)
	}
	for _, s := range surveys {
		names = append(names, s.Ruleset)
	}
	listed := map[string]string{}
	for _, name := range names {
		r, err := rulesets.Lookup(name)
		if err == nil && r.Info().Listed != "" {
			listed[name] = r.Info().Listed
		}
	}
	return listed
}

func writeReadme(out io.Writer, c contents, rulesets solver.Registry) error {
	readme, err := template.New(readmeFile).Funcs(template.FuncMap{"count": humanize.Comma}).Parse(readmeTemplate)
	if err != nil {
		return err
	}
	all, surveys := summarise(c.groups), summariseSurveys(c.surveyed)
	return readme.Execute(out, struct {
		Version   int
		Positions int64
		Series    []*series
		Surveys   []*survey
		Listed    map[string]string
		Files     []*table
		Scripts   []tables.Script
	}{c.format(), c.groups.Positions(), all, surveys, listedOnly(all, surveys, rulesets), c.tables, c.scripts})
}
