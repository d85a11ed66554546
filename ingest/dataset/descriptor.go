package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cgtdb/cgtdb/solver/input"
)

// maxDescriptor is far above the 8 KB of a descriptor, to leave room for what an archive adds.
const maxDescriptor = 4 << 20

// A descriptor is datapackage.json. It holds no time and no release, so equal contents give equal bytes.
type descriptor struct {
	Profile   string        `json:"profile"`
	Name      string        `json:"name"`
	Title     string        `json:"title"`
	Version   int           `json:"cgtdbFormatVersion"`
	Resources []resource    `json:"resources"`
	Scripts   []scriptEntry `json:"cgtdbScripts,omitempty"`
}

type resource struct {
	Profile     string `json:"profile"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Path        string `json:"path"`
	Format      string `json:"format"`
	MediaType   string `json:"mediatype"`
	Encoding    string `json:"encoding"`
	// Without a dialect, readers guess one from the first rows, and game notation misleads them.
	Dialect dialect `json:"dialect"`
	Bytes   int64   `json:"bytes"`
	Hash    string  `json:"hash"`
	Schema  *table  `json:"schema"`
}

type dialect struct {
	Delimiter      string `json:"delimiter"`
	LineTerminator string `json:"lineTerminator"`
	DoubleQuote    bool   `json:"doubleQuote"`
}

// A checksum follows the bytes of one file.
type checksum struct {
	hash  hash.Hash
	bytes int64
}

func newChecksum() *checksum { return &checksum{hash: sha256.New()} }

func (c *checksum) Write(p []byte) (int, error) {
	c.bytes += int64(len(p))
	return c.hash.Write(p)
}

// String names the algorithm, since a bare sum means MD5 in a data package.
func (c *checksum) String() string { return "sha256:" + hex.EncodeToString(c.hash.Sum(nil)) }

func writeDescriptor(out io.Writer, c contents, sums map[string]*checksum) error {
	d := descriptor{Profile: "tabular-data-package", Name: "cgtdb", Title: "Solved combinatorial games", Version: c.format()}
	for _, s := range c.scripts {
		d.Scripts = append(d.Scripts, entryOf(s))
	}
	for _, t := range c.tables {
		d.Resources = append(d.Resources, resource{
			Profile: "tabular-data-resource", Name: t.Name, Description: t.Description, Path: t.file(),
			Format: "csv", MediaType: "text/csv", Encoding: "utf-8", Dialect: dialect{",", "\n", true},
			Bytes: sums[t.file()].bytes, Hash: sums[t.file()].String(), Schema: t,
		})
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(d)
}

// A manifest is the part of a descriptor that an import reads. Authors may edit the rest.
type manifest struct {
	Version   int `json:"cgtdbFormatVersion"`
	Resources []struct {
		Path any    `json:"path"` // an added resource may have several
		Hash string `json:"hash"`
	} `json:"resources"`
	Scripts []scriptEntry `json:"cgtdbScripts"`
}

func readManifest(dir string) (manifest, error) {
	var m manifest
	file, err := openRegular(filepath.Join(dir, descriptorFile))
	if errors.Is(err, fs.ErrNotExist) {
		return m, input.Errorf("it has no %s, so it is not a dataset; to import the files in it, name them", descriptorFile)
	} else if err != nil {
		return m, err
	}
	defer func() { _ = file.Close() }()
	// An editor on Windows may add a byte-order mark, or save UTF-16.
	text := transform.NewReader(io.LimitReader(file, maxDescriptor), unicode.BOMOverride(transform.Nop))
	if err := json.NewDecoder(text).Decode(&m); err != nil {
		return m, input.Errorf("%s is damaged: %w", descriptorFile, err)
	}
	if m.Version < 1 {
		return m, input.Errorf("%s has no cgtdbFormatVersion, so cgtdb did not write it", descriptorFile)
	}
	return m, nil
}

// sum returns the stated checksum of a table. A path in the descriptor is compared and never opened.
func (m manifest) sum(t *table) string {
	for _, r := range m.Resources {
		if r.Path == t.file() {
			return r.Hash
		}
	}
	return ""
}

// files lists all that an export has written.
func (m manifest) files() []string {
	names := []string{descriptorFile, readmeFile}
	for _, t := range m.tables() {
		names = append(names, t.file())
	}
	for _, s := range m.Scripts {
		names = append(names, s.Path)
	}
	return names
}

func (m manifest) tables() []*table {
	all := slices.Clone(csvFiles)
	if m.sum(labelsTable) != "" {
		all = append(all, labelsTable)
	}
	if m.hasSurveys() {
		all = append(all, surveyFiles...)
	}
	return all
}

// hasSurveys holds if either of their files is listed, so that the lack of the other is noticed.
func (m manifest) hasSurveys() bool {
	return m.sum(surveysTable) != "" || m.sum(surveySizesTable) != ""
}

// openRegular refuses pipes and devices, which would never end.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, input.Errorf("%s is not a regular file", filepath.Base(path))
	}
	return os.Open(path)
}
