package claims

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver/form"
)

// table3 is Greene's table: the classes whose least birthday she puts within some days.
var table3 = []struct {
	from, to int
	days     string
	classes  string
}{
	{0, 0, "0", "RLC"},
	{1, 1, "1", "LCC LCR LLC LLR RCC RCR RLR"},
	{2, 2, "2", "CCC CCL CCR CRL CRR LCL LLL LRL LRR RRR"},
	{3, 3, "3", "CLL CRC RRL"},
	{3, 4, "3 or 4", "CLC RLL RRC"},
	{4, math.MaxInt, "4 or more", "CLR LRC RCL"},
}

func describeTable3() string {
	var rows []string
	for _, row := range table3 {
		rows = append(rows, row.days+" for "+row.classes)
	}
	return joinNotes(rows)
}

// largestBoard is the size of the largest connected board born by a day: a connected graph
// of degree at most 3 has a matching of at least a third of all its vertices but one.
func largestBoard(day int) int { return 3*day + 1 }

// A firstBorn is the first stored position of a class, by birthday, size, components and bytes.
type firstBorn struct {
	Class                      string
	Birthday, Size, Components int
	Position                   string `db:"-"`
}

// firstBornOfEachClass lists them by birthday and class.
func (s *Search) firstBornOfEachClass() []firstBorn {
	rows := s.selectRows(`
		SELECT * FROM (
			SELECT DISTINCT ON (outcome) outcome, birthday, size, components FROM census WHERE ruleset = $1 AND birthday IS NOT NULL
			ORDER BY outcome, birthday, size, components) c
		ORDER BY birthday, outcome`)
	found := abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[firstBorn]))
	// The server skips the other groups' tables only if it is given the size. A join would scan them all for each class.
	for i, f := range found {
		rows := s.selectRows(`
			SELECT min(position) FROM positions WHERE (ruleset, size, components, outcome, birthday) = ($1, $2, $3, $4, $5)`,
			f.Size, f.Components, f.Class, f.Birthday)
		found[i].Position = abort.Must(pgx.CollectOneRow(rows, pgx.RowTo[string]))
	}
	return found
}

func leastBirthdays(s *Search) {
	found := s.firstBornOfEachClass()
	// The table's lower bounds concern the days up to 3. Three boards born on day 1 make the largest sum.
	const day = 3
	complete := s.Require(day*largestBoard(1), day)
	for _, row := range table3 {
		for class := range strings.FieldsSeq(row.classes) {
			at := slices.IndexFunc(found, func(f firstBorn) bool { return f.Class == class })
			late := at < 0 && row.to < math.MaxInt || at >= 0 && found[at].Birthday > row.to
			switch {
			case at >= 0 && found[at].Birthday < row.from:
				s.Refute(found[at].Position, "", "it is in %s and born on day %d, not %s", class, found[at].Birthday, row.days)
			case late && complete && row.to <= day:
				s.Refute("", "", "no position in %s is born by day %d", class, row.to)
			case late && complete:
				s.Lacks("no stored position in %s is born by day %d", class, row.to)
			}
		}
	}
	var days []string
	for i, f := range found {
		if i == 0 || f.Birthday != found[i-1].Birthday {
			days = append(days, fmt.Sprintf("day %d:", f.Birthday))
		}
		days[len(days)-1] += " " + f.Class
	}
	if complete {
		s.Covered("every position born by day %d, and the later ones that are stored", day)
	}
	s.Covered("the least birthdays stored are %s", joinNotes(days))
}

// formsByDay counts the forms of boards and their sums, for each day whose boards are all stored.
func formsByDay(s *Search) {
	const lastDay = 5 // the next has about a million forms
	days := min((s.Reach(1)-1)/3, lastDay)
	if days < 1 {
		return
	}
	rows := s.selectRows(`
		SELECT min(position) FROM positions
		WHERE ruleset = $1 AND components = 1 AND size <= $2 AND birthday <= $3 GROUP BY form_id`,
		largestBoard(days), days)
	boards := abort.Must(pgx.CollectRows(rows, pgx.RowTo[string]))
	born := make([]map[form.Form]bool, days+1)
	for day := range born {
		born[day] = map[form.Form]bool{}
	}
	for _, board := range boards {
		g := s.Form(abort.Must(s.Parse(s.ctx, board)))
		born[s.Forms().Birthday(g)][g] = true
	}
	counts, total := []string{strconv.Itoa(len(born[0]))}, len(born[0])
	for day := 1; day <= days; day++ {
		for younger := 1; 2*younger <= day; younger++ { // birthdays add
			for g := range born[younger] {
				for h := range born[day-younger] {
					born[day][s.Forms().Add(g, h)] = true
				}
			}
		}
		before := total
		total += len(born[day])
		if bits.Len(uint(total-1)) > 3*before {
			s.Refute("", "", "g(%d) = %d and g(%d) = %d", day-1, before, day, total)
		}
		counts = append(counts, strconv.Itoa(total))
	}
	s.Covered("days 0 to %d, for which g = %s", days, strings.Join(counts, ", "))
	s.confirmLargestBoards()
}

// confirmLargestBoards looks in the census for a board that the count would have missed.
func (s *Search) confirmLargestBoards() {
	rows := s.selectRows(`SELECT birthday, max(size) FROM census WHERE ruleset = $1 AND components = 1 AND birthday IS NOT NULL GROUP BY 1`)
	for _, largest := range abort.Must(pgx.CollectRows(rows, pgx.RowToStructByPos[struct{ Day, Size int }])) {
		if largest.Size > largestBoard(largest.Day) {
			abort.On(fmt.Errorf("a stored board of %d triangles is born on day %d, which cannot be: run 'cgtdb verify'", largest.Size, largest.Day))
		}
	}
	s.Covered("no stored connected board born by day n has more than 3n+1 triangles")
}
