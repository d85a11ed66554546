package dataset

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// checkSums holds each table to the sum that the descriptor states. That shows damage, but not
// that the rows are right: whoever edits a file can edit its sum.
func checkSums(ctx context.Context, dir string, m manifest) error {
	if m.Version > FormatVersion {
		return input.Errorf("it is in dataset format %d, and this cgtdb reads up to format %d; use a newer one", m.Version, FormatVersion)
	}
	for _, t := range m.tables() {
		if err := checkSum(ctx, dir, t.file(), m.sum(t)); err != nil {
			return err
		}
	}
	return nil
}

func checkSum(ctx context.Context, dir, name, stated string) error {
	if stated == "" {
		return input.Errorf("%s has no sum for %s", descriptorFile, name)
	}
	file, err := openRegular(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return input.Errorf("%s is missing", name)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	sum, head := newChecksum(), make([]byte, 512)
	if _, err := io.Copy(sum, file); err != nil {
		return errors.Join(ctx.Err(), err)
	}
	if strings.EqualFold(sum.String(), stated) {
		return nil
	}
	cause := "it was changed or cut short"
	_, _ = file.ReadAt(head, 0) // as much as there is
	if bytes.Contains(head, []byte("\r\n")) {
		cause = "its line ends were changed to CRLF, as Git and spreadsheets do on Windows"
	}
	return input.Errorf("%s does not match its SHA-256 sum in %s: %s; get a fresh copy, or import %s alone as a file",
		name, descriptorFile, cause, positionsTable.file())
}
