package reach

import (
	"slices"

	"github.com/cgtdb/cgtdb/solver"
)

// A view says what fills a public view, and what its columns hold.
type view struct {
	filledBy filler
	columns  map[string]columnKind // those that bear on reach or have a spelling
	// has reports whether a ruleset can have rows in it. If nil, any can.
	has func(solver.Ruleset) bool
	// conventions lists those that its rows are under. If nil, it is the ruleset's default.
	conventions func(solver.Ruleset) []solver.Convention
	components  int // of all its positions, or 0 if they vary
}

type filler int

const (
	imports  filler = iota
	analysis        // of every form within a size
	lookalikeAnalysis
	valueOrder
	files
	surveys
	bookkeeping // it is about the database, and always whole
)

type columnKind int

const (
	plainColumn columnKind = iota
	rulesetColumn
	playersColumn
	sizeColumn
	componentsColumn
	formColumn
	optionColumn
	birthdayColumn
	conventionColumn
	outcomeColumn
	positionColumn
	playerColumn
	relationColumn
	temperatureColumn
	valueColumn     // the ruleset's own value, or a two-player one
	conwayColumn    // the value of a two-player form
	coalitionColumn // a two-player value, whatever the ruleset

	// Only the solver's functions have these.
	gameColumn     // a position or a literal game
	moverColumn    // a player, as the convention writes players
	fractionColumn // a temperature or a mean, as text
	orderColumn    // the relation of two values
)

// positionColumns has the usual meaning of each name.
var positionColumns = map[string]columnKind{
	"ruleset": rulesetColumn, "size": sizeColumn, "components": componentsColumn, "form_id": formColumn, "birthday": birthdayColumn,
	"convention": conventionColumn, "outcome": outcomeColumn, "g_outcome": outcomeColumn, "x_outcome": outcomeColumn,
	"position": positionColumn, "smallest": positionColumn, "g": positionColumn, "x": positionColumn, "value": valueColumn,
}

var views = map[string]*view{
	"positions":    {columns: positionColumns},
	"outcomes":     {columns: positionColumns, conventions: solver.Conventions},
	"sums":         {columns: positionColumns, components: 2},
	"equivalences": {columns: positionColumns, has: hasForms},
	"details":      {columns: positionColumns, has: hasOwnConvention},
	"coverage":     {columns: positionColumns},
	"census":       {columns: positionColumns},
	"forms": {has: hasForms, conventions: conventionOfForms, columns: map[string]columnKind{
		"form_id": formColumn, "players": playersColumn, "outcome": outcomeColumn, "value": conwayColumn, "temperature": temperatureColumn,
	}},
	"options": {has: hasForms, columns: map[string]columnKind{"form_id": formColumn, "option_id": optionColumn, "player": playerColumn}},
	"coalition_values": {filledBy: analysis, has: hasFormsOf(3), columns: map[string]columnKind{
		"form_id": formColumn, "left_value": coalitionColumn, "center_value": coalitionColumn, "right_value": coalitionColumn,
	}},
	"lookalikes": {filledBy: lookalikeAnalysis, has: hasForms, conventions: conventionsWithForms, columns: map[string]columnKind{
		"ruleset": rulesetColumn, "form_id": formColumn, "convention": conventionColumn, "position": positionColumn, "smallest": positionColumn,
	}},
	"value_order": {filledBy: valueOrder, has: hasFormsOf(2), columns: map[string]columnKind{
		"g_id": formColumn, "h_id": formColumn, "g": conwayColumn, "h": conwayColumn, "relation": relationColumn,
	}},
	"file_rows":       {filledBy: files, columns: map[string]columnKind{"ruleset": rulesetColumn, "position": positionColumn}},
	"surveys":         surveysView,
	"cgtdb_surveys":   surveysView, // its name beside a user's own surveys
	"rulesets":        {filledBy: bookkeeping},
	"cgtdb_rulesets":  {filledBy: bookkeeping}, // its name beside a user's own rulesets
	"runs":            {filledBy: bookkeeping},
	"claims":          {filledBy: bookkeeping},
	"counterexamples": {filledBy: bookkeeping},
}

// subquery stands for a WITH query or a subquery whose filter the planner does not pass down.
// A column of it is taken to hold what its name says.
var subquery = &view{conventions: solver.Conventions, columns: map[string]columnKind{
	"ruleset": rulesetColumn, "size": sizeColumn, "components": componentsColumn, "form_id": formColumn, "convention": conventionColumn,
	"outcome": outcomeColumn, "position": positionColumn, "value": valueColumn,
}}

func (v *view) hasRuleset() bool { return v.columns["ruleset"] == rulesetColumn }

func (v *view) conventionsOf(r solver.Ruleset) []solver.Convention {
	if v.conventions == nil {
		return []solver.Convention{r.Info().Convention}
	}
	return v.conventions(r)
}

func hasForms(r solver.Ruleset) bool { return !r.Info().Formless }

func hasFormsOf(players int) func(solver.Ruleset) bool {
	return func(r solver.Ruleset) bool { return hasForms(r) && r.Info().Players == players }
}

func hasOwnConvention(r solver.Ruleset) bool { return r.Info().Convention.Traits().Own }

func conventionsWithForms(r solver.Ruleset) []solver.Convention {
	return slices.DeleteFunc(solver.Conventions(r), func(c solver.Convention) bool { return !c.HasForms(r.Info().Players) })
}

func conventionOfForms(r solver.Ruleset) []solver.Convention {
	return []solver.Convention{solver.DefaultConvention(r.Info().Players)}
}
