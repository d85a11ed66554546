package dataset

import (
	"context"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/cgtdb/cgtdb/internal/tables"
)

// IsCurrent reports whether the dataset in a directory can be read, and has the coverage, scripts and
// labels that an export would.
func IsCurrent(ctx context.Context, db tables.DB, chosen tables.Selection, groups Coverage, dir string) (bool, error) {
	m, err := readManifest(dir)
	if err != nil || !groups.isThatOf(dir) {
		return false, nil
	}
	stored, err := scriptsOf(ctx, db, groups)
	if err != nil {
		return false, err
	}
	labels := ""
	sum := newChecksum()
	w := tableWriter{scripted: namesOf(stored), create: func(string) (io.WriteCloser, error) { return unclosed{sum}, nil }}
	err = w.labels(chosen.ExportLabels(ctx, db))
	if sum.bytes > 0 {
		labels = sum.String()
	}
	sameScript := func(s tables.Script, entry scriptEntry) bool { return entryOf(s) == entry }
	return labels == m.sum(labelsTable) && slices.EqualFunc(stored, m.Scripts, sameScript), err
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
