package store_test

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// throughPooler returns a URL that lets so many clients through at once, and has the others queue.
func throughPooler(t *testing.T, url string, places int) string {
	config, err := pgconn.ParseConfig(url)
	must(t, err)
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	taken := make(chan bool, places)
	serve := func(client net.Conn) {
		defer client.Close()
		taken <- true
		defer func() { <-taken }()
		server, err := net.Dial(network, address)
		if err != nil {
			return // the client reports it
		}
		go func() {
			_, _ = io.Copy(server, client)
			_ = server.Close()
		}()
		_, _ = io.Copy(client, server)
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go serve(client)
		}
	}()
	host, port, err := net.SplitHostPort(listener.Addr().String())
	must(t, err)
	return testdb.With(testdb.With(url, "host", host), "port", port)
}

const watchesHere = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND starts_with(application_name, 'cgtdb watch ')`

func TestProcessBehindAFullPoolerIsSpared(t *testing.T) {
	t.Parallel()
	url := testdb.URL(t)
	db := connect(t, throughPooler(t, url, 1))
	var done chan error
	must(t, db.WithLock(t.Context(), store.LockClaims, func(pgx.Tx) error {
		var notes chan string
		notes, done = waitForClaims(t, url)
		wantNote(t, notes, "waiting for a lock held by cgtdb (process ")
		time.Sleep(store.LeastFrozenAfter / 2)
		return nil
	}))
	must(t, <-done)

	// The watch is next in the queue, and must not keep the only place.
	must(t, db.Snapshot(t.Context(), func(pgx.Tx) error { return nil }))
	testdb.Exec(t, db, `SELECT`)
}

func TestProcessBehindAPoolerHasItsWatchBeforeItWorks(t *testing.T) {
	t.Parallel()
	db := connect(t, throughPooler(t, testdb.URL(t), 2))
	if got := testdb.Lines(t, db, watchesHere); len(got) != 1 {
		t.Errorf("the watches are %q", got)
	}
	if name := db.SessionName("cgtdb"); strings.HasSuffix(name, "!") {
		t.Errorf("%q would never be taken for frozen", name)
	}
}
