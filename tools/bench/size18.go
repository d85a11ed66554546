package main

import (
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
)

func import18(l *lab) {
	small := l.boards(16)
	abort.On(l.stopServers())
	large := l.boards(18)
	each := func(db *database, size int) float64 { return db.imported.wall.Seconds() / float64(boardsUpTo[size]) }
	ratio := each(large, 18) / each(small, 16)
	l.report("import --max-size 18", fmt.Sprintf("%s, %.2f times as long a position", seconds(large.imported.wall), ratio),
		"at most 1.5 times as long as at 16 ("+seconds(small.imported.wall)+" in all)", ratio <= 1.5)
	l.reportMemory("the importer's memory", large.imported.peak, 4*gibibyte)
	bytes := large.bytesEach(boardsUpTo[18])
	l.note("disk, with indexes", fmt.Sprintf("%.0f bytes a position", bytes))
}

// query18 asks each query once for every outcome class, or for each of some boards. The solver
// supplies those, so that the server has not just read their rows. The time includes planning.
func query18(l *lab) {
	const size = 18
	db := l.boards(size)
	boards, _ := l.rows(append([]string{"solve"}, sampleBoards(size, 21)...)...)
	classes, _ := l.rows("sql", "--data-dir", db.dir, "SELECT DISTINCT ruleset, outcome FROM census ORDER BY outcome")
	conn := db.connect()
	defer conn.Close(l.ctx)
	for _, q := range []struct {
		work, sql, field string
		subjects         []row
	}{
		{"a position by its text", "SELECT * FROM positions WHERE ruleset = 'rhombination' AND position = $1", "position", boards},
		{"all positions of a form", "SELECT * FROM positions WHERE form_id = $1", "form_id", boards},
		{"a form's options", "SELECT * FROM options WHERE form_id = $1", "form_id", boards},
		{"census", "SELECT * FROM census WHERE ruleset = $1", "ruleset", classes},
		{"the 10 smallest boards of a class", "SELECT * FROM positions WHERE ruleset = 'rhombination' AND outcome = $1 ORDER BY size LIMIT 10", "outcome", classes},
	} {
		var costs []cost
		for _, subject := range q.subjects {
			start := time.Now()
			tag := abort.Must(conn.Exec(l.ctx, q.sql, pgx.QueryExecModeSimpleProtocol, subject[q.field]))
			if tag.RowsAffected() == 0 {
				failf("%s: no rows for %s", q.work, subject[q.field])
			}
			costs = append(costs, cost{wall: time.Since(start)})
		}
		l.reportSlowest(q.work, costs, 50*time.Millisecond)
	}
}

// verify18 fails if either run finds a fault, since cgtdb then exits with 1.
func verify18(l *lab) {
	db := l.boards(18)
	l.reportUnder("verify --quick", db.cgtdb("verify", "--quick").wall, 20*time.Second)
	full := db.cgtdb("verify")
	l.reportUnder("verify", full.wall, 3*time.Minute)
	l.reportMemory("its memory", full.peak, 500*mebibyte)
}

func claims18(l *lab) {
	db := l.boards(18)
	first := db.cgtdb("claims", "check")
	checkCount("claims on rigid boards that hold up to size 18", db.count(
		"SELECT count(*) FROM claims WHERE claim = 'boards-are-rigid' AND status = 'holds' AND checked LIKE '%up to size 18%'"), 1)
	l.reportUnder("a first claims check", first.wall, 2*time.Minute)
}
