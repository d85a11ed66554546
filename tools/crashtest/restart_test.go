//go:build unix

package crashtest

import (
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/internal/store"
)

func TestNightStartsThePrivateServerAgain(t *testing.T) {
	url, err := server.Start(t.Context())
	must(t, err)
	d := &database{t: t, server: server, reader: connect(t, url)} // with no URL, commands use the private server
	t.Cleanup(func() {
		d.reader.Close()
		// This database is the server's own, and cannot be dropped like the others.
		administer(t, server, `DROP SCHEMA IF EXISTS trap CASCADE; DROP SCHEMA public CASCADE; CREATE SCHEMA public`)
	})
	d.run("db", "migrate")
	// A row's lock would end with the server, but a trap stays.
	d.exec(trapSQL)
	d.exec(`CREATE TRIGGER trap AFTER INSERT ON cgt_coverage EXECUTE FUNCTION trap.on_write('publishing')`)
	d.arm(publishing, 1)
	night := d.start(smallNight(t)...)
	d.held(night)
	postmaster, err := server.PID()
	must(t, err)
	must(t, syscall.Kill(postmaster, syscall.SIGKILL))

	nightLock := fmt.Sprintf(`SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid::bigint << 32 | objid::bigint = %d`, store.LockNightly)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		now, _ := server.PID()
		tag, err := d.reader.Pool.Exec(t.Context(), nightLock)
		if now != postmaster && err == nil && tag.RowsAffected() == 1 {
			break
		}
		if !night.running() || time.Now().After(deadline) {
			night.kill()
			t.Fatalf("the night does not get its lock back (%v):\n%s", err, &night.output)
		}
	}
	d.disarm(publishing)
	wantNote(t, night.succeeds(), "starting it again")
	if got := d.lines(`SELECT ruleset FROM coverage WHERE complete AND size = 2 ORDER BY 1`); !slices.Equal(got, []string{"cutcake", "nim"}) {
		t.Errorf("the night completed %q", got)
	}
}
