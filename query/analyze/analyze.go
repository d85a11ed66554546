// Package analyze fills the views that an import leaves empty: coalition_values, lookalikes,
// value_order, the cincotti and lattice rows of outcomes, and those of a convention that is stored only
// on request. It is not public API.
//
// Work is committed in pieces, so a stopped analysis resumes.
package analyze

import (
	"context"
	"io"
	"math"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Plan says what to analyse. The subjects are the stored positions up to MaxSize, and the tests
// are all positions up to TestSize. Neither have more than Components parts.
type Plan struct {
	Ruleset                       solver.Ruleset
	Convention                    solver.Convention // for lookalikes, and for outcomes on request; empty for the default
	MaxSize, TestSize, Components int
	Limits                        input.Limits
}

// A Report sums up what is stored for a plan.
type Report struct {
	// Complete is set if every position within the plan was a subject.
	Complete bool
	Forms    int
	// Classes counts the lookalike classes for each test size from 1.
	Classes []int
	// CoalitionClasses counts Cincotti's equality classes among the forms of three players.
	CoalitionClasses int
	// OrderedValues counts the two-player values in value_order: those born by OrderedBirthday.
	OrderedValues, OrderedBirthday int
	// Outcomes counts the positions that outcomes has under the convention, if the plan [Plan.RequestsOutcomes].
	Outcomes int64
}

// DefaultTestSize tells apart all the Rhombination boards of up to 10 triangles.
const DefaultTestSize = 8

// The largest tests that are accepted: beyond them a plan would not end.
const (
	maxTestSize = 200
	maxTests    = 100_000_000
)

// Validate refuses a plan that cannot be carried out, and fills in its convention.
func (p *Plan) Validate() (err error) {
	p.Convention, err = compare.Convention(p.Ruleset, p.Convention)
	if err != nil {
		return err
	}
	if max(p.MaxSize, p.Components) > math.MaxInt32 {
		return input.Errorf("--max-size and --components must be at most %d", math.MaxInt32)
	}
	if !p.HasLookalikes() {
		return nil
	}
	if p.TestSize > maxTestSize {
		return input.Errorf("--test-size must be at most %d, not %d", maxTestSize, p.TestSize)
	}
	if !p.listsTests() {
		if p.TestSize > p.MaxSize {
			return input.Errorf("ruleset %s has no enumeration, so its tests are its stored games: --test-size must be at most --max-size", p.Ruleset.Info().Name)
		}
		return nil
	}
	if err := solver.CanEnumerate(p.Ruleset, p.Components); err != nil {
		return err
	}
	for group := range solver.Groups(p.Ruleset, p.TestSize, p.Components) {
		n, _ := solver.Count(p.Ruleset, group)
		if n > maxTests {
			return input.Errorf("there are too many tests of size %d: --test-size must be smaller than that", group.Size)
		}
	}
	return nil
}

// HasLookalikes is false in misère play for two, since the subjects would be values in normal play.
func (p *Plan) HasLookalikes() bool { return p.Convention.HasForms(p.Ruleset.Info().Players) }

// RequestsOutcomes reports whether the view outcomes has the plan's convention only by such a plan.
func (p *Plan) RequestsOutcomes() bool {
	return p.Convention.Traits().OnRequest && p.Convention != p.Ruleset.Info().Convention
}

func (p *Plan) listsTests() bool { return solver.CanEnumerate(p.Ruleset, 1) == nil }

// An analysis is a plan in progress, on the connection that holds the lock.
type analysis struct {
	Plan
	Report
	conn     *pgx.Conn
	s        *solver.Solver
	subjects Subjects
	progress io.Writer
}

// Run carries out a plan, skipping what is stored already, and reports long work to progress.
func Run(ctx context.Context, db *store.Store, plan Plan, progress io.Writer) (Report, error) {
	if err := plan.Validate(); err != nil {
		return Report{}, err
	}
	conn, err := db.OwnConn(ctx)
	if err != nil {
		return Report{}, err
	}
	a := analysis{Plan: plan, conn: conn, s: solver.New(plan.Ruleset, plan.Limits), progress: progress}
	defer a.conn.Close(context.WithoutCancel(ctx)) // and so unlock
	if _, err := a.conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, store.LockAnalyze); err != nil {
		return Report{}, err
	}
	for _, step := range a.steps() {
		if err := step(ctx); err != nil {
			return Report{}, err
		}
	}
	return a.Report, nil
}

func (a *analysis) steps() []func(context.Context) error {
	steps := []func(context.Context) error{a.findCompleteness}
	if a.RequestsOutcomes() {
		steps = append(steps, a.requestedOutcomes)
	}
	if !a.HasLookalikes() {
		return steps
	}
	steps = append(steps, a.load)
	players := a.s.Info().Players
	switch {
	case a.Convention.Reduces(players):
		steps = append(steps, a.orderValues)
	case players == 3:
		steps = append(steps, a.coalitions, a.classifyForms)
	}
	return append(steps, a.lookalikes)
}

// findCompleteness comes before any position is read, so that an import meanwhile cannot make them seem complete.
func (a *analysis) findCompleteness(ctx context.Context) error {
	name := a.s.Info().Name
	reaches, err := query.Reaches(ctx, a.conn)
	if err != nil {
		return err
	}
	whole := 0
	for _, r := range reaches {
		if r.Ruleset == name && r.Components <= a.Components && r.Size >= a.MaxSize {
			whole++
		}
	}
	a.Complete = whole >= min(a.Components, a.MaxSize)
	return nil
}

func (a *analysis) load(ctx context.Context) (err error) {
	a.subjects, err = LoadSubjects(ctx, a.conn, a.s, a.MaxSize, a.Components)
	if err != nil {
		return err
	}
	a.Forms = len(a.subjects.IDs)
	if a.Forms == 0 {
		return input.Errorf("no position of %s up to size %d is stored with its form: see 'cgtdb import --help'", a.s.Info().Name, a.MaxSize)
	}
	return nil
}
