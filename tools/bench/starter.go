package main

import "time"

// starter returns the database of a bare import, which is timed with the making of its server.
func (l *lab) starter() *database {
	db := l.database("starter")
	if db.imported == nil {
		db.imported = new(db.cgtdb("import"))
	}
	checkCount("triangles in the largest board", db.count("SELECT max(size) FROM coverage WHERE complete"), 12)
	checkCount("components in the largest sum", db.count("SELECT max(components) FROM coverage WHERE complete"), 3)
	return db
}

func importStarter(l *lab) {
	db := l.starter()
	l.reportUnder("the README's import, with a new server", db.imported.wall, 10*time.Second)
}

func checkClaims(l *lab) {
	db := l.starter()
	c := db.cgtdb("claims", "check")
	refuted := db.count("SELECT count(*) FROM claims WHERE status = 'refuted' AND claim LIKE 'greene-%'")
	checkCount("refuted claims of Greene's", refuted, 5)
	l.reportUnder("a bare import and claims check", db.imported.wall+c.wall, 2*time.Minute)
}

func analyzeStarter(l *lab) {
	db := l.starter()
	c := db.cgtdb("analyze", "--max-size", "10", "--test-size", "8")
	classes := db.count("SELECT count(DISTINCT class) FROM lookalikes WHERE test_size = 8")
	checkCount("classes", classes, 4082)
	l.reportUnder("analyze --max-size 10 --test-size 8", c.wall, 10*time.Second)
}
