package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
	"github.com/cgtdb/cgtdb/solver/internal/sums"
)

// rules is a [kit.Board] that has a script's functions on top of its kit's.
type rules struct {
	*script
	boardKit
	moves, positions, size, parts, normalise, features, moveNames function
	// falseZeros are the spellings of the game 0 in which the script finds moves, and so must not return.
	falseZeros []string
}

// Moves is a [kit.Moves].
func (r *rules) Moves(s *solver.Solver, text string, player int) (results []string) {
	r.moves.call(s, r.into(s, &results), r.show(s, text), starlark.MakeInt(player))
	return results
}

// into reads a list of positions.
func (r *rules) into(s *solver.Solver, texts *[]string) func(starlark.Value) error {
	return func(list starlark.Value) error {
		*texts = make([]string, 0, min(max(starlark.Len(list), 0), 1024))
		return each(s, list, func(item starlark.Value) error {
			text, err := r.textOf(s, item)
			*texts = append(*texts, text)
			return err
		})
	}
}

func (r *rules) textOf(s *solver.Solver, position starlark.Value) (string, error) {
	if text, ok := position.(starlark.String); ok && slices.Contains(r.falseZeros, string(text)) {
		return "", fmt.Errorf("it returns %s, which is the game 0, and yet moves finds moves in it; spell that position otherwise", text)
	}
	text, err := r.read(s, position)
	if err != nil {
		return "", fmt.Errorf("it returns %s, which is no position: %w", brief(position), err)
	}
	return text, nil
}

// Read takes the script's failure on a text for its refusal, so that a literal game can still be read.
func (r *rules) Read(s *solver.Solver, term string) (string, error) {
	text, err := r.Board.Read(s, term)
	if err != nil || !r.hasOwnParts() && !r.size.isDefined() {
		return text, err
	}
	err = input.Catch(func() error {
		for _, part := range r.partsOf(s, text) {
			r.Size(s, part)
		}
		return nil
	})
	_, pastLimit := errors.AsType[*input.LimitError](err)
	switch {
	case err == nil:
		return text, nil
	case pastLimit || !input.IsBad(err):
		input.Fail(err)
	}
	return "", input.Syntax(term, 0, "%s", err)
}

func (r *rules) hasOwnParts() bool { return r.normalise.isDefined() || r.parts.isDefined() }

func (r *rules) normalisedBy(s *solver.Solver, text string) (normal string) {
	r.normalise.call(s, func(result starlark.Value) (err error) {
		normal, err = r.textOf(s, result)
		return err
	}, r.show(s, text))
	return normal
}

func (r *rules) splitBy(s *solver.Solver, text string) (parts []string) {
	r.parts.call(s, r.into(s, &parts), r.show(s, text))
	return parts
}

// partsOf is AppendParts for any result of Read.
func (r *rules) partsOf(s *solver.Solver, text string) (parts []string) {
	for term := range kit.Terms(text) {
		parts = r.AppendParts(parts, s, term)
	}
	return parts
}

func (r *rules) AppendParts(parts []string, s *solver.Solver, text string) []string {
	if !r.hasOwnParts() {
		return r.Board.AppendParts(parts, s, text)
	}
	return append(parts, r.settle(s, text, nil)...)
}

// mostRewritten is how often in turn a text may be normalised or split.
const mostRewritten = 500

// settle normalises and splits until neither changes a part, so that each stored spelling reads back as itself.
func (r *rules) settle(s *solver.Solver, text string, earlier []string) (parts []string) {
	known := &solver.Cache[answers](s).parts
	parts, ok := (*known)[text]
	if ok {
		return parts
	}
	next, by := r.rewrite(s, text)
	if by == "" {
		return remember(known, text, next)
	}
	if slices.Contains(earlier, text) || len(earlier) > mostRewritten {
		r.fail(by, "%s never comes to rest: %s", by, shortened(strings.Join(append(earlier, text), " -> ")))
	}
	for _, result := range next {
		for term := range kit.Terms(result) {
			parts = append(parts, r.settle(s, term, append(earlier, text))...)
		}
	}
	return remember(known, text, parts)
}

// rewrite applies the first of the kit, normalise and parts that changes a text, and names it.
func (r *rules) rewrite(s *solver.Solver, text string) (results []string, by string) {
	itself := []string{text}
	results = r.Board.AppendParts(nil, s, text)
	if !slices.Equal(results, itself) {
		return results, "board"
	}
	if r.normalise.isDefined() {
		results = []string{r.normalisedBy(s, text)}
	}
	if !r.isSame(s, results, text) {
		return results, "normalise"
	}
	if r.parts.isDefined() {
		results = slices.DeleteFunc(r.splitBy(s, text), func(part string) bool { return part == "" })
	}
	if !r.isSame(s, results, text) {
		return results, "parts"
	}
	return itself, ""
}

// isSame reports whether some results are just a text, once the kit has normalised them.
func (r *rules) isSame(s *solver.Solver, results []string, text string) bool {
	if len(results) != 1 || results[0] == "" || strings.Contains(results[0], "+") {
		return slices.Equal(results, []string{text})
	}
	return results[0] == text || r.Normalise(s, results[0]) == text
}

func (r *rules) Size(s *solver.Solver, text string) int {
	if !r.size.isDefined() {
		return r.Board.Size(s, text)
	}
	known := &solver.Cache[answers](s).sizes
	size, ok := (*known)[text]
	if ok {
		return size
	}
	r.size.call(s, func(result starlark.Value) error {
		err := starlark.AsInt(result, &size)
		if err != nil || size < 0 || size >= sums.MaxSize {
			return fmt.Errorf("it must return a whole number from 0 to %d, not %s", sums.MaxSize-1, brief(result))
		}
		return nil
	}, r.show(s, text))
	return remember(known, text, size)
}

// answers are a script's latest, by text. Most positions are reached many times.
type answers struct {
	parts map[string][]string
	sizes map[string]int
}

// remember empties a table that is full, and keeps no long text, so that a search's memory stays fixed.
func remember[T any](known *map[string]T, text string, answer T) T {
	const mostAnswers, longest = 200_000, 200
	if *known == nil || len(*known) >= mostAnswers {
		*known = map[string]T{}
	}
	if len(text) <= longest {
		(*known)[text] = answer
	}
	return answer
}
