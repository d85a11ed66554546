package conformance

import (
	"context"
	"errors"
	"fmt"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// These are the checks that commands make unasked. A built-in ruleset has had the tests' instead.

const (
	// usualSize is how far a check goes for a command that names no size.
	usualSize = 8
	// workPerPosition makes the check of an enumeration take about as long as storing it, up to [FullWork].
	workPerPosition = 200
	// glanceWork is some hundredths of a second.
	glanceWork = 100_000
)

func hasShortcuts(r solver.Ruleset) bool {
	script, ok := r.(solver.Scripted)
	return ok && r.Info().Script != "" && script.HasShortcuts()
}

// BeforeEnumeration checks a script of which so many positions up to a size are to be stored. If its
// shortcuts were not checked on them all, it returns a note that says so.
func BeforeEnumeration(ctx context.Context, r solver.Ruleset, maxSize int, positions int64, limits input.Limits) (note string, err error) {
	if r.Info().Script == "" {
		return "", nil
	}
	options := Options{Work: ShortWork, MaxSize: maxSize, Limits: limits}
	if hasShortcuts(r) {
		counted := min(positions, FullWork/workPerPosition)
		options.Work = max(ShortWork, counted*workPerPosition)
	}
	report, err := Script(ctx, r, options)
	if err != nil || report.Size >= maxSize || !hasShortcuts(r) {
		return "", err
	}
	return fmt.Sprintf("note: the shortcuts of %s are checked only up to size %d; 'cgtdb rulesets check %[1]s.star --max-size %[3]d' checks the rest",
		r.Info().Name, report.Size, maxSize), nil
}

// BeforeRows checks a script's own small positions. [Samples] then checks the rows.
func BeforeRows(ctx context.Context, r solver.Ruleset, limits input.Limits) error {
	_, err := BeforeEnumeration(ctx, r, usualSize, 0, limits)
	return err
}

// Glance is for a command that stores nothing. It reports only a false shortcut, since the script's
// other mistakes need not touch the game that is asked about.
func Glance(ctx context.Context, r solver.Ruleset) error {
	if !hasShortcuts(r) {
		return nil
	}
	_, err := Script(ctx, r, Options{Work: glanceWork, MaxSize: usualSize, Limits: input.Limits{Work: glanceWork}})
	if errors.As(err, new(FaultError)) {
		return err
	}
	return ctx.Err()
}
