package testdb

import "testing"

func TestDatabasesAreMigratedAndSeparate(t *testing.T) {
	first, second := Open(t), Open(t)
	if _, err := first.Pool.Exec(t.Context(), `CREATE TABLE mark AS SELECT * FROM positions`); err != nil {
		t.Fatal(err)
	}
	var leaked bool
	if err := second.Pool.QueryRow(t.Context(), `SELECT to_regclass('mark') IS NOT NULL`).Scan(&leaked); err != nil || leaked {
		t.Fatalf("one database sees the other's table: %v, %v", leaked, err)
	}
}
