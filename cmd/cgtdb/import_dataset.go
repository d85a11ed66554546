package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/ingest/dataset"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/solver/input"
)

func importDataset(c *cli.Context, dir string) error {
	err := refuseFlags(c, "files; a dataset is imported whole and as it is", append([]string{"ruleset"}, fileOnlyFlags[1:]...)...)
	if err != nil {
		return err
	}
	db, err := openStore(c)
	if err != nil {
		return err
	}
	defer db.Close()
	options := dataset.ImportOptions{Limits: limits(c), DryRun: c.Bool("dry-run"), Progress: c.App.ErrWriter, Trust: truster(c)}
	imported, err := dataset.Import(c.Context, db, dir, options)
	if input.IsBad(err) {
		return fmt.Errorf("%s: %w", dir, err)
	} else if err != nil {
		return err
	}
	note(c, "%s: %s solved again and %s enumerated again, %s", dir, progress.Counted(imported.Positions, "position"),
		progress.Counted(imported.CompleteGroups, "complete group"), describeStored(imported.RunID, imported.Added))
	noteSurveys(c, dir, imported.Surveys)
	return nil
}

func noteSurveys(c *cli.Context, dir string, s dataset.ImportedSurveys) {
	if s.Sizes == 0 {
		return
	}
	note(c, "%s: its surveys count %s in %s; %s solved again, but not the counts", dir,
		progress.Counted(s.Positions, "position"), progress.Counted(s.Sizes, "size"), progress.Counted(s.Examples, "example"))
	if s.Added < s.Sizes {
		note(c, "%s: they agree with the database's surveys in %s, which it keeps", dir, progress.Counted(s.Sizes-s.Added, "size"))
	}
	if s.Added > 0 && !c.Bool("dry-run") {
		note(c, "%s: copied %s with solved_here = false; 'cgtdb survey' solves such sizes again", dir, progress.Counted(s.Added, "size"))
	}
}

// truster shows a dataset's script and asks, unless --trust is given.
func truster(c *cli.Context) func(file, source string) error {
	ask := asker(c)
	return func(file, source string) error {
		if c.Bool("trust") {
			return nil
		}
		warn(c, "The dataset has the script %s:\n\n%s", visible(file), visible(source))
		agreed, err := ask("A script reaches no file and no network, but it can use up this machine's memory. Run it?")
		if err == nil && !agreed {
			return input.Errorf("%s was not run, so nothing is stored: answer y, or pass --trust", visible(file))
		}
		return err
	}
}

// visible spells out the characters with which a text could hide part of itself on a terminal.
func visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) || r == '\n' || r == '\t' {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}
