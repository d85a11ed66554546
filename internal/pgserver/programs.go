package pgserver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// OldestMajor is the oldest PostgreSQL that cgtdb works with.
const OldestMajor = 14

// binVariable names the one directory to take the programs from, in place of a search.
const binVariable = "CGTDB_POSTGRES_BIN"

// programs is one installation of the PostgreSQL server.
type programs struct {
	dir   string
	major int
}

func (p programs) path(name string) string { return filepath.Join(p.dir, name) }

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// Installed returns the directory of the programs that a new server would be made from.
func Installed(ctx context.Context) (string, error) {
	owner, err := serverAccount()
	if err != nil {
		return "", err
	}
	bin, err := findPrograms(ctx, owner, 0)
	return bin.dir, err
}

// findPrograms returns the first installation that owner can run and that has
// the given major version, or any supported one if major is 0.
func findPrograms(ctx context.Context, owner account, major int) (programs, error) {
	var rejected []string
	for _, dir := range candidateDirs(ctx) {
		found := programs{dir: dir}
		output, err := owner.command(ctx, found.path("postgres"), "--version").Output()
		found.major = majorIn(output)
		if err != nil || found.major == 0 {
			rejected = append(rejected, fmt.Sprintf("user %s cannot run the one in %s", owner.name(), dir))
			continue
		}
		if found.major == major || major == 0 && found.major >= OldestMajor {
			return found, nil
		}
		rejected = append(rejected, fmt.Sprintf("%s has version %d", dir, found.major))
	}
	if ctx.Err() != nil {
		return programs{}, ctx.Err()
	}
	seen := ""
	if len(rejected) > 0 {
		seen = " (" + strings.Join(rejected, "; ") + ")"
	}
	if major != 0 {
		return programs{}, fmt.Errorf("the private server's data needs PostgreSQL %d, which is not installed%s: run `%s`; the data is untouched",
			major, seen, installCommand(ctx, major))
	}
	return programs{}, fmt.Errorf("PostgreSQL %d or later is not installed%s: run `%s`, or name a server with --database",
		OldestMajor, seen, installCommand(ctx, 0))
}

// Client returns the path of a program such as pg_dump for a server of some major version: the oldest that is
// no older. The first on the PATH may refuse the server, and a newer one may write what the server cannot read.
func Client(ctx context.Context, name string, major int) (string, error) {
	var best programs
	for _, dir := range searchedPlaces(ctx) {
		found := programs{dir: dir}
		output, _ := exec.CommandContext(ctx, found.path(name), "--version").Output()
		found.major = majorIn(output)
		if found.major >= major && (best.dir == "" || found.major < best.major) {
			best = found
		}
	}
	if best.dir == "" {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("the server needs %s %d or later, which is not installed: run `%s`", name, major, installCommand(ctx, major)))
	}
	return best.path(name), nil
}

// majorIn reads what a program prints for --version. It is 0 for any other text.
func majorIn(output []byte) int {
	match := versionPattern.FindSubmatch(output)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}

// candidateDirs lists the directories that hold both initdb and postgres, in order of preference.
func candidateDirs(ctx context.Context) []string {
	var dirs []string
	for _, place := range searchedPlaces(ctx) {
		initdb, err := filepath.EvalSymlinks(filepath.Join(place, "initdb"))
		if err != nil {
			continue
		}
		dir := filepath.Dir(initdb)
		if _, err := os.Stat(filepath.Join(dir, "postgres")); err == nil && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func searchedPlaces(ctx context.Context) []string {
	places := []string{os.Getenv(binVariable)}
	if places[0] == "" {
		places = usualPlaces(ctx)
	}
	return slices.DeleteFunc(places, func(place string) bool { return !filepath.IsAbs(place) })
}

func usualPlaces(ctx context.Context) []string {
	places := filepath.SplitList(os.Getenv("PATH"))
	if output, err := exec.CommandContext(ctx, "pg_config", "--bindir").Output(); err == nil {
		places = append(places, strings.TrimSpace(string(output)))
	}
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin", // Debian
		"/usr/pgsql-*/bin",          // Red Hat
		"/opt/homebrew/opt/postgresql*/bin",
		"/usr/local/opt/postgresql*/bin",
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/Applications/Postgres.app/Contents/Versions/*/bin",
		"/usr/local/pgsql/bin",
	} {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches) // newest first
		places = append(places, matches...)
	}
	if prefix := os.Getenv("CONDA_PREFIX"); prefix != "" {
		places = append(places, filepath.Join(prefix, "bin"))
	}
	conda, _ := filepath.Glob(filepath.Join(condaPrefix()+"*", "bin")) // the hint for one major version adds it to the name
	return append(places, conda...)
}

// condaPrefix is where the Makefile and the install hint put conda-forge's PostgreSQL.
func condaPrefix() string {
	if os.Geteuid() == 0 {
		return "/opt/cgtdb-postgresql"
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "cgtdb-postgresql")
}

// installCommand installs PostgreSQL on this machine: the given major version, or any if it is 0.
func installCommand(ctx context.Context, major int) string {
	has := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	versioned := func(separator string) string {
		if major == 0 {
			return "postgresql"
		}
		return "postgresql" + separator + strconv.Itoa(major)
	}
	sudo := "sudo "
	if os.Geteuid() == 0 {
		sudo = ""
	}
	switch {
	case has("apt-get") && (major == 0 || isInApt(ctx, versioned("-"))):
		return sudo + "apt-get install " + versioned("-")
	case has("brew") || runtime.GOOS == "darwin":
		if major == 0 {
			return "brew install postgresql@17" // Homebrew has no unversioned formula
		}
		return "brew install " + versioned("@")
	case has("dnf") && major == 0:
		return sudo + "dnf install postgresql-server postgresql-contrib"
	}
	prefix := condaPrefix()
	if major != 0 {
		prefix += "-" + strconv.Itoa(major)
	}
	return fmt.Sprintf("micromamba create -p %s -c conda-forge %s", prefix, versioned("="))
}

// isInApt reports whether apt has a package. A release of Debian or Ubuntu has one major version of PostgreSQL.
func isInApt(ctx context.Context, name string) bool {
	output, _ := exec.CommandContext(ctx, "apt-cache", "show", name).Output()
	return bytes.Contains(output, []byte("\nFilename: "))
}
