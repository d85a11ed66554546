package ingest

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// CopyBytes is how much is buffered before it goes to the server.
	CopyBytes = 8 << 20
	// Each solver bounds its own cache, but a file can name any number of rulesets. All solvers
	// are dropped when they are too many, or when those at rest have done too much work.
	maxSolvers  = 64
	maxIdleWork = 30_000_000
)

// A Stage solves the positions of a file or a dataset, of any rulesets, in bounded memory. After
// [Stage.Begin] it gathers their rows in tables that only its transaction sees. The server loads
// one set of buffers while the next is filled, so Tx is busy until [Stage.Flush].
type Stage struct {
	Tx       pgx.Tx
	Tables   tables.Staging
	Rulesets map[string]solver.Info // those that it has positions of, by name
	Notes    []string               // on how far Flush has checked scripts

	registry solver.Registry
	limits   input.Limits
	solvers  map[string]*stagedRows // by the ruleset's name as it was spelled
	current  *stagedRows
	// unchecked has the positions of scripts that Flush will check them on.
	unchecked conformance.Samples

	fileRows, sentFileRows tables.FileRows
	bytes                  int // buffered for all solvers
	positions              int64
	storing, hasFileRows   bool
	sending                errgroup.Group
}

type stagedRows struct {
	*Rows
	sent tables.Buffer // on its way to the server
}

// NewStage returns a stage that only solves.
func NewStage(registry solver.Registry, limits input.Limits) *Stage {
	return &Stage{registry: registry, limits: limits, Rulesets: map[string]solver.Info{}, solvers: map[string]*stagedRows{}}
}

// Begin starts a run, which is stored whole by [Stage.Commit] or not at all.
// The caller must call [Stage.Close], even if Begin fails.
func (s *Stage) Begin(ctx context.Context, db *store.Store, source string) (err error) {
	s.Tx, err = db.Pool.Begin(ctx)
	if err != nil {
		return err
	}
	s.Tables, err = tables.StageRun(ctx, s.Tx, strings.ToValidUTF8(source, "\ufffd"))
	s.storing = err == nil
	return err
}

// Close undoes a run that was not committed.
func (s *Stage) Close(ctx context.Context) {
	_ = s.sending.Wait() // the rollback needs the connection
	if s.Tx != nil {
		_ = s.Tx.Rollback(ctx)
	}
}

// Abandon makes the stage only solve from now on.
func (s *Stage) Abandon() { s.storing = false }

// Use makes the named ruleset the one that Add takes positions of, and returns its solver.
func (s *Stage) Use(ctx context.Context, name string) (*solver.Solver, error) {
	next := s.solvers[name]
	if next != nil && next == s.current {
		return next.solver, nil
	}
	if next == nil {
		ruleset, err := s.registry.Lookup(name)
		if err != nil {
			return nil, err
		}
		next = &stagedRows{Rows: NewRows(solver.New(ruleset, s.limits))}
	}
	if s.holdsTooMuchBesides(next) {
		if err := s.send(ctx); err != nil {
			return nil, err
		}
		clear(s.solvers)
	}
	s.solvers[name], s.current = next, next
	return next.solver, nil
}

func (s *Stage) holdsTooMuchBesides(next *stagedRows) bool {
	var idleWork int64
	for _, r := range s.solvers {
		if r != next {
			idleWork += r.solver.Budget().Spent()
		}
	}
	return len(s.solvers) > maxSolvers || idleWork > maxIdleWork
}

// Parse reads a position of the ruleset in use.
func (s *Stage) Parse(ctx context.Context, text string) (solver.Position, error) {
	s.current.trim() // texts that are refused cost work too, and never come to the trimming in Add
	return s.current.solver.Parse(ctx, text)
}

// Add solves a position and buffers it. The result's form is valid until the next call.
// After an error that blames the input, the stage can go on.
func (s *Stage) Add(ctx context.Context, p solver.Position, outcomeOnly bool) (solver.Result, error) {
	info := s.current.solver.Info()
	if solver.IsLiteral(p) && !info.Literal {
		home, err := s.registry.Literals(info.Players)
		if err == nil {
			err = input.Errorf("a literal game is stored only under the ruleset %s, not under %s", home.Info().Name, info.Name)
		}
		return solver.Result{}, err
	}
	if s.bytes+len(s.fileRows) > CopyBytes {
		if err := s.send(ctx); err != nil {
			return solver.Result{}, err
		}
	}
	before := s.current.Bytes()
	result, err := s.current.Add(ctx, p, outcomeOnly)
	s.bytes += s.current.Bytes() - before
	return result, err
}

// Sample offers Flush the text of a position that was added, as it was typed.
func (s *Stage) Sample(text string, p solver.Position) {
	s.unchecked.Add(s.current.solver.Ruleset(), text, p.Size())
}

// AddFileRow buffers a row of the view file_rows.
func (s *Stage) AddFileRow(row *tables.FileRow) {
	if s.storing {
		s.fileRows.Add(s.Tables.RunID, row)
		s.hasFileRows = true
	}
}

// AddLabel is like AddFileRow for a dataset, whose file rows do not name all its positions.
func (s *Stage) AddLabel(ctx context.Context, row *tables.FileRow) error {
	s.fileRows.Add(s.Tables.RunID, row)
	if len(s.fileRows) > CopyBytes {
		return s.send(ctx)
	}
	return nil
}

// send empties the buffers. It waits for the last ones to reach the server, but not for these.
func (s *Stage) send(ctx context.Context) error {
	s.bytes = 0
	if !s.storing {
		s.fileRows = nil
		for _, r := range s.solvers {
			r.Reset()
		}
		return nil
	}
	if err := s.sending.Wait(); err != nil {
		return err
	}
	var full []*tables.Buffer
	for _, r := range s.solvers {
		if r.Count > 0 {
			s.Rulesets[r.solver.Info().Name] = r.solver.Info()
		}
		s.positions += r.Count
		r.Buffer, r.sent = r.sent, r.Buffer
		r.Reset()
		full = append(full, &r.sent)
	}
	s.fileRows, s.sentFileRows = s.sentFileRows[:0], s.fileRows
	s.sending.Go(func() error {
		for _, buffer := range full {
			if err := buffer.Send(ctx, s.Tx, s.Tables); err != nil {
				return err
			}
		}
		return s.sentFileRows.Send(ctx, s.Tx)
	})
	return nil
}

// Flush returns when all that was added is in the stage's tables. It fails if a script is found to be
// wrong on its smallest samples, which its own examples may not have shown.
func (s *Stage) Flush(ctx context.Context) error {
	notes, err := s.unchecked.Check(ctx, s.limits)
	if err != nil {
		return err
	}
	s.Notes = append(s.Notes, notes...)
	if err := s.send(ctx); err != nil {
		return err
	}
	return s.sending.Wait()
}

// Indexing in bulk is several times cheaper, but every child slows every look-up a little.
var leastFileChild int64 = 200_000

// Commit stores the positions and forms that are new, fills in rows that --outcome-only left
// partial, and keeps coverage and the census. It returns the number of new positions.
func (s *Stage) Commit(ctx context.Context, complete []tables.CompleteGroup) (added int64, err error) {
	if err := s.Flush(ctx); err != nil {
		return 0, err
	}
	s.solvers, s.current = nil, nil // the server has the work from here, and can use the memory
	if err := tables.LockPublishing(ctx, s.Tx); err != nil {
		return 0, err
	}
	for _, g := range complete { // which may be empty
		s.Rulesets[g.Ruleset.Name] = g.Ruleset
	}
	for _, info := range s.Rulesets {
		if err := tables.AddRuleset(ctx, s.Tx, info); err != nil {
			return 0, err
		}
	}
	if !s.hasFileRows {
		if err := s.Tables.RecordNeeds(ctx, s.Tx, complete); err != nil {
			return 0, err
		}
	}
	if s.positions < leastFileChild {
		added, err = s.Tables.Merge(ctx, s.Tx)
	} else {
		added, err = s.Tables.MergeOrAttach(ctx, s.Tx, s.positions, leastFileChild/2)
	}
	if err != nil {
		return 0, err
	}
	if err := tables.FinishRun(ctx, s.Tx, s.Tables.RunID, added, complete); err != nil {
		return 0, err
	}
	return added, s.Tx.Commit(ctx)
}
