package dataset

import (
	"bufio"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/conformance"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A scriptEntry describes a script in datapackage.json. It is no resource, since those are all tables.
type scriptEntry struct {
	Ruleset string `json:"ruleset"`
	Path    string `json:"path"`
	Hash    string `json:"hash"`
	Digest  string `json:"digest"`
}

func entryOf(s tables.Script) scriptEntry {
	return scriptEntry{s.Name, s.Name + scripts.Suffix, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(s.Source))), s.Digest}
}

// scriptsOf returns those of the database that some groups or surveys are of.
func scriptsOf(ctx context.Context, db tables.DB, groups Coverage, surveyed []tables.SurveyedSize) ([]tables.Script, error) {
	isSurveyed := map[string]bool{}
	for _, s := range surveyed {
		isSurveyed[s.Ruleset] = true
	}
	stored, err := tables.Scripts(ctx, db)
	return slices.DeleteFunc(stored, func(s tables.Script) bool { return !groups.has(s.Name) && !isSurveyed[s.Name] }), err
}

func namesOf(all []tables.Script) map[string]bool {
	names := map[string]bool{}
	for _, s := range all {
		names[s.Name] = true
	}
	return names
}

func (w tableWriter) script(s tables.Script) error {
	return w.file(entryOf(s).Path, func(out *bufio.Writer) error {
		_, err := out.WriteString(s.Source)
		return err
	})
}

// takeScripts gives the store's registry those of a dataset. It runs none before all are trusted.
func (i *importer) takeScripts(ctx context.Context) error {
	m := i.manifest
	if len(m.Scripts) == 0 {
		return nil
	}
	registry := scripts.Of(i.db.Rulesets)
	if registry == nil || i.Trust == nil {
		return input.Errorf("it has scripts, which cannot be run here")
	}
	i.scripted = map[string]bool{}
	sources := make([]string, len(m.Scripts))
	for n, entry := range m.Scripts {
		source, err := readScript(ctx, i.dir, entry)
		if err != nil {
			return err
		}
		sources[n], i.scripted[entry.Ruleset] = source, true
		kept, _ := registry.Source(entry.Ruleset)
		if kept == source {
			continue
		}
		if err := i.Trust(entry.Path, source); err != nil {
			return err
		}
	}
	for n, entry := range m.Scripts {
		r, err := scripts.Run(ctx, entry.Path, sources[n], i.Limits)
		if err != nil {
			return err
		}
		if r.Info().Digest != entry.Digest {
			return input.Errorf("%s does not have the digest that %s states", entry.Path, descriptorFile)
		}
		if err := registry.GiveFromDataset(ctx, i.db.Pool, r); err != nil {
			return err
		}
	}
	return nil
}

// mostScriptBytes is past the longest script, so that a longer one is refused and not cut short.
const mostScriptBytes = 1 << 20

func readScript(ctx context.Context, dir string, entry scriptEntry) (string, error) {
	if entry.Path != entry.Ruleset+scripts.Suffix || strings.ContainsAny(entry.Path, `/\:`) || !filepath.IsLocal(entry.Path) {
		return "", input.Errorf("%s names the script %.80q, which is not NAME%s in the dataset's directory", descriptorFile, entry.Path, scripts.Suffix)
	}
	if err := checkSum(ctx, dir, entry.Path, entry.Hash); err != nil {
		return "", err
	}
	file, err := openRegular(filepath.Join(dir, entry.Path))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	source, err := io.ReadAll(io.LimitReader(file, mostScriptBytes))
	return string(source), err
}

// checkScripts holds each ruleset to the dataset's own word on whether it is a script, and checks the scripts.
func (i *importer) checkScripts(ctx context.Context) error {
	largest, positions := map[string]int{}, map[string]int64{} // by ruleset: its last complete or surveyed size, and its positions
	for _, g := range i.groups {
		positions[g.Ruleset] += g.Positions
		if g.Complete {
			largest[g.Ruleset] = g.Size
		}
	}
	for _, s := range i.surveys.sizes {
		positions[s.Ruleset] += s.Positions
		largest[s.Ruleset] = max(largest[s.Ruleset], s.Size)
	}
	for _, name := range slices.Sorted(maps.Keys(positions)) {
		r, err := i.db.Rulesets.Lookup(name)
		if err != nil {
			return err
		}
		if r.Info().Script != "" && !i.scripted[name] {
			return input.Errorf("its rows of %s are of the built-in ruleset, but in this database that name is a script's", name)
		}
		note, err := conformance.BeforeEnumeration(ctx, r, largest[name], positions[name], i.Limits)
		if err != nil {
			return err
		}
		if note != "" {
			i.db.Note(note)
		}
	}
	return nil
}
