package solver

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/three"
)

// A Convention is a rule for who wins. An [Evaluator] has one of its own beside these.
type Convention string

// The conventions that a form decides.
const (
	Normal      Convention = "normal"      // two players: whoever cannot move loses
	Podium      Convention = "podium"      // Li: the last mover wins, and the stuck player is last
	LastMove    Convention = "last-move"   // Propp: a win must hold against all the others
	Elimination Convention = "elimination" // Cincotti, Propp: a stuck player leaves
	Straffin    Convention = "straffin"    // wins, and decisions between the other two
	Revenge     Convention = "revenge"     // Straffin's, with McCarthy's revenge rule
	Cincotti    Convention = "cincotti"    // the three signs in Cincotti's orders
	Lattice     Convention = "lattice"     // Propp's value in the triangular lattice

	Misere      Convention = "misere"       // the stuck player wins, and the others choose as under Podium
	UniqueLoser Convention = "unique-loser" // Spindler: the stuck player loses, and all the others win
)

// Traits are what other code needs to know of a convention, so that none has to test its name.
type Traits struct {
	Own        bool // it is an [Evaluator]'s, and no form decides it
	ByStarter  bool // an outcome has a result for each starter: see [Convention.Ending]
	Queer      bool // that result may be Q: nobody can force a win
	Deciders   bool // that result may be a player who decides between the others, in lower case
	Eliminates bool // a stuck player leaves, and the others play on
	Numeric    bool // an outcome is numbers joined by commas, or a word
	StuckWins  bool // a player who cannot move on his turn is the winner
	SafeLists  bool // a stuck player is the only loser, and a starter's result lists those who are sure not to be: see [Ending.Wins]
	OnRequest  bool // the database gets its outcomes only from an analysis that names it
}

// A conventionRow is everything that depends on a convention.
type conventionRow struct {
	name Convention
	Traits
	minPlayers, maxPlayers int

	// normalPlay is set if between two players it is normal play. Then, and only then, a game may
	// be reduced to its Conway value, and a part that equals 0 left out of a sum.
	normalPlay bool
	classes    bool // two players' outcomes are written L, R, N and P, not as a winner for each starter
	analyzed   bool // the database gets it from a later analysis, since it costs more than the form

	ofForm func(s *Solver, g form.Form) string // the outcome of a game that is not reduced
	search starterSearch                       // one starter's part of it without the form, or nil
	rank   ranking
}

// conventionTable has a row for each convention that a form decides, in the order of every list.
// The first that suits a number of players is their default.
var conventionTable []conventionRow

func init() { // not an initialiser, which may not lead back to its own variable
	conventionTable = []conventionRow{{
		name: Normal, minPlayers: 2, maxPlayers: 2, Traits: Traits{ByStarter: true},
		normalPlay: true, classes: true, search: byPodium(podiumAsked), rank: rankByChance,
	}, {
		name: Podium, minPlayers: 2, maxPlayers: form.MaxPlayers, Traits: Traits{ByStarter: true},
		normalPlay: true, search: byPodium(podiumAsked), rank: rankByPodium, ofForm: fromTable((*form.Table).Podium),
	}, {
		name: LastMove, minPlayers: 2, maxPlayers: form.MaxPlayers, Traits: Traits{ByStarter: true, Queer: true},
		normalPlay: true, search: forcedWinner(stuckEnds), rank: rankByChance, ofForm: fromTable((*form.Table).LastMove),
	}, {
		name: Elimination, minPlayers: 2, maxPlayers: form.MaxPlayers, Traits: Traits{ByStarter: true, Queer: true, Eliminates: true},
		normalPlay: true, search: forcedWinner(stuckLeaves), rank: rankByChance, ofForm: fromTable((*form.Table).Elimination),
	}, {
		name: Straffin, minPlayers: 3, maxPlayers: 3, Traits: Traits{ByStarter: true, Queer: true, Deciders: true},
		search: byRule(straffinAsked, three.Straffin), rank: rankByChance, ofForm: fromTable((*form.Table).Straffin),
	}, {
		name: Revenge, minPlayers: 3, maxPlayers: 3, Traits: Traits{ByStarter: true, Queer: true, Deciders: true},
		search: byRule(revengeAsked, three.Revenge), rank: rankByChance, ofForm: fromTable((*form.Table).Revenge),
	}, {
		name: Cincotti, minPlayers: 3, maxPlayers: 3,
		analyzed: true, ofForm: (*Solver).cincotti,
	}, {
		name: Lattice, minPlayers: 3, maxPlayers: 3, Traits: Traits{Numeric: true},
		analyzed: true, ofForm: fromTable((*form.Table).Lattice),
	}, {
		name: Misere, minPlayers: 2, maxPlayers: form.MaxPlayers, Traits: Traits{ByStarter: true, StuckWins: true, OnRequest: true},
		classes: true, search: byPodium(misereAsked), rank: rankByPodium, ofForm: fromTable((*form.Table).Misere),
	}, {
		name: UniqueLoser, minPlayers: 3, maxPlayers: form.MaxPlayers, Traits: Traits{ByStarter: true, SafeLists: true, OnRequest: true},
		search: (*search).safePlayers, rank: rankByChance, ofForm: fromTable((*form.Table).UniqueLoser),
	}}
}

// ownConvention stands for every name that is not in the table. Beside its own result, a
// two-player game is given its value in normal play.
var ownConvention = conventionRow{Traits: Traits{Own: true}, normalPlay: true, rank: rankByShare}

func fromTable(outcome func(*form.Table, form.Form) string) func(*Solver, form.Form) string {
	return func(s *Solver, g form.Form) string { return outcome(s.forms, g) }
}

func (c Convention) row() *conventionRow {
	for i := range conventionTable {
		if conventionTable[i].name == c {
			return &conventionTable[i]
		}
	}
	return &ownConvention
}

func (r *conventionRow) suits(players int) bool {
	return r.minPlayers <= players && players <= r.maxPlayers
}

// Traits describes c. A name that is not one of this package's is taken for a ruleset's own.
func (c Convention) Traits() Traits { return c.row().Traits }

// Reduces reports whether, under c, a game of so many players may be replaced by its Conway value.
func (c Convention) Reduces(players int) bool { return players == 2 && c.row().normalPlay }

// suitable lists the conventions that suit a number of players.
func suitable(players int) []Convention {
	var list []Convention
	for i := range conventionTable {
		if conventionTable[i].suits(players) {
			list = append(list, conventionTable[i].name)
		}
	}
	return list
}

// DefaultConvention returns the convention of literal games: normal play for two players, and
// the podium rule for more.
func DefaultConvention(players int) Convention { return suitable(players)[0] }

// StoredConventions returns the conventions whose outcomes are stored with a form, in the order
// of [form.Table.AppendOutcomes]. For two players that is normal play, which the others respell.
func StoredConventions(players int) []Convention {
	if c := DefaultConvention(players); c.Reduces(players) {
		return []Convention{c}
	}
	return slices.DeleteFunc(suitable(players), func(c Convention) bool { return c.row().analyzed || c.row().OnRequest })
}

// AnalyzedConventions returns the conventions whose outcomes are stored by any later analysis, unlike those that are [Traits.OnRequest].
func AnalyzedConventions(players int) []Convention {
	return slices.DeleteFunc(suitable(players), func(c Convention) bool { return !c.row().analyzed })
}

func (c Convention) appliesTo(info Info) bool {
	return c.row().suits(info.Players) && !info.Formless && (!info.Literal || c.HasForms(info.Players))
}

// Conventions returns the conventions that apply to a ruleset, its default first.
func Conventions(r Ruleset) []Convention {
	info := r.Info()
	others := slices.DeleteFunc(suitable(info.Players), func(c Convention) bool { return !c.appliesTo(info) || c == info.Convention })
	return slices.Insert(others, 0, info.Convention)
}

// ParseConvention returns the named convention if it applies to a ruleset.
// An empty name is the ruleset's default.
func ParseConvention(r Ruleset, name string) (Convention, error) {
	info, c := r.Info(), Convention(strings.ToLower(strings.TrimSpace(name)))
	if c == "" || c == info.Convention {
		return info.Convention, nil
	}
	if c.appliesTo(info) {
		return c, nil
	}
	var names []string
	for _, known := range Conventions(r) {
		names = append(names, string(known))
	}
	row, list := c.row(), strings.Join(names, ", ")
	switch {
	case row.Own:
		return "", input.Errorf("unknown convention %.60q; those of %s are %s", name, info.Name, list)
	case info.Formless:
		return "", input.Errorf("convention %s does not suit %s, where the last move does not decide the game; use %s", c, info.Name, list)
	case row.suits(info.Players):
		return "", literalError(c)
	case row.minPlayers < row.maxPlayers:
		return "", input.Errorf("convention %s needs %d or more players, and %s has %d; use one of %s", c, row.minPlayers, info.Name, info.Players, list)
	}
	return "", input.Errorf("convention %s needs %d players, and %s has %d; use one of %s", c, row.minPlayers, info.Name, info.Players, list)
}

// Outcome returns the outcome class of one of the solver's forms. The convention must be one that
// a form decides and that suits the number of players.
func (s *Solver) Outcome(g form.Form, c Convention) string {
	row := c.row()
	if row.ofForm == nil {
		panic("solver: a form does not decide the convention " + string(c))
	}
	return row.spell(row.ofForm(s, g))
}
