package script

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
)

// mostListed is the most positions of one size that a listing holds.
const mostListed = 5_000_000

// A listing is a [kit.Lister] that holds whole sizes, since a script cannot list part of one.
type listing struct {
	rules  *rules
	lender *kit.Game
	fill   func(size int) []string

	mutex sync.Mutex
	sizes map[int]listed
	// tooLarge is the least size that was past a limit, if any. No larger one is tried.
	tooLarge int
}

type listed struct {
	spellings []string
	err       error
}

// lister returns nil if the script has no enumeration.
func (r *rules) lister(lender *kit.Game) kit.Lister {
	l := &listing{rules: r, lender: lender, sizes: map[int]listed{}}
	switch {
	case r.positions.isDefined():
		l.fill = l.fromScript
	case r.listed == nil || r.size.isDefined(): // a kit lists by its own sizes
		return nil
	case r.hasOwnParts():
		l.fill = l.fromKit
	default:
		return r.listed
	}
	return l
}

func (l *listing) spellings(size int) []string {
	if size < 1 {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	found, known := l.sizes[size]
	if !known && l.tooLarge > 0 && size > l.tooLarge {
		found, known = l.sizes[l.tooLarge], true
	}
	if !known {
		found.err = input.Catch(func() error {
			found.spellings = l.fill(size)
			return nil
		})
		l.sizes[size] = found
		if errors.As(found.err, new(*input.LimitError)) || errors.Is(found.err, errTooMany) {
			l.tooLarge = size
		}
	}
	if found.err != nil {
		input.Fail(found.err)
	}
	return found.spellings
}

var errTooMany = fmt.Errorf("a script lists at most %d positions of one size", mostListed)

func (l *listing) Count(size int) (positions int64, exact bool) {
	return int64(len(l.spellings(size))), true
}

// List deals out runs, since neighbours in a list tend to share their options.
func (l *listing) List(size int, shard solver.Shard) iter.Seq[string] {
	all, shards := l.spellings(size), max(shard.Count, 1)
	return slices.Values(all[len(all)*shard.Index/shards : len(all)*(shard.Index+1)/shards])
}

// fromScript checks every size that it lists: one wrong entry would make coverage a false claim.
func (l *listing) fromScript(size int) []string {
	r := l.rules
	var texts []string
	l.lender.Alone(func(s *solver.Solver) {
		r.positions.call(s, func(list starlark.Value) error {
			if starlark.Len(list) > mostListed {
				return errTooMany
			}
			return r.into(s, &texts)(list)
		}, starlark.MakeInt(size))
	})
	var spellings []string
	err := input.Catch(func() error {
		spellings = l.spell(size, texts)
		return nil
	})
	if err != nil {
		input.Fail(listError{err, texts})
	}
	return spellings
}

// A listError is a fault in a list of positions, which may come of a wrong parts or normalise.
type listError struct {
	error
	texts []string
}

func (b listError) Unwrap() error { return b.error }

// Listed lets a check look for that cause.
func (b listError) Listed() []string { return b.texts }

func (l *listing) spell(size int, texts []string) []string {
	r, spellings := l.rules, make([]string, len(texts))
	listedAs := make(map[string]string, len(texts)) // by spelling
	for i, text := range texts {
		l.lender.Alone(func(s *solver.Solver) { spellings[i] = l.spellListed(s, size, text) })
		earlier, repeated := listedAs[spellings[i]]
		switch {
		case repeated && earlier == text:
			r.fail("positions", "positions(%d) lists %s twice", size, shortened(text))
		case repeated:
			r.fail("positions", "positions(%d) lists %s and %s, which are one position; list only those that are normalised",
				size, shortened(earlier), shortened(text))
		}
		listedAs[spellings[i]] = text
	}
	return spellings
}

func (l *listing) spellListed(s *solver.Solver, size int, text string) string {
	r := l.rules
	parts := r.partsOf(s, text)
	switch {
	case len(parts) == 0:
		r.fail("positions", "positions(%d) lists the empty position", size)
	case len(parts) > 1:
		r.fail("positions", "positions(%d) lists %s, which is not connected: it is %s", size, shortened(text), shortened(strings.Join(parts, "+")))
	case r.Size(s, parts[0]) != size:
		r.fail("positions", "positions(%d) lists %s, whose size is %d", size, shortened(text), r.Size(s, parts[0]))
	}
	return parts[0]
}

// fromKit keeps those of the kit's positions that the script neither refuses nor splits, once each.
func (l *listing) fromKit(size int) (spellings []string) {
	r := l.rules
	count, _ := r.listed.Count(size)
	if count > mostListed {
		input.Fail(input.Errorf("%s: %w, before normalise and parts have merged any", r.file, errTooMany))
	}
	for text := range r.listed.List(size, solver.Shard{}) {
		parts, _ := r.partsUnlessRefused(l.lender, text)
		if len(parts) != 1 {
			continue
		}
		l.lender.Alone(func(s *solver.Solver) {
			if r.Size(s, parts[0]) == size {
				spellings = append(spellings, parts[0])
			}
		})
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}

// partsUnlessRefused is for a position of the kit, which the script may refuse by calling fail.
func (r *rules) partsUnlessRefused(lender *kit.Game, text string) (parts []string, refused bool) {
	err := input.Catch(func() error {
		lender.Alone(func(s *solver.Solver) { parts = r.partsOf(s, text) })
		return nil
	})
	m, isMistake := errors.AsType[*mistake](err)
	if err != nil && (!isMistake || !m.isRefusal()) {
		input.Fail(err)
	}
	return parts, err != nil
}
