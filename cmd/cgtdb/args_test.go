package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver/input"
)

func TestFlagsAndArgumentsInAnyOrder(t *testing.T) {
	for words, want := range map[string]string{
		"solve G --format json H":            "solve --format json -- G H",
		"--format=json solve G":              "solve --format=json -- G",
		"--ruleset sql solve sql":            "solve --ruleset sql -- sql",
		"solve -1/2 -v --1 -form -":          "solve -form -- -1/2 -v --1 -",
		"solve G --turn -60":                 "solve --turn -60 -- G",
		"solve h help":                       "solve -- h help",
		"solve -- --form":                    "solve -- --form",
		"sql -f q.sql --database URL":        "--database URL sql -f q.sql --",
		"db --data-dir DIR stop":             "--data-dir DIR db stop --",
		"help db stop":                       "db stop --help",
		"enumerate --unknown -h --max-size ": "enumerate --help",
	} {
		got, err := arrange(newApp(), strings.Fields(words))
		if err != nil || strings.Join(got, " ") != "cgtdb "+want {
			t.Errorf("%s: got %q, %v; want %s", words, got, err, want)
		}
	}
}

func TestBadCommandLines(t *testing.T) {
	for words, want := range map[string]string{
		"db start":                  `unknown command "start": the commands are url, stop, migrate, link-solver, backup, restore; see 'cgtdb db --help'`,
		"solve 0 --census":          "unknown flag --census; see 'cgtdb solve --help'",
		"solve 0 --ruleset":         "--ruleset needs a value",
		"enumerate":                 "--max-size is required",
		"enumerate --max-size 3 10": `unexpected argument "10"`,
	} {
		if _, err := arrange(newApp(), strings.Fields(words)); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", words, err, want)
		}
	}
}

// Arranging a command line that is already arranged changes nothing, so no word changes its meaning.
func FuzzArrange(f *testing.F) {
	f.Add("solve -1/2 --format json -- --form")
	f.Add("--data-dir db db url")
	f.Add("help --out=x export")
	f.Fuzz(func(t *testing.T, text string) {
		words := strings.Split(text, " ")
		complete(newApp(), words)
		once, err := arrange(newApp(), words)
		if err != nil {
			if !input.IsBad(err) {
				t.Errorf("got %v", err)
			}
			return
		}
		if twice, err := arrange(newApp(), once[1:]); err != nil || !slices.Equal(once, twice) {
			t.Errorf("%q became %q, %v", once, twice, err)
		}
	})
}
