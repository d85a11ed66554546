package explorer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cgtdb/cgtdb/internal/store"
)

// until waits for a condition, and then for any click that is being followed in place.
func (b tab) until(condition string) {
	b.Helper()
	b.waitUntil(condition + ` && !document.body.classList.contains("busy")`)
}

// strike presses keys, and waits for what each does in place.
func (b tab) strike(keys ...string) {
	b.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(key))
		b.until("true")
	}
}

// tabOnTo presses Tab until something has the focus, and fails if that takes more than so many.
func (b tab) tabOnTo(selector string, most int) {
	b.Helper()
	for range most {
		b.do(chromedp.KeyEvent(kb.Tab))
		if evaluate[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
	}
	b.Fatalf("%d Tabs do not reach %s", most, selector)
}

func (b tab) wantResult(expression, want string) {
	b.Helper()
	if got := evaluate[string](b, expression); got != want {
		b.Errorf("%s is %q, want %q", expression, got, want)
	}
}

// A screenBox is where something is in the window.
type screenBox struct{ X, Y, Width, Height float64 }

func (b tab) boxOf(selector string) screenBox {
	b.Helper()
	return evaluate[screenBox](b, fmt.Sprintf(`(({x, y, width, height}) => ({X: x, Y: y, Width: width, Height: height}))(
		document.querySelector(%q).getBoundingClientRect())`, selector))
}

// chooseIn picks from a menu by an entry's first letter.
func (b tab) chooseIn(selector, letter string) {
	b.Helper()
	evaluate[bool](b, fmt.Sprintf("document.querySelector(%q).focus(), true", selector))
	b.do(chromedp.KeyEvent(letter))
}

// tap touches a link that is followed in place, which must be so many pixels wide and high.
func (b tab) tap(selector string, least float64) {
	b.Helper()
	evaluate[bool](b, fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "nearest"}), true`, selector))
	box, before := b.boxOf(selector), evaluate[string](b, "location.href")
	if min(box.Width, box.Height) < least {
		b.Errorf("%s is %.0f by %.0f pixels", selector, box.Width, box.Height)
	}
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: box.X + box.Width/2, Y: box.Y + box.Height/2}}},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}},
	} {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, touch)
		must(b, err)
	}
	b.until(fmt.Sprintf("location.href !== %q", before))
}

// backInPlace goes back over a link that was followed in place.
func (b tab) backInPlace() {
	b.Helper()
	evaluate[bool](b, `window.wentBack = false, addEventListener("popstate", () => wentBack = true), history.back(), true`)
	b.until("wentBack")
}

func testPlayInBrowser(t *testing.T, s site, _ *store.Store) {
	ctx := startChromium(t)
	step := func(name string, test func(tab)) { t.Run(name, func(t *testing.T) { test(tab{t, ctx, s.root}) }) }
	step("by keyboard alone", testKeyboardPlay)
	step("Back", testBackInPlay)
	step("by touch", testTouchPlay)
	step("without JavaScript", testPlayWithoutScripts)
}

func testKeyboardPlay(b tab) {
	const space = " "
	b.open(at("/editor", "board", "<"))
	b.tabOnTo("#rulesets a", 12)
	b.tabOnTo("#cell-0-0", 1)
	b.strike(kb.ArrowRight, space, kb.ArrowDown, kb.Enter, kb.ArrowDown, space, kb.ArrowLeft, space, kb.ArrowUp, space)
	b.wantText("#position", hexagon)
	b.wantResult("document.activeElement.id", "cell-1-0")
	b.wantResult("getComputedStyle(document.activeElement.querySelector('path')).strokeWidth", "4px")
	if said := evaluate[string](b, "document.querySelector('#announcer[role=status]').textContent"); !strings.Contains(said, "RLC") {
		b.Errorf("a screen reader hears %q", said)
	}

	b.tabOnTo("#you", 3)
	b.strike(kb.ArrowDown)
	b.tabOnTo("#starter", 1)
	b.strike(kb.ArrowDown)
	b.tabOnTo("#play", 2)
	b.submitByEnter()
	b.wantText("h1", "You are Center")

	b.tabOnTo("#board a", 15)
	first := evaluate[string](b, "document.activeElement.textContent")
	b.strike(kb.ArrowRight)
	if second := evaluate[string](b, "document.activeElement.textContent"); second == first || !strings.HasPrefix(second, "play ") {
		b.Errorf("two moves are named %q and %q", first, second)
	}
	b.strike(kb.Enter)
	b.wantText("#result", "Left wins")
	b.wantResult("document.activeElement.id", "result")
	b.wantResult(`announcer.textContent.replace(/ played \S+/g, "")`, "Right Left Left wins Center cannot move, and the last to move wins.")

	// In a list of moves too, the focus stays among them from turn to turn.
	b.open(at("/play", "ruleset", "nim:2", "game", "1,1,1"))
	b.tabOnTo("#moves a", 17)
	b.strike(kb.End, space, space)
	b.wantText("#result", "You win")
}

func testBackInPlay(b tab) {
	b.open(at("/editor", "ruleset", "domineering", "board", "../..", "starter", "R"))
	b.chooseIn("#you", "R")
	b.until(`location.search.includes("you=R")`)
	before := b.boxOf("#cell-7-7")
	b.click("#cell-7-7")
	b.wantValue("#you", "R")
	if after := b.boxOf("#cell-7-7"); after.X != before.X || after.Width != before.Width {
		b.Errorf("the cell went from %v to %v", before, after)
	}
	b.backInPlace()
	b.wantText("#cells", "4")

	b.follow("#play")
	b.click("a.offer")
	b.wantText("#result", "You win")
	b.chooseIn("#convention", "m")
	b.backInPlace()
	b.wantText(".workbench h2", "Your move")
	b.wantValue("#convention", "normal")

	// The browser itself brings this page back.
	b.chooseIn("#you", "L")
	b.follow("#play")
	b.wantText("h1", "You are Left")
	evaluate[bool](b, "history.back(), true")
	b.until(`location.search.includes("you=R") && document.readyState === "complete" && you.value === "R"`)
	b.wantText("h1", "You are Right")
}

func testTouchPlay(b tab) {
	const finger, button = 43, 32
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.open(at("/editor", "ruleset", "domineering", "board", "."))
	b.tap("#grow-above", finger)
	for _, cell := range []string{"1-0", "1-1", "2-1"} {
		b.tap("#cell-"+cell, finger)
	}
	b.wantText("#position", "../..")
	b.follow("#play")
	b.tap("#hints", finger)
	b.tap("a.offer", button)
	b.wantText("#result", "You win")

	b.open(at("/play", "ruleset", "snort", "game", "0-1,0-2,0-3"))
	for b.count("a.offer") > 0 {
		b.tap("a.offer", finger)
	}
	b.wantText("#result", "You win")

	// A long board scrolls sooner than have small buttons.
	b.open(at("/play", "ruleset", "domineering", "game", "1x16", "you", "R"))
	b.wantResult("String(document.documentElement.scrollWidth)", "390")
	b.tap("#move-0-7", button-1)
	b.wantText("#result", "You win")
}

func testPlayWithoutScripts(b tab) {
	b.do(chromedp.EmulateViewport(1280, 900))
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(b, err)
	b.open(at("/editor", "ruleset", "domineering", "board", "."))
	b.chooseIn("#you", "R")
	b.chooseIn("#starter", "R")
	b.follow("noscript button")
	b.follow("#cell-0-1")
	b.follow("#play")
	b.follow("a.offer")
	b.wantText("#result", "You win")
}
