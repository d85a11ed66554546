package main

import (
	"fmt"
	"strconv"
	"time"
)

func survey18(l *lab) {
	_, census := l.rows("enumerate", "--max-size", "18", "--census")
	_, c := l.survey("rhombination", 18, boardsUpTo[18])
	ratio := c.wall.Seconds() / census.wall.Seconds()
	l.report("survey --max-size 18", fmt.Sprintf("%s, %.2f times as long", seconds(c.wall), ratio),
		"within 1.3 times enumerate --census ("+seconds(census.wall)+")", ratio <= 1.3)
}

func surveyRhombination(l *lab) {
	db, c := l.survey("rhombination", 21, 767_289_427) // the sum of OEIS A001420
	l.reportUnder("Rhombination to 21 triangles", c.wall, 30*time.Minute)
	l.reportMemory("its memory", c.peak, gibibyte)
	disk := db.count("SELECT pg_database_size(current_database())")
	l.report("the whole database", fmt.Sprintf("%d MB", disk/1e6), "under 50 MB", disk < 50e6)
}

func surveyDomineering(l *lab) {
	_, c := l.survey("domineering", 16, 141_787_644) // the sum of OEIS A001168
	l.reportUnder("Domineering to 16 cells", c.wall, 10*time.Minute)
	l.reportMemory("its memory", c.peak, 8*gibibyte)
}

// survey times one in a new database, whose server is running already.
func (l *lab) survey(ruleset string, size int, boards int64) (*database, cost) {
	db := l.database(ruleset + strconv.Itoa(size))
	db.start()
	c := db.cgtdb("survey", "--ruleset", ruleset, "--max-size", strconv.Itoa(size))
	checkCount("surveyed boards", db.count("SELECT sum(positions)::bigint FROM surveys"), boards)
	return db, c
}
