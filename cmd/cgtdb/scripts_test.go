package main

import (
	"context"
	"html"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cgtdb/cgtdb/ingest"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/query/explorer"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/query/service/servicetest"
	"github.com/cgtdb/cgtdb/solver"
)

// A scriptLab is a database, and a folder for scripts. Its commands run in this process, and so one at a time.
type scriptLab struct {
	*testing.T
	db  *store.Store
	dir string
}

func newScriptLab(t *testing.T) scriptLab { return scriptLab{t, testdb.Open(t), t.TempDir()} }

// cgtdb requires an exit status, and returns all that the command printed.
func (l scriptLab) cgtdb(status int, args ...string) string {
	l.Helper()
	var output strings.Builder
	both := &lockedWriter{out: &output}
	got := run(l.Context(), append([]string{"--database", l.db.URL}, args...), strings.NewReader(""), both, both)
	if got != status {
		l.Fatalf("%q exits %d, want %d:\n%s", args, got, status, &output)
	}
	return output.String()
}

type lockedWriter struct {
	sync.Mutex
	out io.Writer
}

func (w *lockedWriter) Write(text []byte) (int, error) {
	w.Lock()
	defer w.Unlock()
	return w.out.Write(text)
}

func (l scriptLab) write(name, source string) (path string) {
	path = filepath.Join(l.dir, name+".star")
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		l.Fatal(err)
	}
	return path
}

func (l scriptLab) store(name, source string, flags ...string) string {
	l.Helper()
	return l.cgtdb(0, append([]string{"import", "--ruleset", l.write(name, source), "--max-size", "4"}, flags...)...)
}

func (l scriptLab) has(text string, wanted ...string) {
	l.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			l.Errorf("%q is missing from:\n%.3000s", want, text)
		}
	}
}

// takeAway has two players take up to so many counters, which leaves the value *(n mod most+1).
func takeAway(most string) string {
	return "players = 2\nboard = heaps(split=True)\nmoves = lambda heap, player: range(max(0, heap - " + most + "), heap)\n" +
		"features = lambda heap: {'even': heap % 2 == 0}\n"
}

func TestTheManualsScriptCommandsWork(t *testing.T) {
	l := newScriptLab(t)
	servicetest.Link(t, l.db, service.DefaultLimits())
	l.write("toppling3", fenced(t, "scripts.md", "python")[0])
	commands := fenced(t, "scripts.md", "sh")[0]
	printed := shell(t, l.db.URL, "cd "+l.dir+"\n"+commands)
	l.has(printed, "no fault in 1,092 positions", "outcome", "\nCR        CCL\n")
	shell(t, "", strings.Join(append(examples(showRulesetCommand()), examples(checkRulesetCommand())...), "\n"))
}

func TestEachConventionWithWinnersCanBeAScriptsDefault(t *testing.T) {
	l := newScriptLab(t)
	for _, players := range []string{"2", "3", "26"} {
		nim, _ := registry.Lookup("nim:" + players)
		for _, c := range solver.Conventions(nim) {
			name := string(c) + players
			source := "players = " + players + "\nconvention = '" + string(c) + "'\nboard = heaps(split=True)\n" +
				"moves = lambda heap, player: range(heap)[player % 2:]"
			if !c.Traits().ByStarter || !c.HasForms(nim.Info().Players) {
				l.has(l.cgtdb(2, "solve", "--ruleset", l.write(name, source), "1"), "cannot be the default")
				continue
			}
			l.store(name, source, "--components", "2")
			differing := testdb.Lines(t, l.db, `SELECT position FROM positions p LEFT JOIN outcomes o USING (ruleset, position, convention)
				WHERE ruleset = '`+name+`' AND (convention <> '`+string(c)+`' OR o.outcome IS DISTINCT FROM p.outcome)`)
			repeated := testdb.Lines(t, l.db, `SELECT position FROM outcomes WHERE ruleset = '`+name+`' GROUP BY position, convention HAVING count(*) > 1`)
			if len(differing)+len(repeated) > 0 {
				t.Errorf("%s: outcomes differs at %q, and repeats %q", name, differing, repeated)
			}
		}
	}
	l.cgtdb(0, "analyze", "--ruleset", "revenge3", "--max-size", "4")
	l.cgtdb(0, "verify", "--all")
	l.cgtdb(0, "export", "--out", filepath.Join(l.dir, "dataset"))
	newScriptLab(t).cgtdb(0, "import", "--trust", filepath.Join(l.dir, "dataset"))
}

// A worker, the solver service and a claim all outlive the script that they first met under a name.
func TestANameCanPassToAnotherScript(t *testing.T) {
	l := newScriptLab(t)
	servicetest.Link(t, l.db, service.DefaultLimits())
	ctx, stop := context.WithCancel(t.Context())
	var working sync.WaitGroup
	working.Go(func() { _ = ingest.Work(ctx, l.db, ingest.WorkOptions{}) })
	defer working.Wait()
	defer stop()

	for i, c := range []struct{ most, four, claim string }{{"2", "*", "holds"}, {"3", "0", "refuted"}} {
		l.store("take", takeAway(c.most), "--queue")
		for len(testdb.Lines(t, l.db, `SELECT 1 FROM runs WHERE status IN ('queued', 'running')`)) > 0 {
			time.Sleep(20 * time.Millisecond)
		}
		got := testdb.Lines(t, l.db, `SELECT value, (solve('4', 'take')).value, (SELECT value FROM solve(ARRAY['4'], 'take')),
			features('4', 'take') ->> 'even' FROM positions WHERE position = '4'`)
		if want := strings.Repeat(c.four+" ", 3) + "true"; len(got) != 1 || got[0] != want {
			t.Errorf("taking up to %s, a heap of 4 gives %q, want %s", c.most, got, want)
		}
		if i == 0 {
			l.cgtdb(0, "claims", "add", "four", "--sql", `SELECT position AS g FROM positions
				WHERE ruleset = 'take' AND size = 4 AND components = 1 AND outcome = 'P' AND (features(position, 'take') -> 'even')::boolean`)
		}
		l.has(l.cgtdb(0, "claims", "check", "four"), c.claim)
		l.has(l.cgtdb(0, "sql", `SELECT features(position, 'take') -> 'odd' FROM positions WHERE ruleset = 'take'`), "features() has no key 'odd'")
		l.cgtdb(0, "claims", "add", "solved"+c.most, "--ruleset", "take", "--sql", `SELECT '1' AS g, 'N' AS expected`)
		l.cgtdb(0, "remove", "--ruleset", "take", "--yes")
		if checked := testdb.Lines(t, l.db, `SELECT claim FROM claims WHERE ruleset = 'take' AND status <> 'unchecked'`); len(checked) > 0 {
			t.Errorf("the claims %q outlive their script", checked)
		}
		l.has(l.cgtdb(2, "sql", `SELECT outcome('4', 'take')`), `unknown ruleset "take"`)
	}
	l.has(l.cgtdb(2, "sql", `SELECT outcome('4', 'take@0')`), "does not find this script")
	l.has(l.cgtdb(2, "sql", `SELECT outcome('4', '`+filepath.Join(l.dir, "take.star")+`')`), "unknown ruleset")
}

// The later release has built in a ruleset named chop.
func TestAScriptKeepsANameThatALaterReleaseBuildsIn(t *testing.T) {
	l, dataset := newScriptLab(t), filepath.Join(t.TempDir(), "dataset")
	l.store("chop", takeAway("2"))
	l.cgtdb(0, "export", "--out", dataset)

	released := registry
	t.Cleanup(func() { registry = released })
	registry = &chop{Registry: released, convention: solver.Normal}
	const note = "in this database chop is a script"
	l.has(l.cgtdb(0, "import", "--ruleset", "chop", "--max-size", "5"), note, "added 1 position")
	l.has(l.cgtdb(0, "import", "--ruleset", filepath.Join(l.dir, "chop.star"), "--max-size", "6"), note, "added 1 position")
	l.has(l.cgtdb(0, "verify", "--all"), note)
	l.has(l.cgtdb(0, "solve", "--ruleset", "chop", "xo"), "1/2")

	fresh := newScriptLab(t)
	fresh.has(fresh.cgtdb(2, "import", "--ruleset", filepath.Join(l.dir, "chop.star"), "--max-size", "2"), "name of a built-in")
	fresh.has(fresh.cgtdb(0, "import", dataset, "--trust"), note, "4 new positions")

	builtin := newScriptLab(t)
	games := filepath.Join(l.dir, "games.txt")
	if err := os.WriteFile(games, []byte("xo\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	builtin.cgtdb(0, "import", "--ruleset", "chop", games)
	builtin.has(builtin.cgtdb(2, "import", dataset, "--trust"), "rows of the built-in chop")
	builtin.cgtdb(0, "export", "--out", dataset, "--force")
	l.has(l.cgtdb(2, "import", dataset), "in this database that name is a script's")
}

func TestVerifyFindsAShortcutThatTheImportMissed(t *testing.T) {
	l := newScriptLab(t)
	// A heap of 150, which is beyond the short check, is split though it is no sum.
	path := l.write("late", takeAway("2")+"parts = lambda heap: [149, 1] if heap == 150 else [heap]")
	l.has(l.cgtdb(0, "import", "--ruleset", path, "--max-size", "152"), "the shortcuts of late are checked only up to size 100")
	l.has(l.cgtdb(1, "verify", "--all"), "151", "found")
}

func TestTheExplorerShowsScripts(t *testing.T) {
	l := newScriptLab(t)
	pages, err := explorer.New(t.Context(), l.db, explorer.Config{NoConsole: true, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer pages.Close()
	get := func(status int, address string) string {
		t.Helper()
		response := httptest.NewRecorder()
		pages.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://localhost"+address, nil))
		if response.Code != status {
			t.Errorf("%s: status %d, want %d:\n%.3000s", address, response.Code, status, response.Body)
		}
		return response.Body.String()
	}
	get(http.StatusBadRequest, "/position?ruleset=toads2&game=t.f")

	// The scripts are stored while it runs.
	games := map[string]string{"toppling3": "LC", "toads2": "t.f+tf.", "queens": "x./.o", "snort3": "0-1,1-2;0=L", "kayles4": "2,3", "either": "2x3"}
	for _, source := range fenced(t, "scripts.md", "python") {
		name := regexp.MustCompile(`\w+`).FindString(source)
		l.cgtdb(0, "import", "--ruleset", l.write(name, source), "--max-size", "3")
		about := "?ruleset=" + name + "&size=2&game=" + url.QueryEscape(games[name])
		for _, path := range []string{"/", "/gallery", "/position", "/position.json", "/drawing"} {
			l.has(get(http.StatusOK, path+about), name)
		}
		get(http.StatusOK, "/compare?ruleset="+name+"&h=0&g="+url.QueryEscape(games[name]))
	}
	l.has(get(http.StatusOK, "/play.json?ruleset=toads2&game=t.f"), `"a1-b1"`)
	l.has(get(http.StatusOK, "/play.json?ruleset=queens&game=x./.o"), `"a1-b1-a2"`)
	l.has(get(http.StatusOK, "/play.json?ruleset=either&game=2x2"), `"a1-b1"`, `"a1-a2"`)
	l.has(get(http.StatusOK, "/editor?ruleset=queens&game=x./.o"), `id="cell-0-0"`)
	l.has(get(http.StatusOK, "/editor?ruleset=toads2&game=t.f%2Btf."), `id="cell2-0-0"`) // side by side they would be one strip
	get(http.StatusBadRequest, "/position?game=LC&ruleset="+url.QueryEscape(filepath.Join(l.dir, "toppling3.star")))

	click := func(address, label string) string {
		t.Helper()
		link := regexp.MustCompile(`href="([^"]*)" aria-label="` + label + `"`).FindStringSubmatch(get(http.StatusOK, address))
		if link == nil {
			t.Fatalf("%s has no link %q", address, label)
		}
		return html.UnescapeString(link[1])
	}
	edited := func(address string) string {
		return get(http.StatusOK, strings.Replace(address, "/editor", "/editor.json", 1))
	}
	address := "/editor?ruleset=snort3&game=0"
	for _, label := range []string{"vertices: add a vertex", "vertices: add a vertex", "vertex 1: join to 0", "vertex 0: colour L", "vertex 0: colour C"} {
		address = click(address, label)
	}
	l.has(edited(address), `"0-1;0=C"`, `"0-1;1=C"`)
	l.has(edited(click(click("/editor?ruleset=kayles4&game=3,1", "heap 1: take a counter"), "heaps: add a heap")), `"2,1,1"`, `"1,1,2"`)
	l.has(edited(click("/editor?ruleset=nim&game=1", "heap 1: take a counter")), `"RLC"`)
}
