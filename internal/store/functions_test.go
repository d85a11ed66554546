package store_test

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/testdb"
)

// This holds for the functions of every migration, since it reads the catalogue.
func TestFunctionsNeedNoSearchPath(t *testing.T) {
	db := connect(t, testdb.URL(t))
	testdb.Exec(t, db, `CREATE SCHEMA "My games"`)
	testdb.Exec(t, db, `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = "$user", "My games"', current_database()); END $$`)
	_, err := open(t, db.URL)
	must(t, err)

	functions := testdb.Lines(t, db, `
		SELECT prosqlbody IS NOT NULL OR EXISTS (
			SELECT FROM unnest(proconfig) s WHERE s ~ '^search_path=' AND s !~ '\$user|public'), proname
		FROM pg_proc WHERE pronamespace = '"My games"'::regnamespace AND prokind <> 'a' AND proname !~ '^river_'`)
	if len(functions) < 10 {
		t.Errorf("found only %q", functions)
	}
	for _, function := range functions {
		if name, loose := strings.CutPrefix(function, "f "); loose {
			t.Errorf("%s depends on its caller's search_path: see package migrations", name)
		}
	}

	// As pg_restore does, and PostgreSQL 17 and later by themselves.
	testdb.Exec(t, db, `SET LOCAL search_path = '';
		INSERT INTO "My games".cgt_form VALUES (0, 2, '00000000-0000-0000-0000-000000000001', 'P', ''),
			(1, 2, '00000000-0000-0000-0000-000000000002', 'L', '\x0000000000000000000000000000000001');
		CREATE MATERIALIZED VIEW public.m AS
		SELECT "My games".form_text(form_id), "My games".turn('<>', 60) FROM "My games".options`)
	if got := testdb.Lines(t, db, `TABLE public.m`); len(got) != 1 || got[0] != "{0|} </>" {
		t.Errorf("the view has %q", got)
	}
	plan := strings.Join(testdb.Lines(t, db, `EXPLAIN VERBOSE SELECT player FROM "My games".options`), "\n")
	if strings.Contains(plan, "player_names") {
		t.Errorf("a function that runs for every option is not inlined:\n%s", plan)
	}
}
