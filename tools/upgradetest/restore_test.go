package upgradetest

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// pg_restore --clean takes the version back, but drops only what its dump has.
func TestAnOlderDumpOverANewerSchemaIsExplained(t *testing.T) {
	db := testdb.Open(t)
	testdb.Exec(t, db, `UPDATE schema_migrations SET version = 12`)
	_, err := store.Open(t.Context(), store.Config{URL: db.URL})
	if err == nil || !strings.Contains(err.Error(), "restore that into an empty database") {
		t.Errorf("got %v", err)
	}
}
