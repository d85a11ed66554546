package reach

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/migrations"
)

// A node is one step of a plan, as EXPLAIN gives it.
type node struct {
	Type          string `json:"Node Type"`
	Role          string `json:"Parent Relationship"`
	SubplanName   string `json:"Subplan Name"`
	JoinType      string `json:"Join Type"`
	Command       string // of a set operation
	Schema, Alias string
	Relation      string `json:"Relation Name"`
	FunctionCall  string `json:"Function Call"`

	Filter        string
	JoinFilter    string   `json:"Join Filter"`
	HashCond      string   `json:"Hash Cond"`
	MergeCond     string   `json:"Merge Cond"`
	IndexCond     string   `json:"Index Cond"`
	OneTimeFilter string   `json:"One-Time Filter"`
	GroupKey      []string `json:"Group Key"`
	SortKey       []string `json:"Sort Key"`
	Output        []string
	Plans         []node
}

func (n node) conditions() []string {
	all := []string{n.Filter, n.JoinFilter, n.HashCond, n.MergeCond, n.IndexCond, n.OneTimeFilter}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// A namedView is a view that a query names, itself or through another.
type namedView struct {
	Schema, Name, Definition string
	Materialized             bool
	BesideTables             bool // it is in the schema of cgtdb's tables
	TookName                 bool // it is a user's, and cgtdb's view of that name has a prefix
}

func (v namedView) isPublic() bool { return v.BesideTables && !v.TookName && views[v.Name] != nil }

// Parsing a query locks every view that it leads to.
const namedViewsSQL = `
SELECT json_agg(v) FROM (
    SELECT nspname AS "Schema", relname AS "Name", pg_get_viewdef(c.oid) AS "Definition", relkind = 'm' AS "Materialized",
           EXISTS (SELECT FROM pg_class t WHERE t.relnamespace = n.oid AND t.relname BETWEEN $1 AND $1 || '~') AS "BesideTables",
           EXISTS (SELECT FROM pg_class t WHERE t.relnamespace = n.oid AND t.relname = 'cgtdb_' || c.relname) AS "TookName"
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE c.oid = ANY (ARRAY(SELECT relation FROM pg_locks WHERE pid = pg_backend_pid()))
      AND relkind IN ('v', 'm') AND nspname NOT IN ('pg_catalog', 'information_schema')) v`

// standIn is the function whose rows take the place of a public view's.
const standIn = "json_populate_recordset"

// explain plans a query with a stand-in for each public view: no rows, and the same columns. The
// plan then speaks of the views, not of the tables behind them, and does not depend on what is stored.
func explain(ctx context.Context, conn *pgconn.PgConn, sql string) (root node, named []namedView, err error) {
	if _, err := conn.Prepare(ctx, "", sql, nil); err != nil {
		return root, nil, err
	}
	if err := selectJSON(ctx, conn, &named, namedViewsSQL, migrations.Prefix); err != nil {
		return root, nil, err
	}
	var plans []struct{ Plan node }
	if err := selectJSON(ctx, conn, &plans, "EXPLAIN (VERBOSE, COSTS OFF, FORMAT JSON) "+withStandIns(sql, named)); err != nil {
		return root, nil, err
	}
	return plans[0].Plan, named, nil
}

// withStandIns hides each view behind a WITH query of its name. A user's view keeps its definition,
// which then reads the stand-ins too.
func withStandIns(sql string, named []namedView) string {
	named = slices.DeleteFunc(slices.Clone(named), func(v namedView) bool { return v.Materialized })
	var with []string
	for _, v := range named {
		name := pgx.Identifier{v.Name}.Sanitize()
		rows := withoutSchemas(strings.TrimSuffix(v.Definition, ";"), named)
		if v.isPublic() {
			rows = fmt.Sprintf("SELECT * FROM %s(NULL::%s, '[]') %s", standIn, pgx.Identifier{v.Schema, v.Name}.Sanitize(), name)
		}
		with = append(with, fmt.Sprintf("%s AS NOT MATERIALIZED (%s)", name, rows))
	}
	whole := "SELECT * FROM (" + withoutSchemas(sql, named) + ") answer"
	if len(with) == 0 {
		return whole
	}
	return "WITH RECURSIVE " + strings.Join(with, ", ") + " " + whole // RECURSIVE lets them come in any order
}

// withoutSchemas turns public.positions into positions, which a WITH query can hide.
func withoutSchemas(sql string, named []namedView) string {
	var text strings.Builder
	all, from := tokens(sql), 0
	for i := 0; i+2 < len(all); i++ {
		schema, dot, name := all[i], all[i+1], all[i+2]
		isView := slices.ContainsFunc(named, func(v namedView) bool { return v.Schema == schema.text && v.Name == name.text })
		if isView && schema.isName() && dot.is(".") {
			text.WriteString(sql[from:schema.from] + " ")
			from = dot.to
		}
	}
	return text.String() + sql[from:]
}

// standsFor returns the name of the view that a node is the stand-in of, or "".
func (n node) standsFor() string {
	call := parseExpression(n.FunctionCall)
	if len(call) != 2 || !call[0].is(standIn) {
		return ""
	}
	rowType := call[1].inside.split(",")[0]
	if len(rowType) == 0 {
		return ""
	}
	return rowType[len(rowType)-1].text
}

// A function is one that a plan calls. Its volatility is i, s or v: immutable, stable or volatile.
type function struct {
	Name, Volatility string
	BuiltIn          bool
	Solves           bool // it is one of the solver's, and no user's function shares its name
}

const (
	// solverFunction matches their names, which have a prefix where the user had a function of that name first.
	solverFunction = `^(cgtdb_)?(outcome|solve|moves|compare|features|normalise|game)$`
	// solverBody matches their bodies, and that of the normalise which needs no solver.
	solverBody = migrations.Prefix + `(ask|move_board)\(`
)

const functionsSQL = `
SELECT json_agg(f) FROM (
    SELECT proname AS "Name", max(provolatile::text) AS "Volatility", bool_and(pronamespace = 'pg_catalog'::regnamespace) AS "BuiltIn",
           bool_and(proname ~ $2 AND concat(prosrc, pg_get_function_sqlbody(oid)) ~ $3) AS "Solves"
    FROM pg_proc WHERE proname = ANY (ARRAY(SELECT json_array_elements_text($1)::name)) GROUP BY 1 ORDER BY 1) f`

func lookUpFunctions(ctx context.Context, conn *pgconn.PgConn, names []string) (found []function, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	list, _ := json.Marshal(names) // strings cannot fail
	return found, selectJSON(ctx, conn, &found, functionsSQL, string(list), solverFunction, solverBody)
}

// selectJSON reads a result of one cell. NULL leaves the target as it is.
func selectJSON[T any](ctx context.Context, conn *pgconn.PgConn, target *T, sql string, arguments ...string) error {
	var parameters [][]byte
	for _, argument := range arguments {
		parameters = append(parameters, []byte(argument))
	}
	result := conn.ExecParams(ctx, sql, parameters, nil, nil, nil).Read()
	if result.Err != nil || result.Rows[0][0] == nil {
		return result.Err
	}
	return json.Unmarshal(result.Rows[0][0], target)
}
