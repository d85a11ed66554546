package naive

// A Sum is a position that says what it is written as the sum of.
type Sum[P any] interface {
	String() string
	Parts() []P
}

// A Walker is like [Walk], but it adds the terms of a sum, and remembers each term from one position to the next.
// It serves one ruleset and one table.
type Walker[P Sum[P]] struct {
	Table *Table
	// Moves calls reach with each of a player's options in a term.
	Moves func(term P, player int, reach func(P))

	known map[string]*Game
}

// Walk returns the tree of a position.
func (w *Walker[P]) Walk(p P) *Game {
	if w.known == nil {
		w.known = map[string]*Game{}
	}
	return w.sum(p, 0)
}

func (w *Walker[P]) sum(p P, depth int) *Game {
	terms := p.Parts()
	if len(terms) == 0 {
		return w.Table.Zero()
	}
	g := w.term(terms[0], depth)
	for _, term := range terms[1:] {
		g = w.early(w.Table.Add(g, w.term(term, depth)))
	}
	return g
}

func (w *Walker[P]) term(p P, depth int) *Game {
	name := p.String()
	w.Table.Meter.spend(1 + len(name)/16)
	if g := w.known[name]; g != nil {
		return g
	}
	w.Table.Meter.descend(depth)
	options := make([][]*Game, w.Table.players)
	for player := range options {
		w.Moves(p, player, func(option P) { options[player] = append(options[player], w.sum(option, depth+1)) })
	}
	g := w.early(w.Table.Make(options))
	w.known[name] = g
	return g
}

func (w *Walker[P]) early(g *Game) *Game {
	if w.Table.EarlyForms {
		return w.Table.Form(g)
	}
	return g
}
