//go:build unix

package crashtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// The tests store sums, in many small groups, and boards, whose largest group gets its own tables.
func importSums(more ...string) []string {
	return append([]string{"import", "--max-size", strconv.Itoa(*sumSize), "--components", "2"}, more...)
}

func importBoards(more ...string) []string {
	return append([]string{"import", "--max-size", strconv.Itoa(*size)}, more...)
}

func (d *database) importAll(more ...string) {
	d.t.Helper()
	d.run(importSums(more...)...)
	d.run(importBoards(more...)...)
}

// digests stand for the sorted contents of the public views, run ids aside.
var digests = map[string]string{
	"positions": `SELECT ruleset, position, size, components, form_id, birthday, convention, outcome, value FROM positions`,
	"forms":     `SELECT * FROM forms`,
	"options":   `SELECT form_id, players, options FROM cgt_form`, // all that the view unpacks, at a tenth of the cost
	"sums":      `SELECT * FROM sums`,
	"coverage":  `SELECT * FROM coverage`,
	"census":    `SELECT * FROM census`,
}

func (d *database) digest(view string) string {
	d.t.Helper()
	// A sum needs no sort, and unlike an exclusive or it sees a row stored three times.
	return d.lines(`SELECT count(*), 'rows, hashed to', sum(hash_record_extended(r, 0)) FROM (` + digests[view] + `) r`)[0]
}

// These read every stored row: what the checks need to know of it, then a hash of all of it.
const (
	positionRows = `SELECT size || '/' || components, form_id, position, hash_record_extended(
		(ruleset, birthday, outcome, value, first_part, second_part, first_outcome, second_outcome), 0) FROM cgt_position`
	formRows     = `SELECT form_id, hash_record_extended((players, birthday, outcomes, options, value, temperature), 0) FROM cgt_form`
	coverageRows = `SELECT size || '/' || components, positions, complete FROM coverage`
)

// A reference is what an undisturbed import leaves.
type reference struct {
	digests map[string]string
	rows    map[string]bool     // of positionRows and formRows
	groups  map[string]int      // their numbers of positions
	options map[string][]string // by form
	passed  map[moment]int
	took    time.Duration
}

var undisturbed *reference

func referenceImport(t *testing.T) *reference {
	t.Helper()
	if undisturbed != nil {
		return undisturbed
	}
	d := newDatabase(t, server)
	d.exec(trapSQL)
	d.run("db", "migrate")
	began := time.Now()
	d.importAll()
	r := &reference{
		digests: map[string]string{}, rows: map[string]bool{}, groups: map[string]int{},
		options: map[string][]string{}, passed: map[moment]int{}, took: time.Since(began),
	}
	for view := range digests {
		r.digests[view] = d.digest(view)
	}
	for _, row := range d.lines(positionRows) {
		r.rows[row] = true
		r.groups[strings.Fields(row)[0]]++
	}
	for _, row := range d.lines(formRows) {
		r.rows[row] = true
	}
	for _, row := range d.lines(`SELECT form_id, string_agg(option_id::text, ' ') FROM options GROUP BY 1`) {
		ids := strings.Fields(row)
		r.options[ids[0]] = ids[1:]
	}
	for _, at := range d.lines(`SELECT moment FROM trap.passed`) {
		r.passed[moment(at)]++
	}
	if flaws := d.flaws(r); len(flaws) > 0 {
		t.Fatalf("an undisturbed import is unsound: %q", flaws)
	}
	t.Logf("an undisturbed import stores %s positions, and passes %v", strings.Fields(r.digests["positions"])[0], r.passed)
	undisturbed = r
	return r
}

// alongside begins a test that spares the server, and so runs with its like once the others have ended.
func alongside(t *testing.T) (*reference, *database) {
	t.Helper()
	r := referenceImport(t)
	t.Parallel()
	return r, newDatabase(t, server)
}

// flaws lists what a reader can see that is wrong. An import may be at work meanwhile: since it only
// adds, whatever an earlier query promises a later one must find.
func (d *database) flaws(r *reference) (flaws []string) {
	d.t.Helper()
	if d.lines(`SELECT to_regclass('coverage') IS NULL`)[0] == "t" {
		return nil // not yet migrated
	}
	flaw := func(format string, args ...any) {
		if len(flaws) < 10 {
			flaws = append(flaws, fmt.Sprintf(format, args...))
		}
	}
	coverage, positions, forms := d.lines(coverageRows), d.lines(positionRows), d.lines(formRows)
	seen := map[string]bool{}
	for _, row := range slices.Concat(positions, forms) {
		if !r.rows[row] {
			flaw("wrong row: %s", row)
		} else if seen[row] {
			flaw("repeated row: %s", row)
		}
		seen[row] = true
	}
	stored := map[string]bool{}
	for _, row := range forms {
		stored[strings.Fields(row)[0]] = true
	}
	for id := range stored {
		for _, option := range r.options[id] {
			if !stored[option] {
				flaw("missing option: %s of %s", option, id)
			}
		}
	}
	groups := map[string]int{}
	for _, row := range positions {
		cells := strings.Fields(row)
		groups[cells[0]]++
		if !stored[cells[1]] {
			flaw("missing form: %s", row)
		}
	}
	for _, row := range coverage {
		cells := strings.Fields(row)
		group, complete := cells[0], cells[2] == "t"
		if counted, _ := strconv.Atoi(cells[1]); counted > groups[group] || complete && counted != r.groups[group] {
			flaw("false coverage: %s, with %d of %d stored", row, groups[group], r.groups[group])
		}
	}
	for _, row := range d.lines(`
		SELECT size, components FROM coverage c WHERE positions <>
		    (SELECT coalesce(sum(positions), 0) FROM census s WHERE (s.size, s.components) = (c.size, c.components))`) {
		flaw("false census: %s", row)
	}
	return flaws
}

func (d *database) wantSound(r *reference, when string) {
	d.t.Helper()
	if flaws := d.flaws(r); len(flaws) > 0 {
		d.t.Fatalf("%s, a reader sees:\n%s", when, strings.Join(flaws, "\n"))
	}
}

// wantWhole requires the contents of an undisturbed import, and nothing left over.
func (d *database) wantWhole(r *reference) {
	d.t.Helper()
	for view, want := range r.digests {
		if got := d.digest(view); got != want {
			d.t.Errorf("%s has %s, want %s: %q", view, got, want, d.flaws(r))
		}
	}
	for what, sql := range map[string]string{
		"unfinished runs": `SELECT run_id, status FROM runs WHERE status NOT IN ('done', 'cancelled', 'removed')`,
		"runs that miscount": `SELECT run_id, positions_added FROM runs r
			WHERE positions_added <> (SELECT count(*) FROM positions p WHERE p.run_id = r.run_id)`,
		"staging tables": `SELECT relname FROM pg_class
			WHERE relkind = 'r' AND relname ~ '^cgt_(position|form)_\d' AND oid NOT IN (SELECT inhrelid FROM pg_inherits)`,
		"tables without indexes": `SELECT inhrelid::regclass FROM pg_inherits
			WHERE inhrelid NOT IN (SELECT indrelid FROM pg_index WHERE indisvalid)`,
	} {
		if left := d.lines(sql); len(left) > 0 {
			d.t.Errorf("%s: %q", what, left)
		}
	}
}

// The other tests mean nothing unless the checks can fail.
func TestChecksSeeDamage(t *testing.T) {
	r, d := alongside(t)
	d.run("import", "--max-size", "6")
	d.wantSound(r, "after a small import")
	const aBoard = `position = (SELECT min(position) FROM cgt_position WHERE size = 5 AND components = 1)`
	for _, c := range []struct{ flaw, view, damage string }{
		{"false census", "census", `DELETE FROM cgt_census WHERE size = 4`},
		{"false coverage", "positions", `DELETE FROM cgt_position WHERE ` + aBoard},
		{"repeated row", "positions", `INSERT INTO cgt_position SELECT * FROM cgt_position WHERE ` + aBoard},
		{"wrong row", "options", `UPDATE cgt_form SET options = set_byte(options, 5, get_byte(options, 5) # 1)
			WHERE form_id = (SELECT form_id FROM forms ORDER BY birthday DESC LIMIT 1)`},
		{"missing option", "forms", `DELETE FROM cgt_form WHERE birthday = 0`},
	} {
		before := d.digest(c.view)
		d.exec(c.damage)
		if flaws := d.flaws(r); !strings.Contains(strings.Join(flaws, "\n"), c.flaw) {
			t.Errorf("%s goes unseen: %q", c.flaw, flaws)
		}
		if d.digest(c.view) == before {
			t.Errorf("%s leaves the digest of %s as it was", c.flaw, c.view)
		}
	}
}
