package script

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// A ruleset has the optional interfaces that its script gives it the means for, so there is a type for each choice.
type (
	unlisted struct {
		*kit.Game
		*declarations
	}
	enumerated struct {
		unlisted
		kit.Enumeration
	}
	onSheet struct {
		enumerated
		kit.Play
	}
	withEditor struct {
		enumerated
		solver.Editor
	}
)

// ruleset reads the globals, and fails at the first that is wrong.
func (sc *script) ruleset(info solver.Info) solver.Ruleset {
	info.Players = sc.players()
	r := sc.rules(info.Players)
	info.Convention = sc.convention(info)
	info.Example = r.example(info.Players)
	info.Listed = r.listedByKit()
	r.findFalseZeros(info.Players)
	r.checkDropped(info.Players)

	game := kit.NewGame(info, r, r.Moves, sc.limits)
	plain := kit.NewGame(info, plainBoard{r.Board}, r.Moves, sc.limits)
	declared := &declarations{rules: r}
	declared.plain = unlisted{plain, declared}
	ruleset := unlisted{game, declared}
	lister := r.lister(sc.loader)
	if lister == nil {
		return ruleset
	}
	listed := enumerated{ruleset, game.Enumeration(lister)}
	switch {
	case r.sheet != nil && !r.size.isDefined():
		return onSheet{listed, game.Play(r.sheet)}
	case r.editor != nil:
		return withEditor{listed, r.editor}
	}
	return listed
}

func (sc *script) players() (players int) {
	value, defined := sc.globals["players"]
	if !defined {
		sc.fail("players", "the script does not say how many play: add a line such as players = 3")
	}
	err := starlark.AsInt(value, &players)
	if err != nil || players < 2 || players > form.MaxPlayers {
		sc.fail("players", "players must be a number from 2 to %d, not %s", form.MaxPlayers, brief(value))
	}
	return players
}

func (sc *script) rules(players int) *rules {
	r := &rules{
		script: sc, boardKit: sc.kit(players),
		moves: sc.function("moves", "position", "player"), positions: sc.function("positions", "size"),
		size: sc.function("size", "position"), parts: sc.function("parts", "position"),
		normalise: sc.function("normalise", "position"), features: sc.function("features", "position"),
		moveNames: sc.moveNames(),
	}
	r.positions.limitDivisor = wholeLimit
	if !r.moves.isDefined() {
		sc.fail("moves", "the script has no def moves(position, player)")
	}
	if sc.globals.Has("normalize") && !r.normalise.isDefined() {
		sc.fail("normalize", "cgtdb would never call normalize: spell it normalise")
	}
	return r
}

func (sc *script) kit(players int) boardKit {
	value, defined := sc.globals["board"]
	if !defined {
		return textKit(texts{players: players, hasNumbers: true})
	}
	named, ok := value.(*kitValue)
	if !ok {
		sc.fail("board", "board must be a kit, such as grid(split=True), not %s", brief(value))
	}
	k, err := named.forPlayers(players)
	if err != nil {
		sc.fail("board", "%s", err)
	}
	return k
}

// text returns a global that is a string, if it is there.
func (sc *script) text(name string) string {
	value, defined := sc.globals[name]
	text, isText := starlark.AsString(value)
	if defined && !isText {
		sc.fail(name, "%s must be a string, not %s", name, brief(value))
	}
	return text
}

func (sc *script) convention(info solver.Info) solver.Convention {
	info.Convention = solver.DefaultConvention(info.Players)
	c, err := solver.ParseConvention(kit.NewGame(info, texts{}, nil, sc.limits), sc.text("convention"))
	if err != nil {
		sc.fail("convention", "%s", err)
	}
	if slices.Contains(solver.AnalyzedConventions(info.Players), c) {
		sc.fail("convention", "%s names no winner, and so cannot be the default; ask for it with --convention, or run 'cgtdb analyze'", c)
	}
	if !c.HasForms(info.Players) {
		sc.fail("convention", "%s cannot be the default for two players, whose stored forms are values in normal play; "+
			"ask for it with --convention, in 'cgtdb solve' and 'cgtdb analyze'", c)
	}
	return c
}

// example is the script's own, or else a small position that it lists. A script whose example has no
// digit leaves numbers to be values.
func (r *rules) example(players int) string {
	example := r.text("example")
	if example == "" {
		example = r.smallPosition()
	}
	if _, isText := r.Board.(texts); isText && example != "" {
		r.boardKit = textKit(texts{players: players, hasNumbers: strings.ContainsAny(example, "0123456789")})
	}
	return cmp.Or(example, "0")
}

// listedByKit says which positions the kit's enumeration keeps to, if that is the script's.
func (r *rules) listedByKit() string {
	partial, ok := r.listed.(interface{ Listed() string })
	if !ok || r.positions.isDefined() {
		return ""
	}
	return partial.Listed()
}

// smallPosition takes one from the middle of a list, where they are least alike. It leaves a mistake
// in the list for an enumeration to report.
func (r *rules) smallPosition() (example string) {
	const largest, enough = 5, 20
	lister := r.lister(r.probe)
	if lister == nil {
		return ""
	}
	_ = input.Catch(func() error {
		for size := 1; size <= largest; size++ {
			spellings := slices.Collect(lister.List(size, solver.Shard{}))
			if len(spellings) > 0 {
				example = spellings[len(spellings)*2/5]
			}
			if len(spellings) > enough {
				break
			}
		}
		return nil
	})
	return example
}

// findFalseZeros notes which spellings of the game 0 the script takes for positions with moves.
func (r *rules) findFalseZeros(players int) {
	board, isText := r.Board.(texts)
	if !isText {
		return
	}
	zeros := []string{""}
	if board.hasNumbers {
		zeros = append(zeros, "0")
	}
	r.falseZeros = slices.DeleteFunc(zeros, func(text string) bool { return !r.hasMoves(text, players) })
}

// checkDropped refuses moves in a position that no sum would keep.
func (r *rules) checkDropped(players int) {
	for _, text := range r.dropped {
		if r.hasMoves(text, players) {
			r.fail("board", "that ruleset drops %s from every sum, and yet moves finds moves in it; use a kit such as grid() for this game", text)
		}
	}
}

// hasMoves tries a text that the script need not expect, so its failure there means none.
func (r *rules) hasMoves(text string, players int) (has bool) {
	_ = input.Catch(func() error {
		r.probe.Alone(func(s *solver.Solver) {
			for player := range players {
				has = has || slices.ContainsFunc(r.Moves(s, text, player), func(result string) bool { return result != text })
			}
		})
		return nil
	})
	return has
}

// Parse refuses a 0 by which the user may mean a position with moves.
func (u unlisted) Parse(s *solver.Solver, text string) (solver.Position, error) {
	if len(u.rules.falseZeros) == 0 {
		return u.Game.Parse(s, text)
	}
	for _, term := range scan.Terms(text, false) {
		if scan.Trim(term) == "0" {
			return nil, input.Errorf("%s: moves(%q, player) finds moves, but that text is the game 0; spell that position otherwise",
				u.Place("moves"), u.rules.falseZeros[0])
		}
	}
	return u.Game.Parse(s, text)
}
