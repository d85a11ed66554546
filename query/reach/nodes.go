package reach

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/migrations"
)

// A place is what the nodes above do with a node's rows.
type place struct {
	forAbsence bool
	subtracts  bool // it has both sides of an EXCEPT
	filtered   bool // some condition sees only the rows that get through
	scalar     bool // it is in a subquery that stands for one value
	renamed    bool // its columns go on under other names
}

func (r *planReader) readNode(n node, at place) {
	for _, text := range n.conditions() {
		r.readCondition(text)
	}
	for _, text := range append(n.Output, n.FunctionCall) {
		output := r.readExpression(text, false)
		if at.renamed {
			r.passesOptionsOn = r.passesOptionsOn || output.hasWord([]string{"option_id"})
			r.deciding = append(r.deciding, output)
		}
	}
	r.deciding = append(r.deciding, parseExpression(n.FunctionCall)) // a condition sees its arguments through its rows
	for _, text := range n.SortKey {
		r.readSortKey(text)
	}
	if n.isTested(at) {
		for _, text := range slices.Concat(n.GroupKey, n.SortKey) {
			r.deciding = append(r.deciding, parseExpression(text))
		}
	}
	if n.OneTimeFilter == "false" {
		r.doubt("some conditions of the query contradict each other, so no row can meet them")
	}
	r.readRelation(n, at)

	above := len(r.scans)
	for i, child := range n.Plans {
		r.readNode(child, n.placeOf(i, at))
	}
	below := r.scans[above:]
	if len(below) > 0 {
		r.readStep(n, at, below)
	}
}

// isTested reports whether a condition, here or above, sees the node's rows.
func (n node) isTested(at place) bool { return at.filtered || n.Filter != "" }

func (r *planReader) readRelation(n node, at place) {
	name := n.standsFor()
	switch {
	case views[name] != nil && views[name].filledBy == bookkeeping:
		r.untracked = true
		r.bookkeeping = append(r.bookkeeping, n.Alias)
	case views[name] != nil:
		r.scans = append(r.scans, newScan(name, views[name], n, at))
	case n.Type == "CTE Scan" || n.Type == "Subquery Scan":
		r.scans = append(r.scans, newScan(n.Alias, subquery, n, at))
	case n.Relation != "":
		r.readTable(n, at)
	}
	if c, ok := parseExpression(n.FunctionCall).call(); ok {
		r.callAt[n.Alias] = c
	}
}

// readStep looks at what a node does with the rows of some scans.
func (r *planReader) readStep(n node, at place, below []*scan) {
	isTested := n.isTested(at)
	isSorted := slices.ContainsFunc(n.Plans, func(child node) bool { return strings.HasSuffix(child.Type, "Sort") })
	switch {
	case slices.Contains([]string{"Inner", "Semi", "Right Semi"}, n.JoinType):
		for _, s := range below {
			for _, text := range n.conditions() {
				s.require(parseExpression(text))
			}
		}
	case n.Type == "Limit" && isTested && !isSorted:
		r.doubt("a LIMIT inside the query passes over rows: give it an ORDER BY, or move it to the end")
	case slices.Contains([]string{"Limit", "Aggregate", "WindowAgg"}, n.Type) && (isTested || at.scalar):
		r.testsTotals = true
	}
}

// negatedInitPlan finds NOT EXISTS with a subquery that depends on no row, before PostgreSQL 17 and since.
var negatedInitPlan = regexp.MustCompile(`NOT (\$\d|\(InitPlan)`)

// placeOf returns the place of a node's ith child.
func (n node) placeOf(i int, at place) place {
	child := n.Plans[i]
	switch child.Role {
	case "InitPlan":
		isWithQuery := strings.HasPrefix(child.SubplanName, "CTE ")
		isNegated := !isWithQuery && n.anyCondition(negatedInitPlan.MatchString)
		return place{forAbsence: at.forAbsence || isNegated, filtered: isWithQuery, scalar: !isWithQuery, renamed: true}
	case "SubPlan":
		return place{forAbsence: true, scalar: true, renamed: true}
	}
	// These joins keep a row that has no partner on the given side.
	sides := map[string]string{"Anti": "Inner", "Left": "Inner", "Right Anti": "Outer", "Right": "Outer", "Full": child.Role}
	// Before PostgreSQL 18, the two sides of EXCEPT part only at a node further down.
	subtracts := at.subtracts || strings.HasPrefix(n.Command, "Except")
	return place{
		forAbsence: at.forAbsence || sides[n.JoinType] == child.Role || subtracts && i > 0,
		subtracts:  subtracts && len(n.Plans) == 1,
		filtered:   n.isTested(at) || n.JoinType != "",
		scalar:     at.scalar,
		renamed:    child.Role == "Subquery" || child.Role == "Member" || n.Type == "Recursive Union",
	}
}

func (n node) anyCondition(matches func(string) bool) bool {
	return slices.ContainsFunc(n.conditions(), matches) || slices.ContainsFunc(n.Plans, func(child node) bool { return child.anyCondition(matches) })
}

func (r *planReader) readTable(n node, at place) {
	r.untracked = true
	isCopy := slices.ContainsFunc(r.named, func(v namedView) bool { return v.Materialized && v.Name == n.Relation })
	switch {
	case n.Schema == "pg_catalog" || n.Schema == "information_schema":
	case strings.HasPrefix(n.Relation, migrations.Prefix):
		r.doubt("the query reads the tables behind the views, itself or through a function, and cannot be followed there")
	case isCopy:
		r.doubt("the query reads the materialized view %s, which may be out of date: use a plain view", n.Relation)
	default:
		r.tableOf[n.Alias] = table{n.Schema, n.Relation, at.forAbsence}
	}
}
