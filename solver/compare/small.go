package compare

import (
	"iter"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
)

// smallTrees is how many of the smallest trees are tried: for three players, all of up to five moves.
const smallTrees = 2657

// smallGames yields the smallest trees, then the clocks up to a birthday.
func smallGames(t *form.Table, birthday int) iter.Seq[form.Form] {
	return func(yield func(form.Form) bool) {
		n := 0
		for x := range trees(t) {
			if !yield(x) {
				return
			}
			if n++; n == smallTrees {
				break
			}
		}
		// A game in which a player has a long run of moves, or none for long, tells tall games apart.
		runs, clocks := make([]form.Form, t.Players()), make([]form.Form, t.Players())
		for range birthday {
			for p := range runs {
				options := make([][]form.Form, t.Players())
				options[p] = []form.Form{runs[p]}
				if runs[p], clocks[p] = t.Make(options), wind(t, clocks[p], p); !yield(runs[p]) || !yield(clocks[p]) {
					return
				}
			}
		}
	}
}

// wind returns the game in which everyone but one player can move to g.
func wind(t *form.Table, g form.Form, except int) form.Form {
	options := make([][]form.Form, t.Players())
	for p := range options {
		if p != except {
			options[p] = []form.Form{g}
		}
	}
	return t.Make(options)
}

// trees yields every form, without end, in order of the number of moves in its tree.
func trees(t *form.Table) iter.Seq[form.Form] {
	type branch struct {
		player, moves int
		option        form.Form
	}
	return func(yield func(form.Form) bool) {
		var branches []branch // in order of moves
		var made []form.Form
		options := make([][]form.Form, t.Players())
		// grow completes options with a set of later branches that has so many moves.
		var grow func(rest []branch, moves int) bool
		grow = func(rest []branch, moves int) bool {
			if moves == 0 {
				made = append(made, t.Make(options))
				return yield(made[len(made)-1])
			}
			for i, b := range rest {
				if b.moves > moves {
					break
				}
				options[b.player] = append(options[b.player], b.option)
				if !grow(rest[i+1:], moves-b.moves) {
					return false
				}
				options[b.player] = options[b.player][:len(options[b.player])-1]
			}
			return true
		}
		for moves := 0; grow(branches, moves); moves++ {
			for _, g := range made {
				for p := range options {
					branches = append(branches, branch{p, moves + 1, g})
				}
			}
			made = made[:0]
		}
	}
}

// maxPlain is the longest witness that is left in plain braces.
const maxPlain = 120

// spell writes a witness as one term. It names shared subgames far sooner than the table does,
// since a witness has to be read, and to fit a command line.
func spell(t *form.Table, x form.Form) string {
	if text := t.Short(x); len(text) <= maxPlain {
		return text
	}
	uses := map[form.Form]int{}
	var order []form.Form // each after its options
	var count func(g form.Form)
	count = func(g form.Form) {
		if uses[g]++; uses[g] > 1 || g == 0 {
			return
		}
		for p := range t.Players() {
			for _, option := range t.Options(g, p) {
				count(option)
			}
		}
		order = append(order, g)
	}
	count(x)

	texts := map[form.Form]string{0: "0"}
	var definitions []string
	for _, g := range order {
		sides := make([]string, t.Players())
		for p := range sides {
			var options []string
			for _, option := range t.Options(g, p) {
				options = append(options, texts[option])
			}
			sides[p] = strings.Join(options, ",")
		}
		if texts[g] = "{" + strings.Join(sides, "|") + "}"; uses[g] > 1 {
			name := "g" + strconv.Itoa(len(definitions)+1)
			definitions, texts[g] = append(definitions, name+"="+texts[g]), name
		}
	}
	return "[" + strings.Join(append(definitions, texts[x]), ";") + "]"
}
