package status

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query"
)

// Write prints sections for people if the format is a table, and otherwise rows for scripts.
func (s Status) Write(out io.Writer, format query.Format) error {
	if format.Syntax != query.Table {
		return s.writeRows(out, format)
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "Database: %s\nDisk: %s\n\n", s.Place, s.Disk)
	err := errors.Join(s.writeCoverage(&text), s.writeSurveys(&text), s.writeRuns(&text))
	if err == nil {
		_, err = text.WriteTo(out)
	}
	return err
}

// hasCompleteSize holds for the positions of no components too, since the empty one is all of them.
func hasCompleteSize(c query.Reach) bool { return c.Size > 0 || c.Components == 0 }

func (s Status) writeCoverage(text *bytes.Buffer) error {
	if len(s.Coverage) == 0 {
		text.WriteString("No positions are stored; 'cgtdb import' stores a starter set.\n")
		return nil
	}
	w := query.NewWriter(text, query.Format{},
		append(query.TextColumns("ruleset"), query.Columns(query.Int, "components", "complete to size", "positions", "of them larger")...))
	for _, c := range s.Coverage {
		size := "none"
		if hasCompleteSize(c) {
			size = strconv.Itoa(c.Size)
		}
		err := w.Text(c.Ruleset).Int(int64(c.Components)).Text(size).Text(humanize.Comma(c.Positions)).Text(humanize.Comma(c.Beyond)).End()
		if err != nil {
			return err
		}
	}
	return w.Close()
}

func (s Status) writeSurveys(text *bytes.Buffer) error {
	if len(s.Surveys) == 0 {
		return nil
	}
	text.WriteString("\n")
	w := query.NewWriter(text, query.Format{},
		append(query.TextColumns("ruleset"), query.Columns(query.Int, "surveyed to size", "positions", "of them larger", "of them copied")...))
	for _, survey := range s.Surveys {
		err := w.Text(survey.Ruleset).Int(int64(survey.Size)).
			Text(humanize.Comma(survey.Positions)).Text(humanize.Comma(survey.Beyond)).Text(humanize.Comma(survey.Copied)).End()
		if err != nil {
			return err
		}
	}
	return w.Close()
}

func (s Status) writeRuns(text *bytes.Buffer) error {
	if len(s.Runs) == 0 {
		text.WriteString("\nNo import is in progress.\n")
		return nil
	}
	if s.Workers == 0 {
		text.WriteString("\nUnfinished, with no worker; 'cgtdb worker --until-done' goes on from here:\n")
	} else {
		fmt.Fprintf(text, "\nIn progress, with %s:\n", progress.Counted(s.Workers, "worker"))
	}
	w := query.NewWriter(text, query.Format{},
		append(query.TextColumns("run", "ruleset", "state"), query.Columns(query.Int, "to size", "components", "loaded", "of", "a second", "time left")...))
	for _, r := range s.Runs {
		w.Int(int64(r.ID)).Text(r.Ruleset).Text(r.State()).Int(int64(r.Size)).Int(int64(r.Components)).
			Text(humanize.Comma(r.Loaded)).Text(humanize.Comma(r.Expected))
		if left, moving := r.Left(); moving {
			w.Text(humanize.Comma(int64(math.Ceil(r.Rate)))).Text(progress.Duration(left))
		} else {
			w.Null().Null()
		}
		if err := w.End(); err != nil {
			return err
		}
	}
	err := w.Close()
	text.WriteString("'cgtdb cancel RUN' takes a run out of the queue, and keeps what it has published.\n")
	return err
}

// The rows of all kinds share one set of columns, so that they make one CSV file.
var columns = slices.Concat(
	query.TextColumns("kind", "ruleset"),
	query.Columns(query.Int, "components", "size", "positions", "beyond", "run_id"),
	query.TextColumns("state"),
	query.Columns(query.Int, "expected", "rate", "seconds_left", "used_bytes", "free_bytes", "copied"))

func (s Status) writeRows(out io.Writer, format query.Format) error {
	var rows []map[string]string
	for _, c := range s.Coverage {
		row := map[string]string{
			"kind": "coverage", "ruleset": c.Ruleset, "components": digits(c.Components),
			"positions": digits(c.Positions), "beyond": digits(c.Beyond),
		}
		if hasCompleteSize(c) {
			row["size"] = digits(c.Size)
		}
		rows = append(rows, row)
	}
	for _, survey := range s.Surveys {
		rows = append(rows, map[string]string{
			"kind": "survey", "ruleset": survey.Ruleset, "components": "1", "size": digits(survey.Size),
			"positions": digits(survey.Positions), "beyond": digits(survey.Beyond), "copied": digits(survey.Copied),
		})
	}
	for _, r := range s.Runs {
		row := map[string]string{
			"kind": "run", "ruleset": r.Ruleset, "components": digits(r.Components), "size": digits(r.Size),
			"positions": digits(r.Loaded), "run_id": digits(r.ID), "state": r.State(), "expected": digits(r.Expected),
		}
		if left, moving := r.Left(); moving {
			row["rate"] = digits(int64(math.Ceil(r.Rate)))
			row["seconds_left"] = digits(int64(math.Ceil(left.Seconds())))
		}
		rows = append(rows, row)
	}
	disk := map[string]string{"kind": "disk", "used_bytes": digits(s.Disk.Used)}
	if s.Disk.FreeKnown {
		disk["free_bytes"] = digits(s.Disk.Free)
	}
	w := query.NewWriter(out, format, columns)
	for _, row := range append(rows, disk) {
		for _, column := range columns {
			w.TextOrNull(row[column.Name])
		}
		if err := w.End(); err != nil {
			return err
		}
	}
	return w.Close()
}

func digits[N int | int32 | int64](n N) string { return strconv.FormatInt(int64(n), 10) }
