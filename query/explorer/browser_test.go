package explorer_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// A tab is a page of headless Chromium, which chromedp finds on the PATH.
type tab struct {
	*testing.T
	ctx  context.Context
	root string
}

func startChromium(t *testing.T) context.Context {
	options := []chromedp.ExecAllocatorOption{chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.StartTimeout(time.Minute)}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it refuses to run as root otherwise
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900)); err != nil {
		t.Fatalf("cannot start Chromium, which 'make test' installs: %v", err)
	}
	return ctx
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must(b, chromedp.Do(b.ctx, steps...))
}

func (b tab) open(address string) { b.Helper(); b.do(chromedp.Navigate(b.root + address)) }

func evaluate[T any](b tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	must(b, err)
	return value
}

// click clicks a link that is followed in place, and waits until it has been.
func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)), chromedp.WaitReady(chromedp.CSS("body:not(.busy)")))
}

// follow clicks something that loads another page.
func (b tab) follow(selector string) {
	b.Helper()
	_, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(selector)))
	must(b, err)
}

func (b tab) count(selector string) int {
	b.Helper()
	return evaluate[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func (b tab) wantText(selector, want string) {
	b.Helper()
	if got := evaluate[string](b, fmt.Sprintf("document.querySelector(%q)?.textContent ?? '(nothing)'", selector)); strings.TrimSpace(got) != want {
		b.Errorf("%s reads %q, want %q", selector, got, want)
	}
}

func testBrowser(t *testing.T, s site, db *store.Store) {
	ctx := startChromium(t)
	step := func(name string, test func(tab)) { t.Run(name, func(t *testing.T) { test(tab{t, ctx, s.root}) }) }

	step("draw the hexagon and read RLC", func(b tab) {
		b.open("/")
		b.follow(`header a[href="/editor"]`)
		b.click("#cell-4-4")
		b.click("#cell-4-5")
		b.wantText("#outcome", "RCC")
		// Clicks that come faster than the answers must all count.
		evaluate[bool](b, `["5-4", "5-5", "6-4", "6-5", "0-0"].every(cell =>
			!document.getElementById("cell-" + cell).dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true})))`)
		b.do(chromedp.WaitReady(chromedp.CSS("body:not(.busy)")))
		b.wantText("#cells", "7")
		b.click("#cell-0-0")
		b.wantText("#outcome", "RLC")
		b.wantText("#position", hexagon)
		b.do(chromedp.Reload())
		b.wantText("#position", hexagon)
	})

	step("play a game to its end", func(b tab) {
		b.open(at("/editor", "game", inLRC))
		b.follow("#play")
		b.wantText("#forecast b", "you win")
		b.click("#hints")
		for b.count("a.offer") > 0 {
			b.click("#" + evaluate[string](b, `[...document.querySelectorAll("a.offer")].find(a => a.textContent.includes("Left wins")).id`))
		}
		b.wantText("#result", "You win")
		if turns := b.count(".turns li"); turns != 4 {
			b.Errorf("the game took %d turns, want 4", turns)
		}
		b.click("#undo")
		b.wantText(".workbench h2", "Your move")
	})

	step("set out stones and play them", func(b tab) {
		b.open("/editor")
		b.follow(`.tabs a[href$="clobber"]`)
		for _, cell := range []string{"0-0", "0-1", "0-1", "0-2"} {
			b.click("#cell-" + cell)
		}
		b.wantText("#position", "xox")
		b.wantText("#outcome", "N")
		b.follow("#play")
		b.click(".named a")
		b.wantText("#result", "You win")
	})

	step("open a counterexample", func(b tab) {
		b.open("/claims")
		b.follow(`a[href$="greene-conjecture-2"]`)
		b.wantText(".kicker .tag", "refuted")
		b.follow(".exhibit svg")
		smallest := strings.Fields(testdb.Lines(b, db, `SELECT g, outcome FROM counterexamples c JOIN positions p ON p.position = c.g
			WHERE claim = 'greene-conjecture-2' AND rank = 1 AND outcome IN ('LRC', 'CLR', 'RCL')`)[0])
		b.wantText("h1", smallest[0])
		b.wantText("#outcome", smallest[1])
	})

	step("run a query and download it", func(b tab) {
		b.open("/sql")
		b.do(chromedp.SendKeys(chromedp.CSS("#query textarea"), "select position from positions where size=8 and components=1 order by 1"))
		b.follow("#run")
		b.wantText("#count", "Shortened to the first 200 rows. The CSV has them all.")
		if pictures := b.count(".rows a svg"); pictures != 200 {
			b.Errorf("%d positions are drawn, want 200", pictures)
		}
		dir := b.TempDir()
		_, err := chromedp.Call(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true),
		})
		must(b, err)
		ended := func(e browser.EventDownloadProgress) bool { return e.State != browser.DownloadProgressStateInProgress }
		_, err = chromedp.Run(ctx, chromedp.WaitEvent(browser.DownloadProgress, ended, chromedp.Click(chromedp.CSS("#download"))))
		must(b, err)
		got, err := os.ReadFile(filepath.Join(dir, "query.csv"))
		must(b, err)
		want := testdb.Lines(b, db, `SELECT position FROM positions WHERE size = 8 AND components = 1 ORDER BY 1`)
		if string(got) != "position\n"+strings.Join(want, "\n")+"\n" {
			b.Errorf("the file is not the %d rows of the query:\n%.200s", len(want), got)
		}
	})

	step("paste a board on three lines", pasteBoard)
	step("search by keyboard alone", searchByKeyboard)
	step("go back to the fields of the page", goBack)
	step("copy a spelling from a card", selectSpelling)
	step("read every player's label", checkContrast)

	step("fit a phone", func(b tab) {
		b.do(chromedp.EmulateViewport(360, 740))
		for _, address := range []string{
			"/", "/gallery?size=8", at("/position", "game", inLRC), "/form?id=4322fd2bc0a137d1375b37b3b2e2b471", "/editor",
			at("/drawing", "game", hexagon, "view", "tree"), at("/play", "game", inLRC), at("/compare", "g", hexagon, "h", "0"),
			at("/position", "ruleset", "nim:4", "game", "1,1", "convention", "unique-loser"), at("/play", "ruleset", "nim", "game", "2,3,4"),
			at("/search", "q", "1,2"), "/claims", "/claim?name=greene-conjecture-1", at("/sql", "q", "SELECT * FROM positions LIMIT 3"),
		} {
			b.open(address)
			if width := evaluate[int](b, "document.documentElement.scrollWidth"); width > 360 || b.count(".problem") > 0 {
				b.Errorf("%s is %d pixels wide, with %d problems", address, width, b.count(".problem"))
			}
		}
	})
}
