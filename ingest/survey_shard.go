package ingest

import (
	"context"
	"fmt"

	"github.com/cgtdb/cgtdb/internal/machine"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// survey sorts a shard into classes. If any of those meets the batch's condition, it goes through
// the shard again for their positions.
func (s *solvers) survey(ctx context.Context, b tables.Batch, index int, to *shardStore) error {
	own, err := s.of(b)
	if err != nil {
		return err
	}
	shard := solver.Shard{Index: index, Count: b.Shards}
	counted := tallies{}
	if err := own.tally(ctx, b, shard, counted); err != nil {
		return err
	}
	rows := counted.rows()
	found, err := own.findToStore(ctx, to.db.Pool, b, shard, rows)
	if err != nil {
		return err
	}
	return to.finishSurvey(ctx, rows, found)
}

// findToStore returns the shard's positions that meet the batch's condition, as far as it has room for them.
func (r *rulesetSolvers) findToStore(ctx context.Context, db tables.DB, b tables.Batch, shard solver.Shard, rows []tables.SurveyRow) ([]string, error) {
	if b.Condition == "" {
		return nil, nil
	}
	room, err := b.RoomForFound(ctx, db, shard.Index)
	if err != nil || room == 0 {
		return nil, err
	}
	wanted, err := selected(ctx, db, b.Condition, b.Ruleset, b.Size, rows)
	if err != nil {
		return nil, err
	}
	return r.find(ctx, b, shard, wanted, room)
}

// find returns the shard's first positions of some classes, up to a number.
func (r *rulesetSolvers) find(ctx context.Context, b tables.Batch, shard solver.Shard, wanted []tables.SurveyRow, most int) (found []string, err error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	keep := func(spelling string) {
		if len(found) < most {
			found = append(found, spelling)
		}
	}
	keeping := tallies{}
	for _, row := range wanted {
		keeping[row.SurveyClass] = &solver.Tally{Keep: keep}
	}
	err = r.tally(ctx, b, shard, keeping)
	return found, err
}

// surveyorSteps is the work after which a solver.Surveyor's solver is replaced. It is far more than
// Trim allows, since each shard needs nearly all the smaller positions again.
const surveyorSteps = 2_000_000_000

// isOvergrown reports whether to replace a solver between shards. Each core has one, so their steps
// alone would not keep them within half of the machine's memory.
func isOvergrown(s *solver.Solver) bool {
	memory := machine.Memory()
	isShortOfMemory := memory > 0 && machine.LiveHeap() > memory/4
	return s.Budget().Spent() > surveyorSteps || isShortOfMemory
}

// tally adds a shard's positions to their classes, on a core of its own.
func (r *rulesetSolvers) tally(ctx context.Context, b tables.Batch, shard solver.Shard, to tallies) (err error) {
	var s *solver.Solver
	select {
	case s = <-r.surveying:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { r.surveying <- s }()
	if s == nil || isOvergrown(s) {
		s = solver.New(r.ruleset, r.limits)
	}
	tallyOf := func(result solver.Result) *solver.Tally { return to.of(tables.SurveyClassOf(s, result)) }
	if fast, ok := r.ruleset.(solver.Surveyor); ok {
		err = fast.Survey(ctx, s, b.Size, shard, tallyOf)
	} else {
		err = surveyOneByOne(ctx, s, b.Group, shard, tallyOf)
	}
	if err != nil {
		return &solvingError{b, withoutHint(err)}
	}
	return nil
}

func surveyOneByOne(ctx context.Context, s *solver.Solver, g solver.Group, shard solver.Shard, tallyOf func(solver.Result) *solver.Tally) error {
	for p, err := range s.Enumerate(ctx, g, shard) {
		if err != nil {
			return err
		}
		result, err := s.Solve(ctx, p, solver.Request{})
		if err == nil {
			err = s.Budget().Run(ctx, func() { tallyOf(result).Add([]byte(p.String())) })
		}
		if err != nil {
			return fmt.Errorf("%.80s: %w", p.String(), withoutHint(err))
		}
		s.Trim()
	}
	return nil
}

type tallies map[tables.SurveyClass]*solver.Tally

func (t tallies) of(class tables.SurveyClass) *solver.Tally {
	if t[class] == nil {
		t[class] = new(solver.Tally)
	}
	return t[class]
}

func (t tallies) rows() (rows []tables.SurveyRow) {
	for class, tally := range t {
		rows = append(rows, tables.SurveyRow{SurveyClass: class, Positions: tally.Positions, Example: tally.Example})
	}
	return rows
}
