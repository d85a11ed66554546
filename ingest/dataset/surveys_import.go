package dataset

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// ImportedSurveys says what an import found of them.
type ImportedSurveys struct {
	Sizes     int
	Added     int   // of those, not surveyed before
	Positions int64 // that they count
	Examples  int64 // all of which were solved again
}

// A classTotal adds up the rows of one size, outcome and birthday, as a census does.
type classTotal struct {
	size tables.RulesetSize
	solver.Class
	positions int64
	line      int // of the first
}

// A surveyImport has what an importer keeps of the surveys.
type surveyImport struct {
	ImportedSurveys
	sizes  []statedSize
	totals []classTotal
	staged *tables.SurveyCopy
	solver *solver.Solver // of the ruleset that is being read
}

func (i *importer) readSurveySizes() error {
	if !i.manifest.hasSurveys() {
		return nil
	}
	file, err := openRegular(filepath.Join(i.dir, surveySizesTable.file()))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	i.surveys.sizes, err = readSurveySizes(file, i.db.Rulesets)
	return err
}

// takeSurveys checks them, and stores them unless the run is dry. It comes last, since it takes the publishing lock.
func (i *importer) takeSurveys(ctx context.Context) error {
	if !i.manifest.hasSurveys() {
		return nil
	}
	for _, s := range i.surveys.sizes {
		if err := checkTotal(s); err != nil {
			return surveySizesTable.place(s.line, err)
		}
		i.surveys.Sizes++
		i.surveys.Positions += s.Positions
	}
	i.bar.SetLabel("checking the surveys of")
	i.bar.SetTotal(i.groups.Positions() + i.surveys.Positions)
	if err := i.stageClasses(ctx); err != nil {
		return err
	}
	censuses, err := i.stage.Tables.CompleteCensuses(ctx, i.stage.Tx, i.complete)
	if err != nil {
		return err
	}
	if err := i.surveys.checkCensuses(censuses, positionsTable.file()); err != nil {
		return err
	}
	if !i.DryRun { // so that what is compared stays as it is
		if err := tables.LockPublishing(ctx, i.stage.Tx); err != nil {
			return err
		}
	}
	if err := i.compareWithStoredSurveys(ctx); err != nil || i.DryRun {
		return err
	}
	return i.storeSurveys(ctx)
}

// checkTotal holds a size to what is known of it without solving.
func checkTotal(s statedSize) error {
	if err := solver.CanEnumerate(s.ruleset, 1); err != nil {
		return err
	}
	connected := solver.Group{Size: s.Size, Components: 1}
	if s.Size == 0 && !listsConnectedOfSizeZero(s.ruleset) {
		return input.Errorf("%s has no connected positions of size 0 to survey", s.Ruleset)
	}
	known, exact := solver.Count(s.ruleset, connected)
	switch {
	case exact && known != s.Positions:
		return input.Errorf("it counts %d positions, but the known count is %d", s.Positions, known)
	case tables.IsFarMore(known, s.Positions):
		return input.Errorf("the size has far more than %d positions", s.Positions)
	}
	return nil
}

func listsConnectedOfSizeZero(r solver.Ruleset) bool {
	groups := slices.Collect(solver.Groups(r, 0, 1))
	return slices.Contains(groups, solver.Group{Size: 0, Components: 1})
}

func (i *importer) stageClasses(ctx context.Context) error {
	file, err := openRegular(filepath.Join(i.dir, surveysTable.file()))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	v := &i.surveys
	v.staged, err = tables.BeginSurveyCopy(ctx, i.stage.Tx)
	if err != nil {
		return err
	}
	err = readClasses(file, v.sizes, func(s statedSize, line int, row tables.SurveyRow) error {
		if v.solver == nil || v.solver.Info().Name != s.Ruleset {
			v.solver = solver.New(s.ruleset, i.Limits)
		}
		if err := input.Catch(func() error { return checkExample(ctx, v.solver, s.Size, row) }); err != nil {
			return err
		}
		i.bar.Add(row.Positions)
		v.count(s.Key(), line, row)
		v.staged.Add(line, s.Key(), row)
		if v.staged.Bytes() > ingest.CopyBytes {
			return v.staged.Send(ctx)
		}
		return nil
	})
	v.solver = nil
	if err != nil {
		return err
	}
	return v.staged.Send(ctx)
}

// checkExample requires the example to be in its class. That shows the class to be well spelled, too.
func checkExample(ctx context.Context, s *solver.Solver, size int, row tables.SurveyRow) error {
	s.Trim()
	p, err := s.Parse(ctx, row.Example)
	switch {
	case err != nil:
		return fmt.Errorf("the example: %w", err)
	case p.String() != row.Example:
		return input.Errorf("the stored spelling of %.80q is %.80q", row.Example, p)
	case solver.IsLiteral(p) && !s.Info().Literal:
		return input.Errorf("the example %.80q is a literal game, and no position of %s", p, s.Info().Name)
	case p.Size() != size || len(p.Parts()) != 1:
		return input.Errorf("the example %.80q is not a connected position of size %d", p, size)
	}
	result, err := s.Solve(ctx, p, solver.Request{})
	if err != nil {
		return err
	}
	var found tables.SurveyClass
	if err := s.Budget().Run(ctx, func() { found = tables.SurveyClassOf(s, result) }); err != nil {
		return err
	}
	return cmp.Or(
		expectOfExample("outcome", row.Outcome, found.Outcome),
		expectOfExample("birthday", tables.BirthdayText(row.Birthday), tables.BirthdayText(found.Birthday)),
		expectOfExample("value", row.Value, found.Value),
		expectOfExample("temperature", row.Temperature, found.Temperature))
}

func expectOfExample(column, stated, found string) error {
	if stated == found {
		return nil
	}
	return input.Errorf("the %s is %.80q, but the solver finds %.80q for the example", column, stated, found)
}

// count takes the rows in order.
func (v *surveyImport) count(size tables.RulesetSize, line int, row tables.SurveyRow) {
	v.Examples++
	last := len(v.totals) - 1
	if last >= 0 && v.totals[last].size == size && v.totals[last].Class == row.Class {
		v.totals[last].positions += row.Positions
		return
	}
	v.totals = append(v.totals, classTotal{size, row.Class, row.Positions, line})
}

// checkCensuses holds the surveys to the sizes that are complete in some source.
func (v *surveyImport) checkCensuses(censuses map[tables.RulesetSize]tables.Census, source string) error {
	for _, s := range v.sizes {
		census, isComplete := censuses[s.Key()]
		if isComplete && census.Listed != s.Positions {
			return surveySizesTable.place(s.line,
				input.Errorf("it counts %d positions, but the size is complete with %d in %s", s.Positions, census.Listed, source))
		}
	}
	for _, t := range v.totals {
		census, isComplete := censuses[t.size]
		if isComplete && t.positions > census.Positions[t.Class] {
			return surveysTable.place(t.line, input.Errorf(
				"the classes of this size, outcome and birthday count %d positions, but the size is complete with %d such in %s",
				t.positions, census.Positions[t.Class], source))
		}
	}
	return nil
}

// compareWithStoredSurveys holds the surveys to all that the database knows of their sizes.
func (i *importer) compareWithStoredSurveys(ctx context.Context) error {
	v, tx := &i.surveys, i.stage.Tx
	censuses, err := tables.CompleteCensuses(ctx, tx)
	if err != nil {
		return err
	}
	if err := v.checkCensuses(censuses, "the database"); err != nil {
		return err
	}
	stored, err := tables.SurveyedSizes(ctx, tx)
	if err != nil {
		return err
	}
	totals := map[tables.RulesetSize]int64{}
	for _, s := range stored {
		totals[s.Key()] = s.Positions
	}
	for _, s := range v.sizes {
		total, isSurveyed := totals[s.Key()]
		if !isSurveyed {
			v.Added++
		} else if total != s.Positions {
			return surveySizesTable.place(s.line, input.Errorf("it counts %d positions, but the database's survey counts %d", s.Positions, total))
		}
	}
	// With equal totals, a class that only the database has leaves another with too many positions.
	d, found, err := v.staged.FirstDisagreement(ctx)
	switch {
	case !found:
		return err
	case d.Positions == 0:
		return surveysTable.place(d.Line, input.Errorf("the database's survey of this size has no such class"))
	}
	return surveysTable.place(d.Line, input.Errorf("the database's survey counts %d in this class, with the example %.80q", d.Positions, d.Example))
}

func (i *importer) storeSurveys(ctx context.Context) error {
	var sizes []tables.SurveyedSize
	for n, s := range i.surveys.sizes {
		if n == 0 || s.Ruleset != sizes[n-1].Ruleset {
			if err := tables.AddRuleset(ctx, i.stage.Tx, s.ruleset.Info()); err != nil {
				return err
			}
		}
		sizes = append(sizes, s.SurveyedSize)
	}
	return i.surveys.staged.Store(ctx, i.stage.Tables.RunID, sizes)
}
