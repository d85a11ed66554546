//go:build unix

package crashtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// The server enforces the limit, with the connections that leave the pool included.
func TestImportKeepsToItsConnections(t *testing.T) {
	d := newDatabase(t, server)
	role, url := testdb.Login(t, d.reader)
	d.exec(fmt.Sprintf(`ALTER ROLE %s CONNECTION LIMIT %d; GRANT CREATE ON SCHEMA public TO %[1]s`, role, store.LeastConnections))
	d.url = url
	t.Setenv("GOMAXPROCS", "32")
	t.Setenv("CGTDB_CONNECTIONS", fmt.Sprint(store.LeastConnections))
	if output := d.run("import", "--max-size", "9"); strings.Contains(output, "too many connections") {
		t.Error(output)
	}
}
