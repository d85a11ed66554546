package reach

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A ruleset is one that a query may read.
type ruleset struct {
	solver.Ruleset
	name   string
	stored []query.Reach
	// requested has its groups, once they are read, under each convention that is stored on request.
	requested map[solver.Convention][]tables.RequestedGroup

	ctx       context.Context
	solver    *solver.Solver
	spellings map[spellingKey]spelling
}

type spellingKey struct {
	kind       columnKind
	convention solver.Convention
	text       string
}

// A spelling is how a column has what a text means.
type spelling struct {
	stored string       // empty if the column cannot have it
	advice string       // then, what it has instead, to follow the ruleset's name
	group  solver.Group // of a position
}

// literalWork bounds the reading of one literal. One that takes more is given the benefit of the doubt.
const literalWork = 200_000

var spellers = map[columnKind]func(r *ruleset, c solver.Convention, text string) spelling{
	conventionColumn: spellConvention,
	outcomeColumn:    spellOutcome,
	positionColumn:   spellPosition,
	playerColumn:     spellPlayer,
	relationColumn:   spellRelation,
	valueColumn:      spellValue,
	conwayColumn:     spellConway,
	coalitionColumn:  spellConway,
	gameColumn:       spellGame,
	moverColumn:      spellMover,
	fractionColumn:   spellFraction,
	orderColumn:      spellRelation,
}

func (r *ruleset) spell(kind columnKind, c solver.Convention, text string) spelling {
	if r.leavesNull(kind) {
		return spelling{advice: "has no values"}
	}
	key := spellingKey{kind, c, text}
	if _, known := r.spellings[key]; !known {
		r.spellings[key] = spellers[kind](r, c, text)
	}
	return r.spellings[key]
}

func spellConvention(r *ruleset, c solver.Convention, text string) spelling {
	meant, err := solver.ParseConvention(r.Ruleset, text)
	switch {
	case err != nil:
		var names []string
		for _, known := range solver.Conventions(r.Ruleset) {
			names = append(names, string(known))
		}
		return spelling{advice: "has the conventions " + strings.Join(names, ", ")}
	case meant != c:
		return spelling{advice: "has that convention only in the view outcomes"}
	}
	return spelling{stored: string(meant)}
}

// analysedOutcomes has the shape of the outcomes that name no winner.
var analysedOutcomes = map[solver.Convention]struct{ pattern, example string }{
	solver.Cincotti: {`^[<>=|]{3}:(number|game)$`, "'<<<:number' and '<|<:game'"},
	solver.Lattice:  {`^(\d+,\d+,\d+|none)$`, "'0,1,1' and 'none'"},
}

func spellOutcome(r *ruleset, c solver.Convention, text string) spelling {
	if c.Traits().Own {
		return spellOwnOutcome(r, text)
	}
	if shape, ok := analysedOutcomes[c]; ok {
		if !regexp.MustCompile(shape.pattern).MatchString(text) {
			return spelling{advice: "has outcomes like " + shape.example + " under " + string(c)}
		}
		return spelling{stored: text}
	}
	meant, ok := c.ParseOutcome(text, r.Info().Players)
	if !ok {
		return spelling{advice: "has no such outcome under " + string(c)}
	}
	return spelling{stored: string(meant)}
}

// spellOwnOutcome knows only the players' letters, so it lets pass what is no class of another convention.
func spellOwnOutcome(r *ruleset, text string) spelling {
	info := r.Info()
	for _, meant := range []string{text, strings.ToUpper(text)} {
		if strings.Trim(meant, info.Letters()) == "" {
			return spelling{stored: meant}
		}
	}
	if _, isClass := solver.DefaultConvention(info.Players).ParseOutcome(text, info.Players); isClass {
		return spelling{advice: "writes its outcomes with the letters " + info.Letters()}
	}
	return spelling{stored: text}
}

func spellPosition(r *ruleset, _ solver.Convention, text string) spelling {
	r.solver.Trim()
	p, err := r.solver.Parse(r.ctx, text)
	switch {
	case isPastLimit(err):
		return spelling{stored: text}
	case err != nil || solver.IsLiteral(p) && !r.Info().Literal && len(p.Parts()) > 0:
		return spelling{advice: "has no such position"}
	}
	return spelling{stored: p.String(), group: solver.Group{Size: p.Size(), Components: len(p.Parts())}}
}

func spellPlayer(r *ruleset, _ solver.Convention, text string) spelling {
	common := solver.Info{Players: r.Info().Players} // forms belong to no ruleset
	player, err := common.ParsePlayer(text)
	if err != nil {
		return spelling{advice: "has the players " + common.Letters()}
	}
	return spelling{stored: common.Letter(player)}
}

func spellRelation(_ *ruleset, _ solver.Convention, text string) spelling {
	if !slices.Contains([]string{"<", "=", ">", "||"}, text) {
		return spelling{advice: "is ordered by <, =, > and ||, and the column at_least has >="}
	}
	return spelling{stored: text}
}

func spellValue(r *ruleset, c solver.Convention, text string) spelling {
	if hasOwnConvention(r.Ruleset) {
		return spelling{stored: text}
	}
	return spellConway(r, c, text)
}

func spellConway(r *ruleset, _ solver.Convention, text string) spelling {
	found := spelling{advice: "has no such value"}
	budget := input.NewBudget(input.Limits{Work: literalWork})
	table := conway.NewTable(budget)
	err := budget.Run(r.ctx, func() {
		if v, err := table.Parse(text); err == nil {
			found = spelling{stored: table.Text(v)}
		}
	})
	if isPastLimit(err) {
		return spelling{stored: text}
	}
	return found
}

func isPastLimit(err error) bool {
	_, is := errors.AsType[*input.LimitError](err)
	return is
}
