package docs_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
	namedPage   = regexp.MustCompile(`\bdocs/[\w/-]+\.md`)
)

func read(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func anchors(text string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhereAndTheReadmeListsEveryPage(t *testing.T) {
	const readme = "../README.md"
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, readme) {
		if page != readme && !strings.Contains(read(t, readme), "(docs/"+page+")") {
			t.Errorf("the README does not list %s", page)
		}
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil || match[2] != "" && !slices.Contains(anchors(read(t, target)), match[2]) {
				t.Errorf("%s has the broken link %s", page, match[0])
			}
		}
	}
}

// Help texts, messages, comments and released migrations send their readers to pages.
func TestPagesThatTheCodeNamesExist(t *testing.T) {
	endings := []string{".go", ".sql", ".star", ".html", ".js", ".txtar", ".toml", ".yml"}
	named := 0
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() || !slices.Contains(endings, filepath.Ext(path)) {
			return nil
		}
		for _, page := range namedPage.FindAllString(read(t, path), -1) {
			named++
			if _, err := os.Stat("../" + page); err != nil {
				t.Errorf("%s names %s, which does not exist", path, page)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if named == 0 {
		t.Error("found no file that names a page")
	}
}
