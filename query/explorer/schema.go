package explorer

import (
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/migrations"
)

var (
	publicViews     = sync.OnceValue(func() []string { return documented("VIEW") })
	publicFunctions = sync.OnceValue(func() []string { return documented("FUNCTION") })
)

// documented names the views or the functions that the migrations comment on, in the order in which they do.
func documented(kind string) (names []string) {
	comment := regexp.MustCompile(`(?m)^COMMENT ON ` + kind + ` (\w+)`)
	paths, _ := fs.Glob(migrations.Files, "*.up.sql") // the pattern is well formed
	for _, path := range paths {
		sql, _ := migrations.Files.ReadFile(path) // it was just listed
		for _, match := range comment.FindAllSubmatch(sql, -1) {
			name := string(match[1])
			short, isPrefixed := strings.CutPrefix(name, "cgtdb_")
			if isPrefixed { // it has its short name, unless something of a user's has that
				names = append(names, short)
			}
			names = append(names, name)
		}
	}
	return names
}

type view struct {
	Name    string       `json:"view"`
	Comment string       `json:"comment"`
	Columns []viewColumn `json:"columns"`
}

type viewColumn struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Comment string `json:"comment"`
}

const schemaSQL = `
SELECT c.relname, coalesce(obj_description(c.oid, 'pg_class'), ''),
       (SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, NULL),
                                          'comment', coalesce(col_description(c.oid, attnum), '')) ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0)
FROM pg_class c WHERE c.relname = ANY ($1::name[]) AND c.relkind = 'v' AND pg_table_is_visible(c.oid)
ORDER BY array_position($1::name[], c.relname)`

func (e *Explorer) schema(r *request) ([]view, error) {
	rows, _ := e.pool.Query(r, schemaSQL, publicViews()) // CollectRows reports the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[view])
}

type function struct {
	Name      string `json:"function"`
	Arguments string `json:"arguments"`
	Returns   string `json:"returns"`
	Comment   string `json:"comment"`
	// Required names the arguments that have no default.
	Required string `json:"-"`
}

const functionsSQL = `
SELECT proname, replace(pg_get_function_arguments(oid), '::text', ''), pg_get_function_result(oid), comment,
       coalesce(array_to_string(proargnames[:pronargs - pronargdefaults], ', '), '')
FROM pg_proc, obj_description(oid, 'pg_proc') comment
WHERE proname = ANY ($1::name[]) AND comment IS NOT NULL AND pg_function_is_visible(oid)
ORDER BY proname, oid`

func (e *Explorer) functions(r *request) ([]function, error) {
	rows, _ := e.pool.Query(r, functionsSQL, publicFunctions()) // CollectRows reports the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[function])
}
