package query

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/cgtdb/cgtdb/solver/input"
)

func TestFileAppearsOnlyWhenWhole(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "rows.csv"), filepath.Join(dir, "latest.csv")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	holds := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("the file holds %q, %v; want %q", got, err, want)
		}
	}
	for _, test := range []struct {
		failure error
		want    string
	}{{errFull, "old"}, {nil, "new"}} {
		err := WriteFile(link, func(out io.Writer) error {
			_, err := io.WriteString(out, "new")
			holds("old")
			return errors.Join(err, test.failure)
		})
		if !errors.Is(err, test.failure) {
			t.Errorf("got %v, want %v", err, test.failure)
		}
		holds(test.want)
		if entries, _ := os.ReadDir(dir); len(entries) != 2 {
			t.Errorf("the directory holds %v", entries)
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file lost its mode: %v, %v", info, err)
	}
	if err := WriteFile(dir, nil); !input.IsBad(err) {
		t.Errorf("writing over a directory: got %v", err)
	}
}
