package removal

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// A Plan is what a removal takes, and what it leaves to other runs.
type Plan struct {
	Losses                    []tables.Loss
	Surveys                   []tables.SurveyedSize
	Queued                    []tables.RulesetGroup
	Forms, FileRows, Analysis int64   // numbers of rows
	Runs                      []int32 // those that get the status removed
	Claims                    []string
	Heirs                     []tables.Heir
}

// newPlan changes only the claims, which is how it learns their names.
func newPlan(ctx context.Context, tx pgx.Tx, rulesets solver.Registry, target Target) (p Plan, cuts tables.Cuts, err error) {
	err = abort.Catch(func() {
		r := abort.Must(target.begin(ctx, tx, rulesets))
		p.Losses = abort.Must(r.Losses(ctx))
		p.Heirs = abort.Must(r.Heirs(ctx))
		p.Queued = abort.Must(r.QueuedGroups(ctx))
		p.Surveys = abort.Must(r.Surveys(ctx))
		p.Runs = abort.Must(r.EmptiedRuns(ctx))
		abort.On(r.FindLeavingForms(ctx))
		cuts = abort.Must(r.Cuts(ctx))
		p.Forms, p.FileRows, p.Analysis = cuts.Going()
		touched := abort.Must(r.TouchedRulesets(ctx))
		if len(touched) > 0 {
			p.Claims = abort.Must(tables.UncheckClaims(ctx, tx, touched))
		}
	})
	return p, cuts, err
}

// IsEmpty reports whether there is nothing to remove.
func (p Plan) IsEmpty() bool { return len(p.Losses)+len(p.Surveys)+len(p.Queued)+len(p.Runs) == 0 }

// Positions counts those that go.
func (p Plan) Positions() (positions int64) {
	for _, loss := range p.Losses {
		positions += loss.Positions
	}
	return positions
}

// takesTheSameAs compares what was imported. The forms, the analysis and the claims follow from that.
// Imports only add to the positions of a ruleset and only spare those of a run, so the counts tell.
func (p Plan) takesTheSameAs(q Plan) bool {
	return slices.Equal(p.Losses, q.Losses) && slices.Equal(p.Surveys, q.Surveys) &&
		slices.Equal(p.Queued, q.Queued) && p.FileRows == q.FileRows && slices.Equal(p.Runs, q.Runs)
}

// Describe words the plan in lines, under a heading such as "Removed:".
func (p Plan) Describe(heading string) string {
	var text strings.Builder
	item := func(format string, args ...any) { fmt.Fprintf(&text, "  "+format+"\n", args...) }
	text.WriteString(heading + "\n")
	for _, losses := range byRuleset(p.Losses, func(l tables.Loss) string { return l.Ruleset }) {
		item("%s", describeLosses(losses))
	}
	for _, surveys := range byRuleset(p.Surveys, func(s tables.SurveyedSize) string { return s.Ruleset }) {
		first, last := surveys[0], surveys[len(surveys)-1]
		item("the survey of %s, of %s", first.Ruleset, sizes(first.Size, last.Size))
	}
	if p.Forms > 0 {
		item("%s that no remaining position reaches", progress.Counted(p.Forms, "form"))
	}
	if p.FileRows > 0 {
		item("%s of file_rows", progress.Counted(p.FileRows, "row"))
	}
	if p.Analysis > 0 {
		item("%s of the analysis", progress.Counted(p.Analysis, "row"))
	}
	if len(p.Queued) > 0 {
		first, last := p.Queued[0], p.Queued[len(p.Queued)-1]
		item("the queued work for %s of %s, of %s", progress.Counted(len(p.Queued), "group"), first.Ruleset, sizes(first.Size, last.Size))
	}
	if len(p.Runs) > 0 {
		item("%s", named("run", p.Runs))
	}
	if len(p.Claims) > 0 {
		item("the last check of %s", named("claim", p.Claims))
	}
	if len(p.Heirs) > 0 {
		text.WriteString("Kept:\n")
	}
	for _, heir := range p.Heirs {
		item("%s that run %d needs", progress.Counted(heir.Positions, "position"), heir.RunID)
	}
	return text.String()
}

// byRuleset cuts a sorted list wherever the ruleset changes.
func byRuleset[Row any](rows []Row, rulesetOf func(Row) string) (parts [][]Row) {
	start := 0
	for end := 1; end <= len(rows); end++ {
		if end == len(rows) || rulesetOf(rows[end]) != rulesetOf(rows[start]) {
			parts = append(parts, rows[start:end])
			start = end
		}
	}
	return parts
}

// describeLosses takes those of one ruleset.
func describeLosses(losses []tables.Loss) string {
	var positions, complete int64
	for _, loss := range losses {
		positions += loss.Positions
		if loss.Completeness {
			complete++
		}
	}
	first, last := losses[0], losses[len(losses)-1]
	text := fmt.Sprintf("%s of %s, of %s", progress.Counted(positions, "position"), first.Ruleset, sizes(first.Size, last.Size))
	if complete > 0 {
		text += ", including " + progress.Counted(complete, "complete group")
	}
	return text
}

func sizes(least, greatest int) string {
	if least == greatest {
		return fmt.Sprint("size ", least)
	}
	return fmt.Sprintf("sizes %d to %d", least, greatest)
}

// named writes a list such as "runs 2, 3 and 5".
func named[Name int32 | string](noun string, names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = fmt.Sprint(name)
	}
	return english.PluralWord(len(names), noun, "") + " " + english.WordSeries(words, "and")
}
