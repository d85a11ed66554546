package reach

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver"
)

// A Plan is what a query reads, whatever is stored.
type Plan struct {
	scans     []*scan
	literals  []literal // each once
	isLiteral map[literal]bool
	ties      [][2]column      // columns that are equal in every row, in both orders
	tableOf   map[string]table // by alias, those it reads that are the user's
	doubts    []string         // why what it reads may be less than it seems
	// untracked is set if its rows can change with no import, analysis or removal.
	untracked bool
	// testsTotals is set if a condition depends on a count, a least value or the like.
	testsTotals bool
	solverUses
	solvedUnder []solver.Convention // by whoever takes its rows
	// Text is the whole plan, which changes if a view of the user's does.
	Text string
}

// A scan is one reading of a public view, or of a subquery.
type scan struct {
	name, alias string
	*view
	filter   condition
	required []string // columns that are not NULL in any row that the query keeps
	tested   []string // columns that any condition may depend on
	bound
	isWithQuery bool
	// forAbsence is set if a row that is missing here can put one into the result, as under NOT EXISTS.
	forAbsence bool
	// vague is set if it chooses rulesets otherwise than by their names.
	vague bool
	// ofOtherRulesets is set if its ruleset is to differ from that of another scan.
	ofOtherRulesets bool
}

func newScan(name string, v *view, n node, at place) *scan {
	s := &scan{name: name, alias: n.Alias, view: v, filter: parseExpression(n.Filter).condition(), forAbsence: at.forAbsence}
	s.isWithQuery = n.Type == "CTE Scan"
	s.require(parseExpression(n.Filter))
	s.vague = s.choosesVaguely("ruleset")
	return s
}

// choosesVaguely reports whether the filter tests a column otherwise than against constants or another column.
func (s *scan) choosesVaguely(name string) (isVague bool) {
	s.filter.leaves(func(leaf condition) {
		left, _, right, _ := leaf.unread.sides()
		_, isColumn := left.column()
		_, isOtherColumn := right.column()
		isJoin := isColumn && isOtherColumn
		isVague = isVague || !isJoin && leaf.unread.withoutCalls().mentions(column{s.alias, name})
	})
	return isVague
}

// A literal is a text that a column is compared with for equality.
type literal struct {
	column
	text    string
	negated bool   // the query wants the rows that differ
	guessed bool   // the plan does not show which column it meets
	ruleset string // the only one that it is looked up in, if its row of a table names one
}

// Read asks PostgreSQL for the plan of one statement, in a transaction that it ends.
// If there is no plan to be had, the result says so.
func Read(ctx context.Context, conn *pgconn.PgConn, sql string) Plan {
	statements := Statements(sql)
	if len(statements) != 1 || queryIn(statements[0]) == "" {
		return Plan{untracked: true}
	}
	var timeout time.Duration
	if deadline, ok := ctx.Deadline(); ok {
		timeout = max(time.Millisecond, time.Until(deadline))
	}
	r := newPlanReader()
	err := store.Cursor{Conn: conn}.Begin(ctx, timeout)
	if err == nil {
		err = r.read(ctx, conn, queryIn(statements[0]))
	}
	_ = conn.Exec(ctx, "ROLLBACK").Close() // a broken connection fails the query itself
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		err = errors.New(failure.Message)
	}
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
	named []namedView
	// deciding has the conditions, and what they may see under another name or in a total.
	deciding []expression
	pairings []pairing
	lists    []list
	// called has the functions that it calls, and whether one decides a condition.
	called      map[string]bool
	bookkeeping []string // the aliases of the views that are about the database
	// passesOptionsOn is set if a subquery gives option_id, which may then have any name.
	passesOptionsOn bool
}

func newPlanReader() *planReader {
	plan := Plan{isLiteral: map[literal]bool{}, tableOf: map[string]table{}, solverUses: solverUses{callAt: map[string]call{}}}
	return &planReader{Plan: plan, called: map[string]bool{}}
}

func (r *planReader) read(ctx context.Context, conn *pgconn.PgConn, sql string) error {
	root, named, err := explain(ctx, conn, sql)
	if err != nil {
		return err
	}
	r.Text, r.named = fmt.Sprint(root), named
	r.readNode(root, place{})
	if !slices.ContainsFunc(r.scans, func(s *scan) bool { return s.view != subquery }) {
		r.scans = nil // its subqueries are about something else
	}
	for _, s := range r.scans {
		s.tested = s.columnsIn(r.deciding...)
	}
	r.unshown = r.textsNotShown(sql)
	r.typedCalls = typedCalls(sql)
	r.readPairings()
	for _, l := range r.lists {
		if err := r.readList(ctx, conn, l); err != nil {
			return err
		}
	}
	functions, err := lookUpFunctions(ctx, conn, slices.Collect(maps.Keys(r.called)))
	for _, f := range functions {
		r.readFunction(f)
	}
	r.checkSolvedLookUps()
	return err
}

func (p *Plan) doubt(format string, args ...any) {
	p.doubts = addOnce(p.doubts, fmt.Sprintf(format, args...))
}

func (r *planReader) readCondition(text string) {
	e := r.readExpression(text, true)
	r.findPairings(e)
	r.deciding = append(r.deciding, e)
}

func (r *planReader) readExpression(text string, isCondition bool) expression {
	e := parseExpression(text)
	for _, name := range e.functions() {
		r.called[name] = r.called[name] || isCondition
	}
	r.readSolverUses(e)
	r.readLiterals(e, false)
	return e
}

func (r *planReader) readLiterals(e expression, negated bool) {
	if c, ok := r.withResultsAsColumns(e).comparison(); ok {
		r.comparisons = append(r.comparisons, c)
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
		if !r.isLiteral[like] {
			r.literals = append(r.literals, like)
			r.isLiteral[like] = true
		}
	}
}

func (r *planReader) readFunction(f function) {
	if !f.Solves {
		r.dropCallsOf(f.Name)
	}
	switch {
	case f.Name == "form_text", isOurs(f.Name), f.Solves:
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
