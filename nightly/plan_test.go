package nightly

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

const aTarget = "[[ruleset]]\nname = 'rhombination'\nmax_size = 5\n"

const anAnalysis = "[[analyze]]\nruleset = 'nim'\nmax_size = 5\n"

func TestShippedPlansAreValid(t *testing.T) {
	for _, path := range []string{"", "../deploy/plan.toml"} {
		if plan, err := ReadPlan(path, rulesets.Builtin()); err != nil || len(plan.Targets) == 0 {
			t.Errorf("plan %q: %+v, %v", path, plan, err)
		}
	}
	manual, err := os.ReadFile("../docs/nightly.md")
	if err != nil || !strings.Contains(string(manual), DefaultPlan) {
		t.Errorf("the manual does not show the default plan: %v", err)
	}
}

func TestPlanInheritsOnlyDiskSettings(t *testing.T) {
	plan, err := parsePlan([]byte("\ufeffdisk_budget = '1.5 GiB'\r\n[[ruleset]]\r\nname = 'Nim:3'\r\nmax_size = 9\r\n"+
		"[dataset]\r\npath = 'out'\r\nruleset = 'nim:3'\r\n"), rulesets.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	if plan.DiskBudget != 3<<29 || plan.KeepFree != 5e9 || len(plan.Targets) != 1 ||
		plan.Targets[0].String() != "nim" || plan.Dataset.Ruleset != "nim" {
		t.Errorf("read as %+v, with the dataset %+v", plan, plan.Dataset)
	}
}

func TestBadPlans(t *testing.T) {
	for text, want := range map[string]string{
		"":                                             "no [[ruleset]]",
		"[[analyze]]\nmax_size = 5\n":                  "[[analyze]] number 1: it needs a ruleset",
		"[[analyze]]\nruleset = 'nim'\n":               "needs a max_size",
		anAnalysis + "test_size = 0\n":                 "must be at least 1",
		anAnalysis + "test_size = '4'\n":               "test_size = 8",
		anAnalysis + "convention = 'chess'\n":          "chess",
		"[[ruleset]\n":                                 "line 1",
		"budget = '1GB'\n":                             `line 1: unknown key "budget"`,
		aTarget + "disk_budget = '1GB'\n":              "disk_budget and keep_free come first",
		"disk_budget = 100\n" + aTarget:                `line 1, column 15: wrong kind of value; write, for example, disk_budget = "25GB"`,
		"disk_budget = '100'\n" + aTarget:              "not a size with a unit",
		"disk_budget = '1,5GB'\n" + aTarget:            "not a size with a unit",
		"disk_budget = '9EB'\n" + aTarget:              "not a size with a unit",
		"keep_free = '-1GB'\n" + aTarget:               "keep_free",
		aTarget + "components = 0\n":                   "components must be at least 1",
		aTarget + "components = '2'\n":                 "line 4",
		aTarget + "[[ruleset]]\nmax_size = 5\n":        "number 2: it needs a name",
		"[[ruleset]]\nname = 'rhombination'\n":         "needs a max_size",
		"[[ruleset]]\nname = 'chess'\nmax_size = 5\n":  `unknown ruleset "chess"`,
		"[[ruleset]]\nname = 'tree'\nmax_size = 5\n":   "no enumeration",
		"dataset = 'out'\n" + aTarget:                  "[dataset] on a line of its own",
		"[dataset]\nmax_size = 5\n":                    "[dataset]: it needs a path",
		"[dataset]\npath = 'out'\nruleset = 'chess'\n": "unknown ruleset",
		strings.Repeat("#", maxPlanBytes+1):            "too long",
	} {
		path := filepath.Join(t.TempDir(), "plan.toml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := ReadPlan(path, rulesets.Builtin())
		if !input.IsBad(err) || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%.60q gives %v, want bad input with its file and %q", text, err, want)
		}
	}
}

func FuzzPlan(f *testing.F) {
	f.Add(DefaultPlan)
	f.Add(anAnalysis + "test_size = 3\ncomponents = 2\n")
	f.Add(aTarget + "[dataset]\npath = 'out'\nmax_size = 3\n")
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := parsePlan([]byte(text), rulesets.Builtin())
		if err != nil {
			return
		}
		if plan.DiskBudget < 0 || plan.KeepFree < 0 {
			t.Errorf("a negative size: %+v", plan)
		}
		for _, target := range plan.Targets {
			if target.Ruleset == nil || target.MaxSize < 1 || target.Components < 1 {
				t.Errorf("an impossible target: %+v", target)
			}
		}
	})
}
