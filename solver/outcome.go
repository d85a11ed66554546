package solver

import (
	"cmp"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
)

// An Outcome is an outcome class as its convention spells it, such as N, RLC, CR/LR/LC or <<<:number.
type Outcome string

// namedClasses gives the winner for each starter in the classes that have a name, by number of players.
var namedClasses = map[int]map[string]string{
	2: {"L": "LL", "R": "RR", "N": "LR", "P": "RL", "SECOND": "RL", "2ND": "RL"},
	3: {"L": "LLL", "C": "CCC", "R": "RRR", "N": "LCR", "O": "CRL", "P": "RLC", "Q": "QQQ"},
}

// classWords are what published tables write for those names.
var classWords = map[string]string{
	"LEFT": "L", "CENTER": "C", "CENTRE": "C", "RIGHT": "R",
	"NEXT": "N", "FIRST": "N", "1ST": "N", "OTHER": "O", "PREVIOUS": "P",
}

var separators = strings.NewReplacer(" ", "", ",", "", ".", "")

// winners spells out a class that has a name, and leaves any other as it is.
func winners(class string, players int) string { return cmp.Or(namedClasses[players][class], class) }

// spell writes the result for each starter as the convention does.
func (r *conventionRow) spell(results string) string {
	if r.classes {
		for _, class := range [...]string{"L", "R", "N", "P"} {
			if namedClasses[2][class] == results {
				return class
			}
		}
	}
	return results
}

// respell writes a class of normal play as the convention does.
func (r *conventionRow) respell(class string) string {
	if r.classes {
		return class
	}
	return winners(class, 2)
}

// ParseOutcome reads an outcome as people write it, such as "RLC", "r, l, c", "P" or "previous",
// and returns c's own spelling. It reports false if the text is no outcome under c. Under a
// convention without starters it takes any text as it is.
func (c Convention) ParseOutcome(text string, players int) (Outcome, bool) {
	row, letters := c.row(), form.PlayerNames(players)
	if !row.ByStarter {
		return Outcome(text), text != ""
	}
	if row.SafeLists {
		return parseSafeLists(text, players)
	}
	if row.Queer {
		letters += "Q"
	}
	if row.Deciders {
		letters += strings.ToLower(form.PlayerNames(players))
	}
	results := separators.Replace(text)
	// Case matters only where l is a decision and L a win, and for the players after the ninth.
	if len(results) != players || !row.Deciders && players <= 9 {
		name := strings.ToUpper(results)
		results = winners(cmp.Or(classWords[name], name), players)
	}
	return Outcome(row.spell(results)), len(results) == players && strings.Trim(results, letters) == ""
}

// SameOutcome reports whether text, as people write it, names an outcome. What follows a colon
// may be left out. The entries of a [Traits.Numeric] outcome are compared as text.
func (c Convention) SameOutcome(text string, outcome Outcome, players int) bool {
	if text == string(outcome) {
		return true
	}
	if c.row().ByStarter {
		read, _ := c.ParseOutcome(text, players)
		return read == outcome || !c.row().Deciders && strings.EqualFold(string(read), string(outcome))
	}
	text = separators.Replace(text)
	head, _, _ := strings.Cut(string(outcome), ":")
	return text == head || strings.EqualFold(text, string(outcome))
}

// An Ending is what a game comes to when a given player starts.
type Ending struct {
	Winner  Player // or Nobody, as always under a convention with [Traits.SafeLists]
	Decider Player // who cannot win, but chooses which of the others does; or Nobody
	// Text is how the convention spells it, such as L, c, Q, CR or -. It is the whole outcome under a
	// ruleset's own convention, and empty under any other that has no starter.
	Text string

	safe playerSet
}

// Wins reports whether a player is the winner or, under a convention with [Traits.SafeLists], is safe.
func (e Ending) Wins(p Player) bool { return p != Nobody && p == e.Winner || e.safe.has(p) }

// Ending reads out an outcome of a ruleset's game for one starter.
func (c Convention) Ending(info Info, outcome Outcome, starter Player) Ending {
	row, letters := c.row(), form.PlayerNames(info.Players)
	if row.SafeLists {
		return safeEnding(outcome, info.Players, starter)
	}
	e := Ending{Decider: Nobody}
	switch results := winners(string(outcome), info.Players); {
	case row.Own:
		e.Text, letters = string(outcome), info.Letters()
	case row.ByStarter && len(results) == info.Players:
		e.Text = results[starter : starter+1]
	}
	e.Winner = playerOf(letters, e.Text)
	if row.Deciders {
		e.Decider = playerOf(strings.ToLower(letters), e.Text)
	}
	return e
}

// A ranking orders endings from the mover's favourite, 0.
type ranking func(info Info, mover Player, e Ending) int

const (
	wins = iota
	mayWin
	loses
)

// rankByPodium wants the winner to follow the mover as closely as possible.
func rankByPodium(info Info, mover Player, e Ending) int {
	return (int(e.Winner-mover) + info.Players) % info.Players
}

func rankByChance(_ Info, mover Player, e Ending) int {
	switch {
	case e.Wins(mover):
		return wins
	case e.Winner != Nobody, e.Decider == mover:
		return loses
	}
	return mayWin
}

// rankByShare puts a draw, or a lead that the mover shares, between a win and a loss.
func rankByShare(info Info, mover Player, e Ending) int {
	switch {
	case e.Winner == mover:
		return wins
	case !strings.ContainsAny(e.Text, info.Letters()), strings.Contains(e.Text, info.Letter(mover)):
		return mayWin
	}
	return loses
}
