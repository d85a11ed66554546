package nightly

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/nightly/status"
	"github.com/cgtdb/cgtdb/query/claims"
)

// A Report tells what a night did.
type Report struct {
	growths  []*growth
	surveys  []*survey
	analyses []analysis
	claims   claimsResult
	dataset  *datasetResult
	disk     status.Disk
	budget   int64
	took     time.Duration
}

// String words the report, with newly refuted claims first.
func (r *Report) String() string {
	var lines []string
	for _, c := range r.claims.newlyRefuted {
		lines = append(lines, "NEWLY REFUTED: "+c.Name, "  "+oneLine(c.Statement))
		if len(c.Evidence) > 0 {
			lines = append(lines, "  counterexample: "+oneLine(c.Evidence[0].String()))
		}
		lines = append(lines, "")
	}
	for _, g := range r.growths {
		lines = append(lines, g.lines()...)
	}
	for _, s := range r.surveys {
		lines = append(lines, s.lines()...)
	}
	for _, a := range r.analyses {
		lines = append(lines, a.line())
	}
	lines = append(lines, r.claims.lines()...)
	if r.dataset != nil {
		lines = append(lines, "dataset "+r.dataset.path+": "+r.dataset.result())
	}
	lines = append(lines,
		fmt.Sprintf("disk: %s; the budget is %s", r.disk, status.Bytes(r.budget)),
		"time: "+progress.Duration(r.took), "")
	return strings.Join(lines, "\n")
}

func (g *growth) lines() []string {
	line := fmt.Sprintf("%s: complete to size %d", g.Target, g.to)
	listed := g.Ruleset.Info().Listed
	if listed != "" {
		line += " for " + listed
	}
	switch {
	case g.to == 0:
		line = fmt.Sprintf("%s: no size is complete", g.Target)
	case g.to > g.from:
		line += fmt.Sprintf(", up from %d", g.from)
	}
	if g.added > 0 {
		line += "; added " + progress.Counted(g.added, "position")
	}
	next := fmt.Sprintf("  size %d ", g.to+1)
	positions, loaded := g.positionsTo(g.to + 1)
	switch {
	case g.err != nil:
		next += failed(g.err)
	case g.to >= g.MaxSize:
		return []string{line + "; the plan asks for no more"}
	case g.refusal != "":
		next += "is refused: " + g.refusal
	case loaded > 0:
		next += fmt.Sprintf("resumes next time: %s of about %s are loaded",
			humanize.Comma(loaded), progress.Counted(positions, "position"))
	default:
		next += "is left for next time"
	}
	return []string{line, next}
}

func (s *survey) lines() []string {
	info := s.ruleset.Info()
	line := fmt.Sprintf("%s: surveyed to size %d", info.Name, s.to)
	if info.Listed != "" {
		line += " for " + info.Listed
	}
	switch {
	case s.to == 0:
		line = info.Name + ": no size is surveyed"
	case s.to > s.from:
		line += fmt.Sprintf(", up from %d", s.from)
	}
	next := fmt.Sprintf("  the survey of size %d ", s.nextSize())
	switch {
	case s.err != nil:
		next += failed(s.err)
	case s.nextSize() > s.maxSize:
		return []string{line + "; the plan asks for no more"}
	case s.refusal != "":
		next += "is refused: " + s.refusal
	default:
		next += "goes on next time"
	}
	return []string{line, next}
}

func (a analysis) line() string {
	line := fmt.Sprintf("analysis of %s to size %d: ", a.Ruleset.Info().Name, a.MaxSize)
	switch {
	case a.shortage != "":
		return line + a.shortage
	case isOutOfTime(a.err):
		return line + "resumes next time"
	case a.err != nil:
		return line + failed(a.err)
	}
	var done []string
	if a.RequestsOutcomes() {
		done = append(done, fmt.Sprintf("%s under %s", progress.Counted(a.report.Outcomes, "outcome"), a.Convention))
	}
	if a.HasLookalikes() {
		done = append(done, fmt.Sprintf("%s with tests up to size %d", progress.Counted(a.report.Forms, "form"), a.TestSize))
	}
	line += strings.Join(done, ", and ")
	if !a.report.Complete {
		line += "; only the stored positions were analysed"
	}
	return line
}

func (r claimsResult) lines() []string {
	const cutShort = "the time limit cut the check short; it goes on next time"
	if r.err != nil && !isOutOfTime(r.err) {
		return []string{"claims: the check " + failed(r.err)}
	}
	if r.counts == nil {
		return []string{"claims: " + cutShort}
	}
	lines := []string{fmt.Sprintf("claims: %d refuted (%d newly), %d holding as far as checked, %d unchecked",
		r.counts[claims.Refuted], len(r.newlyRefuted), r.counts[claims.Holds], r.counts[claims.Unchecked])}
	if r.err != nil {
		lines = append(lines, "  "+cutShort)
	}
	for _, f := range r.failures {
		lines = append(lines, fmt.Sprintf("  the check of %s %s", f.Claim, failed(f.Err)))
	}
	return lines
}

func (p *datasetResult) result() string {
	switch {
	case isOutOfTime(p.err):
		return "not written: the time limit was reached"
	case p.err != nil:
		return failed(p.err)
	case p.refusal != "":
		return "not written: " + p.refusal
	case p.written:
		return "published with " + progress.Counted(p.positions, "position")
	}
	return "up to date"
}

// errOutOfTime replaces the error of a step that the time limit has cut off, which is no failure.
var errOutOfTime = errors.New("the time limit was reached")

func isOutOfTime(err error) bool { return errors.Is(err, errOutOfTime) }

func isFailure(err error) bool { return err != nil && !isOutOfTime(err) }

func failed(err error) string {
	if errors.Is(err, context.Canceled) {
		return "was interrupted"
	}
	return "failed: " + oneLine(store.Explain(err).Error())
}

// oneLine keeps a user's long or multi-line text from swamping the report.
func oneLine(text string) string {
	const longest = 300
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	if line := []rune(strings.Join(words, " ")); len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return strings.Join(words, " ")
}

// failure names the parts that failed. Their causes are in the report.
func (r *Report) failure() error {
	var parts []string
	for _, g := range r.growths {
		if g.err != nil {
			parts = append(parts, "the import of "+g.String())
		}
	}
	for _, s := range r.surveys {
		if s.err != nil {
			parts = append(parts, "the survey of "+s.ruleset.Info().Name)
		}
	}
	for _, a := range r.analyses {
		if isFailure(a.err) {
			parts = append(parts, "the analysis of "+a.Ruleset.Info().Name)
		}
	}
	if isFailure(r.claims.err) || len(r.claims.failures) > 0 {
		parts = append(parts, "the check of claims")
	}
	if r.dataset != nil && isFailure(r.dataset.err) {
		parts = append(parts, "the dataset")
	}
	if len(parts) == 0 {
		return nil
	}
	return fmt.Errorf("%s failed; the report says why", strings.Join(parts, " and "))
}
