package nightly

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cgtdb/cgtdb/query/analyze"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A Plan says how far the database is to grow.
type Plan struct {
	// DiskBudget is the most that the database may take, and KeepFree the least to leave on its disk.
	DiskBudget, KeepFree int64
	Targets              []Target
	Analyses             []analyze.Plan
	Dataset              *Dataset // nil for none
}

// A Target is an enumeration to be completed size by size.
type Target struct {
	Ruleset             solver.Ruleset
	MaxSize, Components int
	// SurveySize is how far to survey its connected positions, if the imports end below it.
	SurveySize int
}

func (t Target) String() string {
	if t.Components == 1 {
		return t.Ruleset.Info().Name
	}
	return fmt.Sprintf("%s with up to %d components", t.Ruleset.Info().Name, t.Components)
}

// A Dataset is kept up to date with the database.
type Dataset struct {
	Path    string `toml:"path"`
	Ruleset string `toml:"ruleset"`  // empty for all
	MaxSize *int   `toml:"max_size"` // nil for all
}

type planFile struct {
	DiskBudget string         `toml:"disk_budget"`
	KeepFree   string         `toml:"keep_free"`
	Rulesets   []rulesetEntry `toml:"ruleset"`
	Analyses   []analyzeEntry `toml:"analyze"`
	Dataset    *Dataset       `toml:"dataset"`
}

type rulesetEntry struct {
	Name       string `toml:"name"`
	MaxSize    int    `toml:"max_size"`
	Components *int   `toml:"components"`
	SurveySize *int   `toml:"survey_size"`
}

type analyzeEntry struct {
	Ruleset    string `toml:"ruleset"`
	MaxSize    int    `toml:"max_size"`
	TestSize   *int   `toml:"test_size"`
	Components *int   `toml:"components"`
	Convention string `toml:"convention"`
}

// DefaultPlan is the text of the plan that is used when none is given.
//
//go:embed default.toml
var DefaultPlan string

const maxPlanBytes = 1 << 20

// ReadPlan reads a plan file, or the default plan if path is empty.
func ReadPlan(path string, rulesets solver.Registry) (Plan, error) {
	if path == "" {
		return parsePlan([]byte(DefaultPlan), rulesets)
	}
	file, err := os.Open(path)
	if err != nil {
		return Plan{}, input.Errorf("cannot read the plan: %w", err)
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop)) // as its byte-order mark says, if it has one
	text, err := io.ReadAll(io.LimitReader(decoded, maxPlanBytes+1))
	switch {
	case err != nil:
		return Plan{}, input.Errorf("cannot read the plan: %w", err)
	case len(text) > maxPlanBytes:
		return Plan{}, input.Errorf("%s is over 1 MB, too long for a plan", path)
	}
	plan, err := parsePlan(text, rulesets)
	if err != nil {
		return Plan{}, input.Errorf("%s: %w", path, err)
	}
	return plan, nil
}

func parsePlan(text []byte, rulesets solver.Registry) (plan Plan, err error) {
	var file planFile
	if err := toml.Unmarshal([]byte(DefaultPlan), &file); err != nil {
		return plan, err
	}
	file.Rulesets = nil // only the disk settings are inherited
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&file); err != nil {
		return plan, withLine(err)
	}
	plan.DiskBudget, err = parseBytes("disk_budget", file.DiskBudget)
	if err != nil {
		return plan, err
	}
	plan.KeepFree, err = parseBytes("keep_free", file.KeepFree)
	if err != nil {
		return plan, err
	}
	for i, entry := range file.Rulesets {
		target, err := entry.target(rulesets)
		if err != nil {
			return plan, fmt.Errorf("[[ruleset]] number %d: %w", i+1, err)
		}
		plan.Targets = append(plan.Targets, target)
	}
	for i, entry := range file.Analyses {
		analysis, err := entry.plan(rulesets)
		if err != nil {
			return plan, fmt.Errorf("[[analyze]] number %d: %w", i+1, err)
		}
		plan.Analyses = append(plan.Analyses, analysis)
	}
	plan.Dataset = file.Dataset
	if plan.Dataset != nil {
		if err := plan.Dataset.normalise(rulesets); err != nil {
			return plan, fmt.Errorf("[dataset]: %w", err)
		}
	} else if len(plan.Targets)+len(plan.Analyses) == 0 {
		return plan, errors.New("the plan has no [[ruleset]], no [[analyze]] and no [dataset]; see 'cgtdb nightly --help'")
	}
	return plan, nil
}

// examples shows how each key is written, in place of the decoder's talk of Go types.
var examples = map[string]string{
	"disk_budget": `disk_budget = "25GB"`,
	"keep_free":   `keep_free = "5GB"`,
	"ruleset":     `[[ruleset]] on a line of its own, or in [[analyze]] or [dataset] ruleset = "rhombination"`,
	"name":        `name = "rhombination"`,
	"max_size":    `max_size = 16`,
	"components":  `components = 3`,
	"survey_size": `survey_size = 21`,
	"analyze":     `[[analyze]] on a line of its own`,
	"test_size":   `test_size = 8`,
	"convention":  `convention = "last-move"`,
	"dataset":     `[dataset] on a line of its own, then path = "dataset"`,
	"path":        `path = "dataset"`,
}

// withLine gives a TOML error its line.
func withLine(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok && len(unknown.Errors) > 0 {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown key %.60q; disk_budget and keep_free come first, a [[ruleset]] has name, max_size, "+
			"components and survey_size, [[analyze]] has ruleset, max_size, test_size, components and convention, "+
			"and [dataset] has path, ruleset and max_size", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	malformed, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, column := malformed.Position()
	cause := strings.TrimPrefix(malformed.Error(), "toml: ")
	key := malformed.Key()
	if len(key) > 0 && examples[key[len(key)-1]] != "" && strings.HasPrefix(cause, "cannot ") {
		cause = "wrong kind of value; write, for example, " + examples[key[len(key)-1]]
	}
	return fmt.Errorf("line %d, column %d: %s", line, column, cause)
}

func parseBytes(key, text string) (int64, error) {
	n, err := humanize.ParseBytes(text)
	// A bare "100" is more likely gigabytes than bytes, and "1,5GB" would be read as 15.
	hasUnit := strings.TrimLeft(text, "0123456789. ") != ""
	if err != nil || n > math.MaxInt64/4 || n > 0 && !hasUnit || strings.Contains(text, ",") {
		return 0, fmt.Errorf(`%s = %.40q is not a size with a unit, such as "500MB" or "1.5TB"`, key, text)
	}
	return int64(n), nil
}

func (e rulesetEntry) target(rulesets solver.Registry) (Target, error) {
	t := Target{MaxSize: e.MaxSize, Components: 1, SurveySize: e.MaxSize}
	if e.Components != nil {
		t.Components = *e.Components
	}
	if e.SurveySize != nil {
		t.SurveySize = *e.SurveySize
	}
	switch {
	case e.Name == "":
		return t, errors.New("it needs a name, from 'cgtdb rulesets'")
	case t.MaxSize < 1 || t.MaxSize > math.MaxInt32:
		return t, fmt.Errorf("it needs a max_size from 1 to %d", math.MaxInt32)
	case t.SurveySize < 0 || t.SurveySize > math.MaxInt32:
		return t, fmt.Errorf("survey_size must be from 0 to %d", math.MaxInt32)
	case t.Components < 1:
		return t, errors.New("components must be at least 1")
	}
	var err error
	t.Ruleset, err = rulesets.Lookup(e.Name)
	if err != nil {
		return t, err
	}
	return t, solver.CanEnumerate(t.Ruleset, t.Components)
}

func (e analyzeEntry) plan(rulesets solver.Registry) (p analyze.Plan, err error) {
	p = analyze.Plan{Convention: solver.Convention(e.Convention), MaxSize: e.MaxSize, TestSize: min(e.MaxSize, analyze.DefaultTestSize), Components: 1}
	if e.TestSize != nil {
		p.TestSize = *e.TestSize
	}
	if e.Components != nil {
		p.Components = *e.Components
	}
	switch {
	case e.Ruleset == "":
		return p, errors.New("it needs a ruleset, from 'cgtdb rulesets'")
	case p.MaxSize < 1:
		return p, errors.New("it needs a max_size of at least 1")
	case p.TestSize < 1 || p.Components < 1:
		return p, errors.New("test_size and components must be at least 1")
	}
	p.Ruleset, err = rulesets.Lookup(e.Ruleset)
	if err == nil {
		err = p.Validate()
	}
	return p, err
}

func (d *Dataset) normalise(rulesets solver.Registry) error {
	switch {
	case d.Path == "":
		return errors.New("it needs a path")
	case d.MaxSize != nil && *d.MaxSize < 1:
		return errors.New("max_size must be at least 1")
	case d.Ruleset == "":
		return nil
	}
	r, err := rulesets.Lookup(d.Ruleset)
	if err == nil {
		d.Ruleset = r.Info().Name
	}
	return err
}
