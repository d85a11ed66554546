package verify_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/cgtdb/cgtdb/ingest/removal"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/verify"
)

// beginningWith has a run do something once it has its snapshot, and before it reads a row.
func beginningWith(options verify.Options, do func()) verify.Options {
	once := sync.OnceFunc(do)
	options.Progress = func(string, string, int64) *progress.Bar {
		once()
		return nil
	}
	return options
}

func TestAnImportPublishesMeanwhile(t *testing.T) {
	t.Parallel()
	db, boards := testdb.Open(t), lookup(t, "rhombination")
	enumerate(t, db, boards, 4, 1)
	// The import will replace this row by one in a child, and bring back its form.
	add(t, db, boards, false, ">/</>/</>/</>/</>/</>/<")
	testdb.Exec(t, db, `DELETE FROM cgt_form WHERE form_id = (SELECT form_id FROM cgt_position WHERE size = 12)`)
	before, want := run(t, db, verify.Options{})
	wantLine(t, want, `it is missing, though it is the form of >/</>`)

	// Both runs are under way during the one import.
	quick := beginningWith(verify.Options{Quick: true}, func() { enumerate(t, db, boards, 12, 1) })
	full := beginningWith(verify.Options{}, func() {
		summary, faults := run(t, db, quick)
		if !slices.Equal(faults, want) || summary.Positions != before.Positions || summary.Forms != before.Forms {
			t.Errorf("quick: got %q and %+v, want %q and %+v", faults, summary, want, before)
		}
	})
	summary, faults := run(t, db, full)
	if !slices.Equal(faults, want) || summary != before {
		t.Errorf("got %q and %+v, want %q and %+v", faults, summary, want, before)
	}

	if children := testdb.Lines(t, db, `SELECT FROM pg_inherits WHERE inhparent = 'cgt_position'::regclass`); len(children) == 0 {
		t.Error("the import attached no child")
	}
	summary, faults = run(t, db, verify.Options{Sample: 1})
	if len(faults) > 0 || summary.Positions.Stored != 61_156 {
		t.Errorf("afterwards: %q, %+v", faults, summary)
	}
}

func TestARemovalWaits(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	enumerate(t, db, lookup(t, "rhombination"), 6, 1)
	removed := make(chan error, 1)
	summary, faults := run(t, db, beginningWith(verify.Options{}, func() {
		go func() {
			_, err := removal.Remove(t.Context(), db, removal.Target{Ruleset: "rhombination"}, nil)
			removed <- err
		}()
		testdb.Await(t, db, `SELECT FROM pg_locks JOIN pg_database d ON d.oid = database
			WHERE datname = current_database() AND mode = 'AccessExclusiveLock' AND NOT granted`)
	}))
	if len(faults) > 0 || summary.Positions.Plain != 155 {
		t.Errorf("%q, %+v", faults, summary)
	}
	if err := <-removed; err != nil {
		t.Fatal(err)
	}
	if left := testdb.Lines(t, db, `SELECT FROM positions`); len(left) > 0 {
		t.Errorf("%d positions are left", len(left))
	}
}
