package setuptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/cgtdb/cgtdb/internal/abort"
)

const top = "../../"

func read(name string) string { return string(abort.Must(os.ReadFile(top + name))) }

func write(path, text string) {
	abort.On(os.MkdirAll(filepath.Dir(path), 0o755))
	abort.On(os.WriteFile(path, []byte(text), 0o755))
}

// shell runs a line with no environment but the one given.
func shell(t *testing.T, line string, environment ...string) (string, error) {
	command := exec.CommandContext(t.Context(), "/bin/sh", "-c", line)
	command.Env = environment
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestEveryGoThatTheReadmeNamesWillDo(t *testing.T) {
	named := regexp.MustCompile(`Go (1\.\d+)`).FindStringSubmatch(read("README.md"))[1]
	for _, module := range []string{"go.mod", "tools/apidiff/go.mod"} {
		if !strings.Contains(read(module), "\ngo "+named+".0\n") {
			t.Errorf("%s does not take every Go %s", module, named)
		}
	}
}

func TestCronGrowsOnlyTheDatabaseThatItIsGiven(t *testing.T) {
	_, line, _ := strings.Cut(read("deploy/crontab"), "\n0 1 * * * ")
	home := t.TempDir()
	write(filepath.Join(home, "go/bin/cgtdb"), "#!/bin/sh\necho \"ran $1 on $CGTDB_DATABASE_URL\"\n")
	output, err := shell(t, line, "HOME="+home)
	if err == nil || strings.Contains(output, "ran nightly") || !strings.Contains(output, ".config/cgtdb/environment") {
		t.Errorf("with no settings, cron gets %q, %v", output, err)
	}
	write(filepath.Join(home, ".config/cgtdb/environment"), "CGTDB_DATABASE_URL='postgres://db/x?a=1&b=2'\n")
	output, err = shell(t, line, "HOME="+home)
	if err != nil || output != "ran nightly on postgres://db/x?a=1&b=2\n" {
		t.Errorf("cron gets %q, %v", output, err)
	}
}

func TestTheImporterWorksOnTheHostsFiles(t *testing.T) {
	var compose struct {
		Services map[string]struct{ Volumes []string }
	}
	abort.On(yaml.Unmarshal([]byte(read("docker-compose.yml")), &compose))
	directories := regexp.MustCompile(`WORKDIR (\S+)`).FindAllStringSubmatch(read("Dockerfile"), -1)
	working := directories[len(directories)-1][1]
	volumes := compose.Services["importer"].Volumes
	if !slices.Contains(volumes, "${CGTDB_FILES:-.}:"+working) {
		t.Errorf("the importer works in %s, and mounts %q", working, volumes)
	}
}

func TestHomebrewIsAskedForABrowserThatItServes(t *testing.T) {
	path := t.TempDir()
	write(filepath.Join(path, "id"), "#!/bin/sh\necho 501\n")
	write(filepath.Join(path, "env"), "#!/bin/sh\nexit 127\n") // finds no browser
	write(filepath.Join(path, "brew"), "#!/bin/sh\n[ \"$*\" = 'install google-chrome --cask' ]\n")
	output, err := shell(t, top+"scripts/install chromium", "PATH="+path, "HOME="+path)
	if err != nil || !strings.Contains(output, "brew install") {
		t.Errorf("got %q, %v", output, err)
	}
}
