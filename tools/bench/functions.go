package main

import (
	"fmt"
	"time"

	"github.com/cgtdb/cgtdb/internal/abort"
)

// solveInSQL times the solver's functions on the sums of two boards of up to 7 triangles.
func solveInSQL(l *lab) {
	const sums = 405 * 405
	db := l.database("functions")
	db.cgtdb("import", "--max-size", "7")
	db.cgtdb("sql", `CREATE TABLE pairs AS SELECT a.position || '+' || b.position AS game FROM positions a, positions b; ANALYZE pairs`)
	checkCount("sums", db.count(`SELECT count(*) FROM pairs`), sums)
	// As `cgtdb solve -` finds.
	const inP = 57

	for _, way := range []struct {
		work, sql string
		target    float64
	}{
		{"outcome(), a call for each game", `SELECT count(*) FROM pairs WHERE outcome(game) = 'RLC'`, 15_000},
		{"solve(), a call for each game", `SELECT count(*) FROM pairs, solve(game) WHERE outcome = 'RLC'`, 15_000},
		{"solve() of an array", `SELECT count(*) FROM solve(ARRAY(TABLE pairs)) WHERE outcome = 'RLC'`, 150_000},
	} {
		abort.On(l.stopServers()) // so that the service knows no game yet
		conn := db.connect()
		var found int64
		began := time.Now()
		abort.On(conn.QueryRow(l.ctx, way.sql).Scan(&found))
		rate := sums / time.Since(began).Seconds()
		abort.On(conn.Close(l.ctx))
		checkCount("sums in P", found, inP)
		l.report(way.work, fmt.Sprintf("%.0f games a second", rate), fmt.Sprintf("%.0f", way.target), rate >= way.target)
	}
}
