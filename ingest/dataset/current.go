package dataset

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/cgtdb/cgtdb/internal/tables"
)

// IsCurrent reports whether the dataset in a directory can be read, and has the coverage, surveyed sizes,
// scripts and labels that an export would.
func IsCurrent(ctx context.Context, db tables.DB, chosen tables.Selection, groups Coverage, dir string) (bool, error) {
	m, err := readManifest(dir)
	if err != nil || !groups.isThatOf(dir) {
		return false, nil
	}
	surveyed, err := chosen.SurveyedSizes(ctx, db)
	if err != nil {
		return false, err
	}
	stored, err := scriptsOf(ctx, db, groups, surveyed)
	if err != nil {
		return false, err
	}
	sums := map[string]*checksum{} // by the file's name
	w := tableWriter{scripted: namesOf(stored), create: func(name string) (io.WriteCloser, error) {
		sums[name] = newChecksum()
		return unclosed{sums[name]}, nil
	}}
	if err := errors.Join(w.surveySizes(surveyed), w.labels(chosen.ExportLabels(ctx, db))); err != nil {
		return false, err
	}
	sameTable := func(t *table) bool {
		sum, isWritten := sums[t.file()]
		if !isWritten {
			return m.sum(t) == ""
		}
		return m.sum(t) == sum.String()
	}
	sameScript := func(s tables.Script, entry scriptEntry) bool { return entryOf(s) == entry }
	return sameTable(labelsTable) && sameTable(surveySizesTable) && slices.EqualFunc(stored, m.Scripts, sameScript), nil
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

func (c Coverage) isThatOf(dir string) bool {
	file, err := os.Open(filepath.Join(dir, coverageTable.file()))
	if err != nil {
		return false
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	same := func(g group, record []string) bool { return slices.Equal(g.record(), record) }
	return err == nil && len(records) > 0 && slices.EqualFunc(c, records[1:], same)
}
