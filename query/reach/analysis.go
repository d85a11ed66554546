package reach

import (
	"fmt"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// needsAnalysis reports whether some of a ruleset's rows that are read come only from cgtdb analyze.
func (in *reading) needsAnalysis(r *ruleset) bool {
	switch {
	case !slices.Contains(in.rulesets, r), in.view == subquery, in.filledBy == files, in.isSurveys():
		return false
	case in.filledBy != imports:
		return true
	}
	analysed := solver.AnalyzedConventions(r.Info().Players)
	return slices.ContainsFunc(in.conventionsFor(class{ruleset: r}), func(c solver.Convention) bool { return slices.Contains(analysed, c) })
}

// A partition is a division into lookalikes of all positions up to a group. An analysis stores it
// last, so it also shows that those positions have their coalition values and analysed outcomes.
type partition struct {
	Ruleset    string
	Convention solver.Convention
	solver.Group
	TestSize int
}

func (q *inquiry) loadPartitions() []partition {
	rows, _ := q.db.Query(q.ctx, `
		SELECT DISTINCT ruleset, convention, max_size, components, test_size FROM lookalikes
		WHERE complete AND class = 1 ORDER BY 1, 2, 3, 4, 5`)
	return abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[partition]))
}

// partitionsFor returns those that fill a reading for a ruleset.
func (q *inquiry) partitionsFor(in *reading, r *ruleset) []partition {
	return slices.DeleteFunc(slices.Clone(q.partitions()), func(p partition) bool {
		numbers := map[string]int{"max_size": p.Size, "components": p.Components, "test_size": p.TestSize}
		isRead := in.filledBy != lookalikeAnalysis || in.admits(class{ruleset: r, convention: p.Convention, group: p.Group, numbers: numbers})
		return p.Ruleset != r.name || !isRead
	})
}

// An orderedValue is one that value_order has.
type orderedValue struct {
	ID       [16]byte
	Text     string
	Birthday int
}

func (q *inquiry) loadOrder() []orderedValue {
	rows, _ := q.db.Query(q.ctx, `
		SELECT g_id, g, birthday FROM value_order JOIN forms ON form_id = g_id WHERE g_id = h_id ORDER BY birthday`)
	return abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[orderedValue]))
}

// orderedSize returns the size up to which value_order has the value of each stored position.
func (q *inquiry) orderedSize(r *ruleset) int {
	var ids [][16]byte
	for _, v := range q.ordered() {
		ids = append(ids, v.ID)
	}
	rows, _ := q.db.Query(q.ctx, `
		SELECT size - 1 FROM positions WHERE ruleset = $1 AND NOT EXISTS (SELECT FROM unnest($2::uuid[]) id WHERE id = form_id)
		ORDER BY size LIMIT 1`, r.name, ids)
	sizes := abort.Must(pgx.CollectRows(rows, pgx.RowTo[int]))
	return max(0, slices.Min(append(sizes, math.MaxInt)))
}

// analysedPart returns the part of a range in which a reading has all a ruleset's rows.
func (q *inquiry) analysedPart(in *reading, r *ruleset, within []query.Reach) []query.Reach {
	var done []solver.Group
	if in.filledBy == valueOrder {
		done = append(done, solver.Group{Size: q.orderedSize(r), Components: math.MaxInt})
	} else {
		for _, p := range q.partitionsFor(in, r) {
			done = append(done, p.Group)
		}
	}
	part := slices.Clone(within)
	for i, reach := range within {
		part[i].Size = 0
		for _, g := range done {
			if g.Components >= reach.Components && g.Size >= reach.Components {
				part[i].Size = max(part[i].Size, min(g.Size, reach.Size))
			}
		}
	}
	return part
}

// usualAnalysis is the size that advice goes up to, and the size of its tests, unless the query asks for others.
const usualAnalysis, usualTests = 10, 8

// analysisWanted returns how far to analyse, if the analysed part has nothing for some reading of the ruleset.
func (q *inquiry) analysisWanted(r *ruleset, readings []*reading, stored, analysed []query.Reach) (upTo solver.Group, isWanted bool) {
	if slices.ContainsFunc(readings, func(in *reading) bool { return !in.meets(r, stored) }) {
		return upTo, false // an import comes first
	}
	for _, in := range readings {
		if !in.meets(r, analysed) {
			g, _ := q.wanted(in, r, min(usualAnalysis, connectedSize(r)))
			upTo = solver.Group{Size: max(upTo.Size, g.Size), Components: max(upTo.Components, g.Components)}
		}
	}
	return upTo, upTo.Components > 0
}

// checkAnalysis asks that the analysed part of a reading has something for each reading of the ruleset.
func (q *inquiry) checkAnalysis(in *reading, r *ruleset, readings []*reading, analysed []query.Reach) {
	upTo, isWanted := q.analysisWanted(r, readings, r.stored, analysed)
	if !isWanted {
		return
	}
	command := "cgtdb analyze " + in.analysisFlags(r, upTo)
	lacking := in.name + " lacks its rows"
	if in.filledBy == imports {
		lacking = in.name + " lacks its rows under cincotti and lattice"
	}
	if in.filledBy == valueOrder && len(q.ordered()) > 0 {
		q.gap("value_order lacks values of %s that the query asks for: '%s' adds those of small birthday, "+
			"and 'cgtdb compare' orders any two", r.name, command)
		return
	}
	q.gap("nothing of %s that the query asks for is analysed, so %s: run '%s'", r.name, lacking, command)
}

// connectedSize returns the size up to which the ruleset's connected positions are stored, and at least 1.
func connectedSize(r *ruleset) int {
	at := slices.IndexFunc(r.stored, func(reach query.Reach) bool { return reach.Components == 1 })
	return max(1, r.stored[max(at, 0)].Size)
}

// analysisFlags chooses an analysis whose rows the reading admits.
func (in *reading) analysisFlags(r *ruleset, upTo solver.Group) string {
	if in.filledBy != lookalikeAnalysis {
		return flags(r, upTo)
	}
	upTo.Size, _ = in.choose("max_size", upTo.Size)
	upTo.Components, _ = in.choose("components", upTo.Components)
	text := flags(r, upTo)
	usual := min(upTo.Size, usualTests)
	tests, _ := in.choose("test_size", usual)
	if tests > usual {
		text += fmt.Sprintf(" --test-size %d", tests)
	}
	conventions := in.conventionsFor(class{ruleset: r})
	if conventions[0] != r.Info().Convention {
		text += " --convention " + string(conventions[0])
	}
	return text
}

// describeView adds what a range of sizes does not say of a view.
func (q *inquiry) describeView(in *reading, all []*reading) {
	switch in.filledBy {
	case files:
		q.describeFiles(in, all)
	case valueOrder:
		q.describeOrder(in)
	case lookalikeAnalysis:
		for _, r := range in.rulesets {
			q.describeLookalikes(q.partitionsFor(in, r))
		}
	}
}

func (q *inquiry) describeLookalikes(partitions []partition) {
	for i, p := range partitions {
		isRefined := i+1 < len(partitions) && partitions[i+1].Convention == p.Convention && partitions[i+1].Group == p.Group
		if !isRefined {
			q.Range = addOnce(q.Range, fmt.Sprintf("lookalikes has %s under %s with max_size %d, components %d and test_size at most %d",
				p.Ruleset, p.Convention, p.Size, p.Components, p.TestSize))
		}
	}
}

func (q *inquiry) describeOrder(in *reading) {
	values := q.ordered()
	if len(values) == 0 {
		return
	}
	q.Range = addOnce(q.Range, fmt.Sprintf("value_order is partial: it has only %s, born by day %d",
		progress.Counted(len(values), "value"), values[len(values)-1].Birthday))
	for _, l := range q.literals {
		isValue := l.alias == in.alias && in.columns[l.name] == conwayColumn && !l.negated && !l.guessed
		if isValue && len(q.Mistakes) == 0 && !slices.ContainsFunc(values, func(v orderedValue) bool { return v.Text == l.text }) {
			q.mistake(l, "value_order lacks that value, and 'cgtdb compare' orders any two")
		}
	}
}
