package dataset

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A draft is a hidden directory beside the target, in which a dataset is written before one
// rename shows it. Its writer holds a file lock, so that the draft of a killed export can be told
// from that of a running one.
type draft struct {
	target string
	force  bool
	root   string // holds the lock, the new dataset and, for a moment, the old one
	lock   *flock.Flock
}

func newDraft(target string, force bool) (*draft, error) {
	target, err := filepath.Abs(target)
	if err != nil {
		return nil, err
	}
	if linked, err := filepath.EvalSymlinks(target); err == nil {
		target = linked
	}
	d := &draft{target: target, force: force}
	if err := d.checkTarget(); err != nil {
		return nil, err
	}
	parent, prefix := filepath.Dir(target), "."+filepath.Base(target)+".partial-"
	removeAbandoned(parent, prefix)
	d.root = filepath.Join(parent, prefix+rand.Text())
	if err := os.MkdirAll(d.dir(), 0o777); err != nil {
		return nil, fmt.Errorf("cannot write beside %s: %w", target, err)
	}
	d.lock = draftLock(d.root)
	_, _ = d.lock.TryLock() // a file system without locks only keeps its abandoned drafts
	return d, nil
}

func draftLock(root string) *flock.Flock { return flock.New(filepath.Join(root, "lock")) }

func removeAbandoned(parent, prefix string) {
	entries, _ := os.ReadDir(parent) // a missing parent has no drafts
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		root := filepath.Join(parent, entry.Name())
		lock := draftLock(root)
		if free, _ := lock.TryLock(); free {
			_ = lock.Unlock()
			_ = os.RemoveAll(root)
		}
	}
}

func (d *draft) dir() string { return filepath.Join(d.root, "new") }

// checkTarget lets even --force replace nothing but a dataset's own files.
func (d *draft) checkTarget() error {
	info, err := os.Stat(d.target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if !info.IsDir() {
		return input.Errorf("%s is a file, and a dataset is a directory", d.target)
	}
	if here, err := os.Stat("."); err == nil && os.SameFile(here, info) {
		return input.Errorf("a dataset replaces its directory, so it cannot be the current one; name a new directory")
	}
	entries, err := os.ReadDir(d.target)
	if err != nil || len(entries) == 0 {
		return err
	}
	m, err := readManifest(d.target)
	if err != nil {
		return input.Errorf("%s is neither empty nor a dataset, so it is not replaced; name a new directory", d.target)
	}
	for _, entry := range entries {
		name := entry.Name()
		own := name == ".DS_Store" || slices.Contains(m.files(), name)
		if !own || entry.IsDir() {
			return input.Errorf("%s holds %s, which is no part of a dataset and would be lost; move it, or name a new directory", d.target, name)
		}
	}
	if !d.force {
		return input.Errorf("%s already holds a dataset; pass --force to replace it", d.target)
	}
	return nil
}

// publish puts the draft in the target's place. At every moment the target is the old dataset,
// the new one, or absent.
func (d *draft) publish() error {
	if err := d.checkTarget(); err != nil {
		return err
	}
	syncDir(d.dir())
	old := filepath.Join(d.root, "old")
	if err := os.Rename(d.target, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot replace %s; if it is a mount point, name a directory inside it: %w", d.target, err)
	}
	if err := os.Rename(d.dir(), d.target); err != nil {
		_ = os.Rename(old, d.target)
		return err
	}
	syncDir(filepath.Dir(d.target))
	return nil
}

// discard removes what is left of the draft, published or not.
func (d *draft) discard() {
	_ = d.lock.Unlock()
	_ = os.RemoveAll(d.root)
}

// syncDir makes a directory's entries durable where the system can.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}
