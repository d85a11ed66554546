package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/pgserver"
)

func census16(l *lab) {
	baseline := l.baselineTime(16)
	rows, c := l.rows("enumerate", "--max-size", "16", "--census")
	var boards int64
	for _, r := range rows {
		boards += abort.Must(strconv.ParseInt(r["positions"], 10, 64))
	}
	checkCount("counted boards", boards, boardsUpTo[16])
	l.reportFaster("enumerate --max-size 16 --census", c.wall, 8, "baseline 16", baseline)
}

func import16(l *lab) {
	baseline := l.baselineTime(16)
	db := l.boards(16)
	l.reportFaster("import --max-size 16", db.imported.wall, 1.5, "baseline 16", baseline)
	l.note("the importer's CPU time and memory", seconds(db.imported.cpu)+", "+memory(db.imported.peak))
	each := db.bytesEach(boardsUpTo[16])
	l.report("disk, with indexes", fmt.Sprintf("%.0f bytes a position", each), "at most 450", each <= 450)
}

// recheck16 times a check of the claims when nothing has changed since the last.
func recheck16(l *lab) {
	db := l.boards(16)
	db.cgtdb("claims", "add", "born-early", "--sql", "SELECT position AS g FROM positions WHERE birthday > size")
	first := db.cgtdb("claims", "check")
	second := db.cgtdb("claims", "check")
	checkCount("added claims that hold", db.count("SELECT count(*) FROM claims WHERE NOT shipped AND status = 'holds'"), 1)
	l.reportUnder("a second claims check", second.wall, 2*time.Second)
	l.note("the first", seconds(first.wall))
}

// export16 lets cgtdb and psql take turns, so that neither has the warmer cache.
func export16(l *lab) {
	const query = "SELECT * FROM positions WHERE ruleset = 'rhombination'"
	db := l.boards(16)
	url := db.start()
	programs := abort.Must(pgserver.Installed(l.ctx))
	ours, theirs := l.path("export.csv"), l.path("copy.csv")
	defer os.Remove(ours)
	defer os.Remove(theirs)
	small := db.cgtdb("export", "--out", ours, "--max-size", "14")
	copyCommand := `\copy (` + query + `) TO '` + strings.ReplaceAll(theirs, "'", "''") + `' CSV HEADER`
	var exports, copies []cost
	for range 3 {
		copies = append(copies, measure(l.command(filepath.Join(programs, "psql"), "-X", "-d", url, "-c", copyCommand)))
		exports = append(exports, db.cgtdb("export", "--out", ours))
	}
	rows, _ := countDistinct(ours, "size")
	checkCount("exported rows", rows, boardsUpTo[16])
	export, psql := median(exports), median(copies)
	ratio := export.wall.Seconds() / psql.wall.Seconds()
	l.report("export of 3.9 million rows", fmt.Sprintf("%s, %.2f times as long", seconds(export.wall), ratio),
		`within 1.3 times psql's \copy (`+seconds(psql.wall)+")", ratio <= 1.3)
	l.report("its memory", memory(export.peak),
		"constant: within 1.5 times that for an eighth of the rows ("+memory(small.peak)+")", 0 < export.peak && 2*export.peak <= 3*small.peak)
}
