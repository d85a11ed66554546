package store_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/migrations"
)

func TestOrdinaryLoginMigrates(t *testing.T) {
	admin := connect(t, testdb.URL(t))
	role, url := testdb.Login(t, admin)
	testdb.Exec(t, admin, "GRANT CREATE ON SCHEMA public TO "+role)
	_, err := open(t, url)
	must(t, err)
	if !slices.Equal(schema(t, admin), schema(t, testdb.Open(t))) {
		t.Error("the schema differs from a superuser's")
	}
}

func TestReadOnlyLoginsCanRead(t *testing.T) {
	admin := testdb.Open(t)
	testdb.Exec(t, admin, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
	for grant, refusal := range map[string]string{
		"GRANT SELECT ON ALL TABLES IN SCHEMA public TO ROLE":                                                      "this login is not allowed",
		"GRANT SELECT ON positions TO ROLE":                                                                        "this login is not allowed",
		"GRANT ALL ON ALL TABLES IN SCHEMA public TO ROLE; ALTER USER ROLE SET default_transaction_read_only = on": "read-only",
	} {
		role, url := testdb.Login(t, admin)
		testdb.Exec(t, admin, strings.ReplaceAll(grant, "ROLE", role))
		if notes, err := open(t, url); err != nil || notes != "" {
			t.Fatalf("%s: %q, %v", grant, notes, err)
		}
		reader := connect(t, url)
		if got := testdb.Lines(t, reader, `SELECT count(*) FROM positions`); got[0] != "0" {
			t.Errorf("%s: read %q", grant, got)
		}
		_, err := reader.Pool.Exec(t.Context(), `DELETE FROM cgt_run`)
		wantLine(t, store.Explain(err), refusal)
	}
}

func TestLoginThatCannotMigrate(t *testing.T) {
	admin := connect(t, testdb.URL(t))
	role, url := testdb.Login(t, admin)
	testdb.Exec(t, admin, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
	_, err := open(t, url)
	wantLine(t, err, "run `cgtdb db migrate` as the database's owner")

	must(t, admin.MigrateTo(t.Context(), migrations.Files, 1))
	testdb.Exec(t, admin, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO "+role)
	if notes, err := open(t, url); err != nil || !strings.Contains(notes, "schema version 1 of") {
		t.Errorf("an older schema gave %q, %v", notes, err)
	}
	if from, err := admin.Migrate(t.Context()); err != nil || from != 1 {
		t.Errorf("the owner found version %d, %v", from, err)
	}
}

func TestOnlyTheOwnerMigrates(t *testing.T) {
	admin := connect(t, testdb.URL(t))
	owner, _ := testdb.Login(t, admin)
	_, reader := testdb.Login(t, admin)
	database := testdb.Lines(t, admin, `SELECT current_database()`)[0]
	testdb.Exec(t, admin, "GRANT CREATE ON SCHEMA public TO PUBLIC; ALTER DATABASE "+database+" OWNER TO "+owner) // as PostgreSQL 14 has it
	defer testdb.Exec(t, admin, "ALTER DATABASE "+database+" OWNER TO CURRENT_USER")
	const owners = `SELECT DISTINCT relowner::regrole FROM pg_class WHERE relnamespace = 'public'::regnamespace`

	_, err := open(t, reader)
	wantLine(t, err, "run `cgtdb db migrate` as the database's owner")
	if got := testdb.Lines(t, admin, owners); len(got) > 0 {
		t.Errorf("a reader made tables that belong to %q", got)
	}
	_, err = admin.Migrate(t.Context())
	must(t, err)
	if got := testdb.Lines(t, admin, owners); !slices.Equal(got, []string{owner}) {
		t.Errorf("the administrator made tables that belong to %q, not to %s", got, owner)
	}
}
