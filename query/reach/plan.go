package reach

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/migrations"
	"github.com/cgtdb/cgtdb/solver"
)

// A Plan is what a query reads, whatever is stored.
type Plan struct {
	scans    []*scan
	literals []literal // each once
	isListed map[literal]bool
	ties     [][2]column // columns of two scans that are equal in every row
	tables   []string    // those it reads that are no public views, apart from PostgreSQL's own
	doubts   []string    // why what it reads may be less than it seems
	// untracked is set if its rows can change with no import, analysis or removal.
	untracked bool
	// Text is the whole plan, which changes if a view of the user's does.
	Text string
}

// A scan is one reading of a public view, or of a subquery.
type scan struct {
	name, alias string
	*view
	filter   condition
	required []string // columns that are not NULL in any row that the query keeps
	// forAbsence is set if a row that is missing here can put one into the result, as under NOT EXISTS.
	forAbsence bool
	// vague is set if it chooses rulesets otherwise than by their names.
	vague bool
}

func newScan(name string, v *view, n node, at place) *scan {
	s := &scan{name: name, alias: n.Alias, view: v, filter: parseExpression(n.Filter).condition(), forAbsence: at.forAbsence}
	s.require(parseExpression(n.Filter))
	s.filter.leaves(func(leaf condition) {
		left, _, right, _ := leaf.unread.sides()
		_, isColumn := left.column()
		_, isOtherColumn := right.column()
		isJoin := isColumn && isOtherColumn
		s.vague = s.vague || !isJoin && leaf.unread.mentions(column{s.alias, "ruleset"})
	})
	return s
}

// A literal is a text that a column is compared with for equality.
type literal struct {
	column
	text    string
	negated bool // the query wants the rows that differ
	guessed bool // the plan does not show which column it meets
}

// Read asks PostgreSQL for the plan of one statement, in a transaction that it ends.
// If there is no plan to be had, the result says so.
func Read(ctx context.Context, conn *pgconn.PgConn, sql string) Plan {
	statements := Statements(sql)
	if len(statements) != 1 || !isQuery(tokens(statements[0])) {
		return Plan{untracked: true}
	}
	var timeout time.Duration
	if deadline, ok := ctx.Deadline(); ok {
		timeout = max(time.Millisecond, time.Until(deadline))
	}
	var r planReader
	err := store.Cursor{Conn: conn}.Begin(ctx, timeout)
	if err == nil {
		err = r.read(ctx, conn, statements[0])
	}
	_ = conn.Exec(ctx, "ROLLBACK").Close() // a broken connection fails the query itself
	if err != nil {
		return Plan{untracked: true, doubts: []string{"cannot tell what the query reads: " + store.Explain(err).Error()}}
	}
	return r.Plan
}

// NamedRuleset returns the ruleset that the query asks for by its stored name, if there is just one.
func (p Plan) NamedRuleset(known solver.Registry) string {
	var names []string
	for _, l := range p.literals {
		if p.kindOf(l.column) == rulesetColumn && !l.negated {
			names = addOnce(names, l.text)
		}
	}
	if len(names) != 1 {
		return ""
	}
	r, err := known.Lookup(names[0])
	if err != nil || r.Info().Name != names[0] {
		return ""
	}
	return names[0]
}

type planReader struct {
	Plan
	named      []namedView
	equalities [][2]expression // those in conditions that have no constant side
	// called has the functions that it calls, and whether one decides a condition.
	called       map[string]bool
	joinedTables []string // those of tables that must have a row for the result to have one
}

func (r *planReader) read(ctx context.Context, conn *pgconn.PgConn, sql string) error {
	root, named, err := explain(ctx, conn, sql)
	if err != nil {
		return err
	}
	r.Text, r.named, r.called = fmt.Sprint(root), named, map[string]bool{}
	r.isListed = map[literal]bool{}
	r.readNode(root, place{})
	if !slices.ContainsFunc(r.scans, func(s *scan) bool { return s.view != subquery }) {
		r.scans = nil // its subqueries are about something else
	}
	for _, sides := range r.equalities {
		r.readEquality(sides[0], sides[1], sql)
		r.readEquality(sides[1], sides[0], sql)
	}
	if len(r.scans) > 0 && len(r.joinedTables) > 0 {
		r.doubt("the query passes over whatever the table %s lacks", r.joinedTables[0])
		r.tables = slices.DeleteFunc(r.tables, func(table string) bool { return table == r.joinedTables[0] })
	}
	functions, err := lookUpFunctions(ctx, conn, slices.Collect(maps.Keys(r.called)))
	for _, f := range functions {
		r.readFunction(f)
	}
	return err
}

func (p *Plan) doubt(format string, args ...any) {
	p.doubts = addOnce(p.doubts, fmt.Sprintf(format, args...))
}

// A place is what the nodes above do with a node's rows.
type place struct{ forAbsence, filtered bool }

func (r *planReader) readNode(n node, at place) {
	for _, text := range n.conditions() {
		r.readCondition(text)
	}
	for _, text := range append(n.Output, n.FunctionCall) {
		r.readExpression(text, false)
	}
	if n.OneTimeFilter == "false" {
		r.doubt("some conditions of the query contradict each other, so no row can meet them")
	}
	name := n.standsFor()
	switch {
	case views[name] != nil && views[name].filledBy == bookkeeping:
		r.untracked = true
	case views[name] != nil:
		r.scans = append(r.scans, newScan(name, views[name], n, at))
	case n.Type == "CTE Scan" || n.Type == "Subquery Scan":
		r.scans = append(r.scans, newScan(n.Alias, subquery, n, at))
	case n.Relation != "":
		r.readTable(n, at)
	case n.Type == "Limit" && at.filtered:
		r.doubt("a LIMIT inside the query passes over rows")
	}
	above := len(r.scans)
	for i, child := range n.Plans {
		r.readNode(child, n.placeOf(i, at))
	}
	if slices.Contains([]string{"Inner", "Semi", "Right Semi"}, n.JoinType) {
		for _, s := range r.scans[above:] {
			for _, text := range n.conditions() {
				s.require(parseExpression(text))
			}
		}
	}
}

// placeOf returns the place of a node's ith child.
func (n node) placeOf(i int, at place) place {
	child := n.Plans[i]
	switch child.Role {
	case "InitPlan":
		return place{at.forAbsence, strings.HasPrefix(child.SubplanName, "CTE ")}
	case "SubPlan":
		return place{forAbsence: true}
	}
	// These joins keep a row that has no partner on the given side.
	sides := map[string]string{"Anti": "Inner", "Left": "Inner", "Right Anti": "Outer", "Right": "Outer", "Full": child.Role}
	at.forAbsence = at.forAbsence || sides[n.JoinType] == child.Role || strings.HasPrefix(n.Command, "Except")
	at.filtered = at.filtered || n.Filter != "" || n.JoinType != ""
	return at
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
		r.tables = addOnce(r.tables, n.Relation)
		if !at.forAbsence {
			r.joinedTables = append(r.joinedTables, n.Relation)
		}
	}
}

func (r *planReader) readCondition(text string) {
	e := r.readExpression(text, true)
	for _, part := range e.withoutParentheses().split("and") {
		left, operator, right, _ := part.sides()
		a, isColumn := left.column()
		b, isOtherColumn := right.column()
		if operator == "=" && isColumn && isOtherColumn {
			r.ties = append(r.ties, [2]column{a, b})
		}
	}
	e.walk(func(part expression) {
		left, operator, right, _ := part.sides()
		_, hasConstant := part.comparison()
		if operator == "=" && !hasConstant {
			r.equalities = append(r.equalities, [2]expression{left, right})
		}
	})
}

func (r *planReader) readExpression(text string, isCondition bool) expression {
	e := parseExpression(text)
	for _, name := range e.functions() {
		r.called[name] = r.called[name] || isCondition
	}
	r.readLiterals(e, false)
	return e
}

func (r *planReader) readLiterals(e expression, negated bool) {
	if c, ok := e.comparison(); ok {
		if c.operator == "=" || c.operator == "<>" || c.operator == isDistinct {
			r.addLiterals(literal{column: c.column, negated: negated != (c.operator != "=")}, c.constants)
		}
		return
	}
	for i, t := range e {
		switch {
		case t.is("("):
			r.readLiterals(t.inside, negated != (i > 0 && e[i-1].is("not")))
		case t.is("case"):
			r.readCase(e[i+1:].split("end")[0])
		}
	}
}

// readCase reads "column WHEN constant THEN ...". Any branch may be the one that gives a row.
func (r *planReader) readCase(e expression) {
	parts := e.split("when")
	c, isColumn := parts[0].column()
	for _, branch := range parts[1:] {
		if constant, ok := branch.split("then")[0].constant(); ok && isColumn {
			r.addLiterals(literal{column: c, negated: true}, []string{constant.text})
		}
	}
}

func (r *planReader) addLiterals(like literal, texts []string) {
	for _, text := range texts {
		like.text = text
		if !r.isListed[like] {
			r.literals = append(r.literals, like)
			r.isListed[like] = true
		}
	}
}

// readEquality looks at a view's column that is set equal to something other than a constant.
func (r *planReader) readEquality(left, right expression, sql string) {
	c, _ := left.column()
	kind := r.kindOf(c)
	other, isColumn := right.column()
	calls := right.functions()
	isTurned := len(calls) > 0 && strings.HasPrefix(calls[0], migrations.Prefix) // turn and reflect keep the size
	isComputed := slices.ContainsFunc(r.scans, func(s *scan) bool { return right.mentions(column{s.alias, "position"}) })
	switch {
	case kind == plainColumn || isColumn && r.scanOf(other) != nil:
	case kind == rulesetColumn:
		r.scanOf(c).vague = true
	case kind == positionColumn && isComputed && !isTurned:
		r.doubt("the query looks positions up by a spelling that it builds, and passes over any that is not stored so; " +
			"a claim can have them solved with a column expected")
	case isColumn:
		r.addLiterals(literal{column: c, guessed: true}, r.textsNotShown(sql))
	}
}

// textsNotShown returns the quoted texts of a query that its plan leaves out, as it does those in VALUES.
func (r *planReader) textsNotShown(sql string) (texts []string) {
	for _, t := range tokens(sql) {
		if t.kind == quotedText && !strings.Contains(r.Text, "'"+t.text+"'") {
			texts = append(texts, t.text)
		}
	}
	return texts
}

func (r *planReader) readFunction(f function) {
	isOurs := f.Name == "form_text" || strings.HasPrefix(f.Name, migrations.Prefix)
	switch {
	case isOurs:
		return
	case !f.BuiltIn && f.Volatility != "i":
		r.doubt("the query calls %s, which may read anything: declare it IMMUTABLE if it reads no table", f.Name)
	case f.Volatility == "v" && r.called[f.Name]:
		r.doubt("a condition of the query calls %s, and so may pass over rows", f.Name)
	}
	r.untracked = r.untracked || !f.BuiltIn || f.Volatility == "v"
}

func (p *Plan) scanOf(c column) *scan {
	for _, s := range p.scans {
		if s.alias == c.alias {
			return s
		}
	}
	return nil
}

func (p *Plan) kindOf(c column) columnKind {
	s := p.scanOf(c)
	if s == nil {
		return plainColumn
	}
	return s.columns[c.name]
}

func addOnce[T comparable](list []T, element T) []T {
	if slices.Contains(list, element) {
		return list
	}
	return append(list, element)
}
