package games_test

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/solver"
)

func TestTheManualsTableOfClasses(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/results.md")
	if err != nil {
		t.Fatal(err)
	}
	lines := regexp.MustCompile("(?m)^\\| `([LCR]{3})` \\|[^|]*\\|(.*)\\|$").FindAllStringSubmatch(string(page), -1)
	if len(lines) != 11 {
		t.Fatalf("the table has %d lines", len(lines))
	}
	for column, name := range []string{"clobber:3", "toppling:3", "col:3", "snort:3"} {
		s := newSolver(t, name)
		for _, line := range lines {
			entry := strings.TrimSpace(strings.Split(line[2], "|")[column])
			size, quoted, found := strings.Cut(entry, ": ")
			if !found {
				continue
			}
			text := strings.Trim(quoted, "`")
			p, got := parse(t, s, text), solve(t, s, text, solver.Request{})
			if got.Outcome != line[1] || strconv.Itoa(p.Size()) != size || len(p.Parts()) != 1 {
				t.Errorf("%s %s is %s with size %d, but the manual has %s and %s", name, text, got.Outcome, p.Size(), line[1], size)
			}
		}
	}
}
