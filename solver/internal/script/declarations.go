package script

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/internal/kit"
)

// declarations is a [solver.Scripted].
type declarations struct {
	rules *rules
	plain solver.Ruleset
}

// A plainBoard takes every text as it stands.
type plainBoard struct{ kit.Board }

func (plainBoard) Traits() kit.Traits { return kit.Traits{} }

func (plainBoard) AppendParts(parts []string, _ *solver.Solver, text string) []string {
	return append(parts, text)
}

func (d *declarations) Plain() solver.Ruleset    { return d.plain }
func (d *declarations) Source() string           { return d.rules.source }
func (d *declarations) Place(name string) string { return d.rules.Place(name) }

func (d *declarations) HasShortcuts() bool { return d.rules.hasShortcuts || d.rules.hasOwnParts() }

func (d *declarations) HasKit() bool {
	_, isText := d.rules.Board.(texts)
	return !isText
}

func (d *declarations) LeftOut(size int) iter.Seq[string] {
	r := d.rules
	return func(yield func(string) bool) {
		if r.listed == nil || r.positions.isDefined() || r.size.isDefined() || !r.hasOwnParts() {
			return
		}
		for text := range r.listed.List(size, solver.Shard{}) {
			parts, refused := r.partsUnlessRefused(r.loader, text)
			if refused || slices.Equal(parts, []string{text}) {
				continue
			}
			if !yield(text) {
				return
			}
		}
	}
}

func (d *declarations) Shortcuts(s *solver.Solver, text string) iter.Seq2[string, string] {
	r := d.rules
	return func(yield func(name, same string) bool) {
		declare := func(name string, terms ...string) bool {
			var parts []string
			for _, term := range terms {
				for part := range kit.Terms(term) {
					parts = append(parts, part)
				}
			}
			same := strings.Join(parts, "+")
			return same == text || yield(name, same)
		}
		results, by := r.rewrite(s, text)
		if by != "" {
			splits := by == "parts" || by == "board" && len(results) > 1
			if declare(by, results...) && splits {
				r.checkSizes(s, text)
			}
			return
		}
		for _, symmetry := range r.Traits().Symmetries {
			if !declare("symmetry "+symmetry.Name, symmetry.Image(text)) {
				return
			}
		}
	}
}

func (r *rules) checkSizes(s *solver.Solver, text string) {
	parts, total := r.partsOf(s, text), 0
	for _, part := range parts {
		total += r.Size(s, part)
	}
	if r.Size(s, text) == total {
		return
	}
	name, advice := "size", ""
	if !r.size.isDefined() {
		name, advice = "parts", "; define size(position)"
	}
	r.fail(name, "sizes do not add: %s has size %d, but as the sum %s it has size %d%s",
		shortened(text), r.Size(s, text), shortened(cmp.Or(strings.Join(parts, "+"), "0")), total, advice)
}

func (d *declarations) Features(s *solver.Solver, part solver.Position) string {
	r, object := d.rules, starlark.Value(starlark.String("{}"))
	if r.features.isDefined() {
		r.features.call(s, func(result starlark.Value) (err error) {
			if _, ok := result.(*starlark.Dict); !ok {
				return fmt.Errorf("it must return a dict, not %s", brief(result))
			}
			object, err = starlark.Call(meterOf(s).thread, json.Module.Members["encode"], starlark.Tuple{result}, nil)
			return err
		}, r.show(s, part.String()))
	}
	return string(object.(starlark.String))
}
