// Package claims checks conjectures: it searches the stored positions for counterexamples,
// and records what it found and how far it looked. It is not public API.
package claims

import (
	"embed"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Claim is a statement and the means to look for its counterexamples. It has no status of its own.
type Claim struct {
	Name, Statement, Source string
	// Ruleset is what the claim is about. Nothing is searched until some position of it is stored.
	// Only an added claim may leave it empty.
	Ruleset string
	// Needs is the size up to which the connected positions must all be stored before the claim
	// can hold. Less data can still refute it.
	Needs int

	// Lists words the games that the Query lists, such as "n up to 20". It may be empty.
	Lists string
	// Query is SQL whose rows are counterexamples. A claim has either a Query or a Search.
	Query string
	// TimeLimit bounds the query and the solving of its rows. Zero is no limit.
	TimeLimit time.Duration
	// Search looks for counterexamples with the solver, smallest first.
	Search func(*Search)
	// classes is set if the class of a connected position can refute the claim, so that surveys can be searched too.
	classes *classTest
	// Confirm solves a published counterexample that is too large to find, whatever is stored.
	Confirm func(*Search)

	// isShippedQuery is set for those in sql/, which wait for their ruleset as a Search does.
	isShippedQuery bool
}

// A paper is where some shipped claims come from, and what they are about.
type paper struct{ source, ruleset string }

func (p paper) claim(name, statement string, search func(*Search)) Claim {
	return Claim{Name: name, Statement: statement, Source: p.source, Ruleset: p.ruleset, Search: search}
}

// at adds to the source a place in it, or a remark.
func (p paper) at(place string) paper { return paper{p.source + place, p.ruleset} }

func (p paper) about(ruleset string) paper { return paper{p.source, ruleset} }

// shipped lists the claims that come with cgtdb, from one file for each source.
func shipped() []Claim {
	return slices.Concat(
		greene(),
		greeneUnderUniqueLoser(),
		boards(),
		berlekamp(),
		destefano(),
		sagan(),
		li(),
		proppImpartial(),
		proppCutblock(),
		cincotti(),
	)
}

//go:embed sql/*.sql
var sqlFiles embed.FS

// fromFile returns the shipped claim in sql/NAME.sql.
func fromFile(name string) Claim {
	text := abort.Must(sqlFiles.ReadFile("sql/" + name + ".sql"))
	claim := abort.Must(FromSQL(name, string(text)))
	claim.isShippedQuery = true
	return claim
}

// lineEnds are those at which PostgreSQL ends a comment.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// FromSQL makes a claim of a query. Comment lines at its top, such as "-- statement: No board is
// in LRC.", may give the statement, source, ruleset, needs and lists.
func FromSQL(name, sql string) (Claim, error) {
	claim := Claim{Name: name, Query: sql}
	for line := range strings.Lines(lineEnds.Replace(strings.TrimSpace(sql))) {
		comment, ok := strings.CutPrefix(line, "--")
		if !ok {
			break
		}
		key, value, _ := strings.Cut(comment, ":")
		value = strings.TrimSpace(value)
		switch strings.TrimSpace(key) {
		case "statement":
			claim.Statement = value
		case "source":
			claim.Source = value
		case "ruleset":
			claim.Ruleset = value
		case "lists":
			claim.Lists = value
		case "needs":
			size, err := strconv.Atoi(value)
			if err != nil || size < 0 {
				return Claim{}, input.Errorf("the comment '-- needs:' takes a size, not %.40q", value)
			}
			claim.Needs = size
		}
	}
	return claim, nil
}
