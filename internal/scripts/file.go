package scripts

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// Suffix ends the name of a script's file.
const Suffix = ".star"

// IsPath tells a script's path from a ruleset's name.
func IsPath(name string) bool { return strings.HasSuffix(name, Suffix) }

// NameOf returns the name of the script at a path, without reading it. A name stays as it is.
func NameOf(path string) string {
	if !IsPath(path) {
		return path
	}
	return strings.TrimSuffix(filepath.Base(path), Suffix)
}

// mostRead is past the longest script, so that a longer one is refused and not cut short.
const mostRead = 4 << 20

// Open reads a script's file and runs it.
func Open(ctx context.Context, path string, limits input.Limits) (solver.Ruleset, error) {
	source, err := read(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, input.Errorf("cannot read %s: %w", path, err)
	}
	return Run(ctx, path, source, limits)
}

func read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	// An editor on Windows may add a byte-order mark, or save UTF-16.
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, mostRead), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}

// Run is [rulesets.Script], for the packages that are handed their other rulesets and may not look one up.
func Run(ctx context.Context, file, source string, limits input.Limits) (solver.Ruleset, error) {
	return rulesets.Script(ctx, file, source, limits)
}

// Within returns a ruleset whose enumeration keeps to some limits. Only a script's has limits of its own.
func Within(ctx context.Context, r solver.Ruleset, limits input.Limits) (solver.Ruleset, error) {
	info := r.Info()
	if info.Script == "" || limits.Work <= input.DefaultLimits().Work {
		return r, nil
	}
	return Run(ctx, info.Name+Suffix, info.Script, limits)
}
