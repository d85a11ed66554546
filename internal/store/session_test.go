package store_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// The kernel also applies tcp_user_timeout to a reader who has stopped reading, as a pager does.
func TestSessionsDoNotTimeOutAPausedReader(t *testing.T) {
	db := connect(t, testdb.URL(t))
	got := testdb.Lines(t, db, `SELECT name FROM pg_settings WHERE source = 'session' AND name ~ '^tcp_' ORDER BY 1`)
	if !slices.Equal(got, []string{"tcp_keepalives_count", "tcp_keepalives_idle", "tcp_keepalives_interval"}) {
		t.Errorf("a session sets %q", got)
	}
}

func TestSessionsNameTheirProcess(t *testing.T) {
	url := testdb.URL(t)
	for command, want := range map[string]string{"cgtdb import": "cgtdb import ", "é" + strings.Repeat("x", 100): "?xxx"} {
		db, err := store.Connect(t.Context(), store.Config{URL: url, Command: command})
		must(t, err)
		name := testdb.Lines(t, db, `SHOW application_name`)[0]
		if name != db.SessionName(command) || !strings.HasPrefix(name, want) || !strings.Contains(name, fmt.Sprintf(" %d@", os.Getpid())) {
			t.Errorf("a session of %q is named %q", command, name)
		}
		db.Close()
	}
}

func TestConnectionsDoNotGrowWithTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(32))
	url := testdb.URL(t)
	for _, c := range []struct {
		config store.Config
		pool   int32
	}{
		{store.Config{URL: url}, 13},
		{store.Config{URL: url, Connections: 40}, 37},
		{store.Config{URL: testdb.With(url, "pool_max_conns", "7")}, 7},
	} {
		db, err := store.Connect(t.Context(), c.config)
		must(t, err)
		if got := db.Pool.Config().MaxConns; got != c.pool {
			t.Errorf("the pool holds %d connections, want %d", got, c.pool)
		}
		db.Close()
	}
}
