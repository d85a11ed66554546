package fileimport

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/internal/typed"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// value compares games and not texts, so the stated value need not be in canonical form.
func (r *solvedRow) value(ctx context.Context, stated string) (found string, same bool, err error) {
	found = r.result.Value
	plain := solver.PlainText(stated)
	if plain == found {
		return found, true, nil
	}
	if r.result.Convention.Traits().Own && (found != "" || !r.outcomeOnly) {
		same, err = sameOwnValue(plain, found)
		return found, same, err
	}
	if err := r.needForm(); err != nil {
		return "", false, err
	}
	if !r.result.Convention.Reduces(r.solver.Info().Players) {
		return r.form(ctx, stated)
	}
	_, statesNumber := readNumber(plain)
	if statesNumber {
		same, err = r.equalsNumber(ctx, plain)
	} else {
		same, err = r.equalsGame(ctx, stated)
	}
	return found, same, err
}

// equalsGame checks a stated two-player game. Its error is why it cannot tell.
func (r *solvedRow) equalsGame(ctx context.Context, stated string) (same bool, err error) {
	s := r.solver
	var v conway.Value
	stopped := s.Budget().Run(ctx, func() { v, err = s.Values().Parse(stated) })
	if stopped != nil || err != nil {
		return false, cmp.Or(stopped, err)
	}
	if v == r.result.Conway {
		return true, nil
	}
	// A table may well write 1/2^3 for an eighth, {0 *|0} for two options, or 2*(3+5) for a product.
	if strings.ContainsAny(solver.PlainText(stated), "^ (") {
		doubts := typed.Notes(ctx, s, stated)
		if len(doubts) > 0 {
			return false, input.Errorf("%s", doubts[0])
		}
	}
	return false, nil
}

// equalsNumber checks a stated number. Tables of impartial games write n for *n.
func (r *solvedRow) equalsNumber(ctx context.Context, number string) (bool, error) {
	n, isNimValue := readNimValue(number)
	if isNimValue && n > 0 && r.result.Value == nimberText(n) {
		return r.countsAsNimber(ctx)
	}
	found, isNumber := readNumber(r.result.Value)
	if !isNumber {
		return false, nil
	}
	return sameNumber(number, found)
}

// withNeutralPieces have impartial games among their positions, such as Green Hackenbush.
var withNeutralPieces = []string{"rgb-hackenbush", "toppling"}

// countsAsNimber reports whether a stated n means *n. Its error is why it cannot tell.
func (r *solvedRow) countsAsNimber(ctx context.Context) (bool, error) {
	if !slices.Contains(withNeutralPieces, r.solver.Info().Name) {
		return r.isOfImpartialRuleset(ctx)
	}
	sameOptions, err := r.hasSameOptions(ctx)
	if err != nil || !sameOptions {
		return false, err
	}
	return false, input.Errorf("it could be a number or a nim value; write %s, or name the column grundy", r.result.Value)
}

// grundy checks a nim value. It is contradicted only where the game is seen to have another.
func (r *solvedRow) grundy(ctx context.Context, stated string) (string, bool, error) {
	if err := r.needValue("nim value"); err != nil {
		return "", false, err
	}
	claimed, ok := readNimValue(stated)
	if !ok {
		return "", false, input.Errorf("it is not a nim value, such as 2 or *2")
	}
	var value string
	if err := r.solver.Budget().Run(ctx, func() { value = r.solver.Values().Text(r.result.Conway) }); err != nil {
		return "", false, err
	}
	if value == nimberText(claimed) {
		return stated, true, nil
	}
	isImpartial, err := r.isImpartial(ctx)
	if err != nil {
		return "", false, err
	}
	found, ok := readNimValue(value)
	if !isImpartial || !ok || value != nimberText(found) {
		return "", false, input.Errorf("the position is not impartial under %s", r.solver.Info().Name)
	}
	return strconv.FormatInt(found, 10), false, nil
}

// sameOwnValue compares values in a ruleset's own notation: a number for each player, or a word of colours.
func sameOwnValue(stated, found string) (bool, error) {
	if found == "" {
		return false, input.Errorf("the position has no value")
	}
	point, isPoint := readPoint(found)
	if isPoint {
		return samePoint(stated, point)
	}
	if strings.EqualFold(stated, found) {
		return true, nil
	}
	if strings.Trim(strings.ToUpper(stated), "RBP") != "" {
		return false, input.Errorf("it is not a word of the colours R, B and P")
	}
	return false, nil
}

// form takes the value of a game of three or more players to be its form: a game in any
// notation, or an id. It answers with the id, since a board's tree can run to megabytes.
func (r *solvedRow) form(ctx context.Context, stated string) (string, bool, error) {
	found := "the form " + r.result.ID.String()
	if id, err := form.ParseID(stated); err == nil {
		return found, id == r.result.ID, nil
	}
	game, err := r.solver.Parse(ctx, stated)
	if err != nil {
		return "", false, err
	}
	var g form.Form
	if err := r.solver.Budget().Run(ctx, func() { g = r.solver.Form(game) }); err != nil {
		return "", false, err
	}
	n, isNimValue := readNimValue(stated)
	isPositiveInteger := isNimValue && n > 0 && stated[0] != '*'
	if g != r.result.Form && isPositiveInteger {
		return "", false, input.Errorf("it could be a heap or a nim value, and %s has %d players", r.solver.Info().Name, r.solver.Info().Players)
	}
	return found, g == r.result.Form, nil
}
