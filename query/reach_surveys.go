package query

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// Surveys says how far each ruleset is surveyed.
type Surveys struct {
	View  string // as from [tables.SurveysView]; if it is empty, so is Sizes
	Sizes []tables.SurveyedSize
}

// ReadSurveys returns the surveyed sizes in order of ruleset and size.
func ReadSurveys(ctx context.Context, db tables.DB) (s Surveys, err error) {
	s.View, err = tables.SurveysView(ctx, db)
	if err != nil || s.View == "" {
		return s, err
	}
	s.Sizes, err = tables.SurveyedSizes(ctx, db)
	return s, err
}

// Of returns a ruleset's sizes that were solved here, and those that were copied from a dataset.
func (s Surveys) Of(ruleset string) (solved, copied Sizes) {
	for _, size := range s.Sizes {
		switch {
		case size.Ruleset != ruleset:
		case size.SolvedHere:
			solved = append(solved, size.Size)
		default:
			copied = append(copied, size.Size)
		}
	}
	return solved, copied
}

// Sizes are in increasing order, and may have gaps.
type Sizes []int

// Where returns those that meet a condition.
func (sizes Sizes) Where(meets func(size int) bool) Sizes {
	return slices.DeleteFunc(slices.Clone(sizes), func(size int) bool { return !meets(size) })
}

// Unbroken returns the size up to which none is missing, from 1 on.
func (sizes Sizes) Unbroken() (last int) {
	for _, size := range sizes {
		if size == last+1 {
			last = size
		}
	}
	return last
}

// String words them to follow a verb, as in "up to size 8 and at sizes 10 and 12 to 14".
func (sizes Sizes) String() string {
	var phrases, runs []string
	rest := sizes
	unbroken := sizes.Unbroken()
	if unbroken > 0 {
		phrases = append(phrases, fmt.Sprintf("up to size %d", unbroken))
		rest = sizes.Where(func(size int) bool { return size > unbroken })
	}
	for first := 0; first < len(rest); {
		last := first
		for last+1 < len(rest) && rest[last+1] == rest[last]+1 {
			last++
		}
		run := strconv.Itoa(rest[first])
		if last > first {
			run += " to " + strconv.Itoa(rest[last])
		}
		runs = append(runs, run)
		first = last + 1
	}
	if len(runs) > 0 {
		phrases = append(phrases, "at "+english.PluralWord(len(rest), "size", "")+" "+english.WordSeries(runs, "and"))
	}
	return english.WordSeries(phrases, "and")
}

// DescribeSurveyed words some sizes of a ruleset, as in "surveyed up to size 21".
func DescribeSurveyed(sizes Sizes, ruleset solver.Info) string {
	if ruleset.Listed != "" {
		return fmt.Sprintf("surveyed for %s, %s", ruleset.Listed, sizes)
	}
	return fmt.Sprintf("surveyed %s", sizes)
}

// DescribeCopied words the sizes of a ruleset that were not solved here.
func DescribeCopied(sizes Sizes, ruleset string) string {
	return fmt.Sprintf("the survey of %s %s was copied from a dataset, and not solved here", ruleset, sizes)
}
