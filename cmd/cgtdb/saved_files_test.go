package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cgtdb/cgtdb/internal/testdb"
)

// savedAsUTF16 writes a file as PowerShell does, and returns its path.
func savedAsUTF16(t *testing.T, text string) string {
	t.Helper()
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(path, []byte(wide), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFilesOfOtherSystemsAreRead(t *testing.T) {
	t.Parallel()
	url := testdb.MigratedURL(t)
	const claim = "-- statement: None is LRC.\r-- source: Zoë\rSELECT position FROM positions WHERE ruleset = 'rhombination' AND outcome = 'LRC'\r"
	for lines, want := range map[string]string{
		"cgtdb sql --format csv --file " + savedAsUTF16(t, "SELECT 'Zoë' AS a\r\n"):                                 "a\nZoë\n",
		"cgtdb claims add mine -f " + savedAsUTF16(t, claim) + " && cgtdb claims show mine":                         "None is LRC.\nsource      Zoë\n",
		"! cgtdb nightly --plan " + savedAsUTF16(t, "[[ruleset]]\r\nname = 'échecs'\r\nmax_size = 1\r\n") + " 2>&1": `unknown ruleset "échecs"`,
		`printf '1\r2\r' | cgtdb solve --ruleset nim:2 --format csv - | cut -d, -f3`:                                "position\n1\n2\n",
	} {
		if got := shell(t, url, lines); !strings.Contains(got, want) {
			t.Errorf("%s prints\n%s", lines, got)
		}
	}
}
