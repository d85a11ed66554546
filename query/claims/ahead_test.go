package claims

import (
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

func TestAnEarlySearchCountsOnlyIfNothingHasChanged(t *testing.T) {
	const name = "greene-two-suffice"
	ctx, db := t.Context(), testdb.Open(t)
	storeUpTo(t, db, "rhombination", 6, 1)
	abort.On(register(ctx, db))
	claims := abort.Must(load(ctx, db, []string{name}))
	searches := 0
	claims[0].Search = func(s *Search) {
		searches++
		twoSuffice(s)
	}

	for _, c := range []struct {
		storedMeanwhile, searches int
		checked                   string
	}{{6, 1, "155 stored positions"}, {7, 2, "405 stored positions"}} {
		searches = 0
		ahead := newLookAhead(db, claims, true)
		ahead.searchAll(ctx)
		storeUpTo(t, db, "rhombination", c.storedMeanwhile, 1)
		if failure, err := checkAndRecord(ctx, db, claims[0], ahead.take(0), true); failure != nil || err != nil {
			t.Fatal(failure, err)
		}
		got := testdb.Lines(t, db, `SELECT status, checked FROM claims WHERE claim = '`+name+`'`)[0]
		if searches != c.searches || !strings.HasPrefix(got, "holds "+c.checked) {
			t.Errorf("with size %d stored meanwhile: %d searches, and %q", c.storedMeanwhile, searches, got)
		}
	}
}
