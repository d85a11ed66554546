package nightly

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// A survey is how one ruleset fares in a night, past the sizes that are stored.
type survey struct {
	ruleset solver.Ruleset
	maxSize int
	stored  int // its connected positions are complete up to this size
	// It was surveyed here up to size from, and is up to size to.
	from, to int
	refusal  string // why the next size is not surveyed
	err      error
}

func (s *survey) nextSize() int { return max(s.stored, s.to) + 1 }

func (s *survey) isDone() bool { return s.nextSize() > s.maxSize || s.refusal != "" || s.err != nil }

func (s *survey) positionsOf(size int) int64 {
	positions, _ := solver.Count(s.ruleset, solver.Group{Size: size, Components: 1})
	return positions
}

// surveyAll goes on where the imports have ended, and like [night.grow] takes the smallest step first.
func (n *night) surveyAll(ctx, limited context.Context, growths []*growth) []*survey {
	surveys := n.surveysPast(context.WithoutCancel(ctx), growths)
	for limited.Err() == nil {
		open := slices.DeleteFunc(slices.Clone(surveys), (*survey).isDone)
		if len(open) == 0 {
			break
		}
		s := slices.MinFunc(open, func(a, b *survey) int { return cmp.Compare(a.positionsOf(a.nextSize()), b.positionsOf(b.nextSize())) })
		err := n.extendSurvey(limited, s)
		if limited.Err() == nil {
			s.err = err
		}
		n.findSurveyed(context.WithoutCancel(ctx), s)
	}
	return surveys
}

// surveysPast has one survey for each ruleset whose imports have ended short of its survey_size. If an
// import has failed instead, or has run out of time, so would a survey.
func (n *night) surveysPast(ctx context.Context, growths []*growth) (surveys []*survey) {
	for _, g := range growths {
		if !g.isDone() || g.err != nil || g.SurveySize <= g.to {
			continue
		}
		earlier := slices.IndexFunc(surveys, func(s *survey) bool { return s.ruleset.Info().Name == g.Ruleset.Info().Name })
		if earlier >= 0 {
			surveys[earlier].maxSize = max(surveys[earlier].maxSize, g.SurveySize)
		} else {
			surveys = append(surveys, &survey{ruleset: g.Ruleset, maxSize: g.SurveySize})
		}
	}
	for _, s := range surveys {
		connected := &growth{Target: Target{Ruleset: s.ruleset, MaxSize: s.maxSize, Components: 1}}
		n.findNextStep(ctx, connected)
		s.stored, s.err = connected.to, connected.err
		n.findSurveyed(ctx, s)
		s.from = s.to
	}
	return slices.DeleteFunc(surveys, func(s *survey) bool { return s.stored >= s.maxSize })
}

func (n *night) findSurveyed(ctx context.Context, s *survey) {
	surveys, err := query.ReadSurveys(ctx, n.db.Pool)
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return
	}
	solvedHere, _ := surveys.Of(s.ruleset.Info().Name)
	s.to = solvedHere.Unbroken()
}

// leastSurveyBytes is the room without which no survey is begun. How many classes one has cannot be foreseen.
const leastSurveyBytes = 100_000

// extendSurvey surveys the next size with all below it, or refuses it.
func (n *night) extendSurvey(ctx context.Context, s *survey) error {
	plan := ingest.SurveyPlan{Ruleset: s.ruleset, MaxSize: s.nextSize(), Limits: n.Limits}
	horizon := min(s.maxSize, plan.MaxSize+longStep)
	for plan.MaxSize < horizon && s.positionsOf(plan.MaxSize+1) <= smallStep/longStep {
		plan.MaxSize++
	}
	_, tooMany, err := plan.Missing(ctx, n.db.Pool)
	if err != nil {
		return err
	}
	if tooMany {
		s.refusal = "it is past what one survey may hold"
		return nil
	}
	disk, err := status.ReadDisk(ctx, n.db, n.Disk)
	if err != nil {
		return err
	}
	s.refusal = n.plan.refusal(ingest.Estimate{Bytes: leastSurveyBytes, Peak: leastSurveyBytes}, disk)
	if s.refusal != "" {
		return nil
	}
	queued, err := ingest.EnqueueSurvey(ctx, n.db, plan)
	if err != nil {
		return err
	}
	_, s.refusal, err = n.workWithinRoom(ctx, queued, fmt.Sprintf("surveying %s to size %d", s.ruleset.Info().Name, plan.MaxSize))
	if err != nil || s.refusal != "" {
		return err
	}
	// Without this, a survey that left something out would be repeated all night.
	if missing, _, err := plan.Missing(ctx, n.db.Pool); err != nil || len(missing) > 0 {
		return cmp.Or(err, fmt.Errorf("the survey ended, but surveys does not show size %d", plan.MaxSize))
	}
	return nil
}
