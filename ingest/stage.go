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
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// CopyBytes is how much is buffered before it goes to the server.
	CopyBytes = 8 << 20
	// maxKnownForms is how many forms a stage knows that it has, in some 80 MB. The server drops any that come again.
	maxKnownForms = 3_500_000
)

// A Stage takes the positions of a file or a dataset, of any rulesets, in bounded memory: from its
// own solver by [Stage.Add], or from others by [Stage.Keep]. After [Stage.Begin] it gathers their
// rows in tables that only its transaction sees. The server loads one set of buffers while the
// next is filled, so Tx is busy until [Stage.Flush].
type Stage struct {
	Tx       pgx.Tx
	Tables   tables.Staging
	Rulesets map[string]solver.Info // those that it has positions of, by name
	Notes    []string               // on how far Flush has checked scripts

	limits input.Limits
	own    *StageSolver
	// unchecked has the positions of scripts that Flush will check them on.
	unchecked conformance.Samples
	// forms has those that were kept, since each solver brings the small ones.
	forms map[form.ID]struct{}

	rows, sentRows         tables.Buffer
	fileRows, sentFileRows tables.FileRows
	positions              int64
	storing, hasFileRows   bool
	sending                errgroup.Group
}

// NewStage returns a stage that only solves.
func NewStage(registry solver.Registry, limits input.Limits) *Stage {
	return &Stage{
		limits: limits, own: NewStageSolver(registry, limits),
		Rulesets: map[string]solver.Info{}, forms: map[form.ID]struct{}{},
	}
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

// Use is [StageSolver.Use] for the stage's own solver.
func (s *Stage) Use(name string) (*solver.Solver, error) { return s.own.Use(name) }

// Parse is [StageSolver.Parse] for the stage's own solver.
func (s *Stage) Parse(ctx context.Context, text string) (solver.Position, error) {
	return s.own.Parse(ctx, text)
}

// Add is [StageSolver.Add] for the stage's own solver, whose rows it keeps.
func (s *Stage) Add(ctx context.Context, p solver.Position, outcomeOnly bool) (solver.Result, error) {
	if s.own.Bytes() > CopyBytes {
		if err := s.Keep(ctx, s.own.Take()); err != nil {
			return solver.Result{}, err
		}
	}
	return s.own.Add(ctx, p, outcomeOnly)
}

// Keep buffers what a solver has solved, and uses it up.
func (s *Stage) Keep(ctx context.Context, solved Solved) error {
	if s.storing {
		for _, info := range solved.rulesets {
			s.Rulesets[info.Name] = info
		}
		s.rows.Append(solved.buffer, s.isNew)
	}
	solved.buffer.Reset()
	spareBuffers.Put(solved.buffer)
	if s.rows.Bytes()+len(s.fileRows) > CopyBytes {
		return s.send(ctx)
	}
	return nil
}

// isNew reports whether a form may not have been kept before, and notes that it now is.
func (s *Stage) isNew(id form.ID) bool {
	known := len(s.forms)
	if known == maxKnownForms { // the first forms are the small ones, which come again most often
		_, found := s.forms[id]
		return !found
	}
	s.forms[id] = struct{}{}
	return len(s.forms) > known
}

// Sample offers Flush a position that was added: its text as it was typed, and its size.
func (s *Stage) Sample(r solver.Ruleset, text string, size int) { s.unchecked.Add(r, text, size) }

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
	if !s.storing {
		s.rows, s.fileRows = tables.Buffer{}, nil
		return nil
	}
	if err := s.sending.Wait(); err != nil {
		return err
	}
	s.positions += s.rows.Count
	s.rows, s.sentRows = s.sentRows, s.rows
	s.rows.Reset()
	s.fileRows, s.sentFileRows = s.sentFileRows[:0], s.fileRows
	s.sending.Go(func() error {
		if err := s.sentRows.Send(ctx, s.Tx, s.Tables); err != nil {
			return err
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
	if err := s.Keep(ctx, s.own.Take()); err != nil {
		return err
	}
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
	s.own, s.forms = nil, nil // the server has the work from here, and can use the memory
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
