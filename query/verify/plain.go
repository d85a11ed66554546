package verify

import (
	"github.com/cgtdb/cgtdb/internal/naive"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A plainSolver is one goroutine's tables of the plain solver.
type plainSolver struct {
	meter  naive.Meter
	tables map[int]*naive.Table // by the number of players
	// notation only reads and writes the text of two-player values.
	notation *conway.Table
	spelled  map[string]spelling
	script   *scriptWalker // nil until needed
}

// A spelling is what the text of a two-player value stands for.
type spelling struct {
	id    form.ID
	usual string
}

// keptSteps is the work, some 200 MB's worth, after which trim empties the tables.
const keptSteps = 4_000_000

// trim must come before any other use. It reports whether it has made all earlier games void.
func (p *plainSolver) trim() bool {
	if p.tables != nil && p.meter.Spent < keptSteps {
		return false
	}
	*p = plainSolver{
		tables: map[int]*naive.Table{}, spelled: map[string]spelling{},
		notation: conway.NewTable(input.NewBudget(input.Limits{})),
	}
	return true
}

func (p *plainSolver) table(players int) *naive.Table {
	if p.tables[players] == nil {
		p.tables[players] = naive.NewTable(players)
		p.tables[players].Meter, p.tables[players].EarlyForms = &p.meter, true
	}
	return p.tables[players]
}

// expectValue faults text that is not the usual spelling of a two-player game in canonical form.
func (p *plainSolver) expectValue(row checkedRow, column, text string, g *naive.Game) {
	read, ok := p.spelled[text]
	if !ok {
		v, err := p.notation.Parse(text)
		if err == nil {
			read = spelling{p.notation.ID(v), p.notation.Text(v)}
		}
		p.spelled[text] = read
	}
	if read.usual == "" || read.usual != text || read.id != form.ID(g.ID) {
		right := p.notation.Text(p.spell(g, map[*naive.Game]conway.Value{}))
		row.expect(column, text, right)
		if text == right && read.id != storedID(g) {
			row.fault("%s is %.200s, which is not the canonical form %s", column, text, form.ID(g.ID))
		}
	}
}

func (p *plainSolver) spell(g *naive.Game, known map[*naive.Game]conway.Value) conway.Value {
	v, ok := known[g]
	if !ok {
		var sides [2][]conway.Value
		for player, options := range g.Options {
			for _, option := range options {
				sides[player] = append(sides[player], p.spell(option, known))
			}
		}
		v = p.notation.Make(sides[0], sides[1])
		known[g] = v
	}
	return v
}

// storedID is zero for a two-player form too tall to be given one.
func storedID(g *naive.Game) form.ID {
	if len(g.Options) == 2 && g.Birthday > conway.MaxHashedBirthday {
		return form.ID{}
	}
	return g.ID
}
