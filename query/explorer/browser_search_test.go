package explorer_test

import (
	"context"
	"fmt"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// submitByEnter presses Enter, and waits for the page that it loads.
func (b tab) submitByEnter() {
	b.Helper()
	_, err := chromedp.RunResponse(b.ctx, chromedp.KeyEvent(kb.Enter))
	must(b, err)
}

// edit runs one of the browser's own editing commands, as its shortcut would.
func (b tab) edit(command string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, cdpinput.DispatchKeyEvent, cdpinput.DispatchKeyEventParams{
		Type: cdpinput.DispatchKeyEventTypeKeyDown, Commands: []string{command},
	})
	must(b, err)
}

// waitUntil waits for an expression to be true, through any change of page.
func (b tab) waitUntil(expression string) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 40*time.Second)
	defer cancel()
	for {
		isTrue, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](expression)) // it fails while a page is being replaced
		if isTrue {
			return
		}
		if ctx.Err() != nil {
			b.Fatalf("it never became true that %s", expression)
		}
	}
}

func (b tab) wantValue(selector, want string) {
	b.Helper()
	if got := evaluate[string](b, fmt.Sprintf("document.querySelector(%q).value", selector)); got != want {
		b.Errorf("%s holds %q, want %q", selector, got, want)
	}
}

// pasteBoard goes through the clipboard, since it is a paste that a field of one line flattens.
func pasteBoard(b tab) {
	const lines = "<>.\n><>\n<><"
	b.open(at("/sql"))
	b.do(chromedp.Focus(chromedp.CSS("#query textarea")))
	_, err := chromedp.Call(b.ctx, cdpinput.InsertText, cdpinput.InsertTextParams{Text: lines})
	must(b, err)
	b.edit("selectAll")
	b.edit("cut")
	b.do(chromedp.Focus(chromedp.CSS("#search textarea")))
	b.edit("paste")
	b.waitUntil(`document.querySelector("#search textarea").rows === 3`)
	b.wantValue("#search textarea", lines)
	b.submitByEnter()
	b.wantText("h1", inLRC)
	b.wantText("#outcome", "LRC")
}

func searchByKeyboard(b tab) {
	b.open("/claims")
	b.do(chromedp.KeyEvent(kb.Tab+kb.Tab+"toads"), chromedp.KeyEvent(kb.Tab))
	b.waitUntil(`document.activeElement.placeholder === "tt..ff"`)
	b.do(chromedp.KeyEvent("xo"), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)), chromedp.KeyEvent("ox"))
	b.wantValue("#search textarea", "xo\nox")
	b.submitByEnter()
	b.wantText("h1", "Which do you mean?")
	b.wantValue("#search select", "toads")
	b.tabOnTo(`a[href*="ruleset=clobber&"]`, 20)
	if ring := evaluate[string](b, `getComputedStyle(document.activeElement, "::after").outline`); ring != "rgb(0, 90, 143) solid 3px" {
		b.Errorf("the focus shows as %q", ring)
	}
	b.submitByEnter()
	b.wantText("h1", "xo/ox")
	b.wantValue("#search select", "clobber")
}

// backTo waits until the page with some text has been shown again, and its fields put right.
func (b tab) backTo(selector, text string) {
	b.Helper()
	evaluate[bool](b, "history.back(), true")
	b.waitUntil(fmt.Sprintf(`document.querySelector(%q)?.textContent.includes(%q) && !sessionStorage.getItem(sentFromHere())`, selector, text))
}

func goBack(b tab) {
	b.open(at("/compare", "g", "1_L", "h", "1_L"))
	b.do(chromedp.SendKeys(chromedp.CSS(`[name="h"]`), "1_C+"), chromedp.SetValue(chromedp.CSS(`#compare [name="convention"]`), "last-move"))
	b.submitByEnter()
	b.wantText("#verdict", "They are not equal")
	b.backTo("#verdict", "They are equal")
	b.wantValue(`[name="h"]`, "1_L")
	b.wantValue(`#compare [name="convention"]`, "")

	// chromedp cannot find the nodes of a page that Back has restored.
	evaluate[bool](b, `document.querySelector("#search select").focus(), true`)
	b.do(chromedp.KeyEvent("nim" + kb.Tab + "1,2"))
	b.wantValue("#search select", "nim")
	b.submitByEnter()
	b.backTo("#verdict", "They are equal")
	b.wantValue("#search select", "rhombination")
}

func selectSpelling(b tab) {
	b.open(at("/gallery", "size", "8", "outcome", "LRC"))
	b.do(chromedp.Click(chromedp.CSS(".games .copyable")))
	if selected := evaluate[string](b, "getSelection().toString().trim()"); selected != inLRC {
		b.Errorf("a click selects %q", selected)
	}
}

// checkContrast measures labels against what is behind them, as WCAG 2 does. Seven players have all the colours.
func checkContrast(b tab) {
	b.open(at("/position", "ruleset", "nim:7", "game", "1,1"))
	contrasts := evaluate[[]float64](b, `[...document.querySelectorAll(".player, .outcome b")].map(label => {
		const luminance = colour => {
			const canvas = new OffscreenCanvas(1, 1).getContext("2d"); // it reads a colour in any notation
			canvas.fillStyle = colour;
			canvas.fillRect(0, 0, 1, 1);
			const linear = [...canvas.getImageData(0, 0, 1, 1).data].map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
			return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
		};
		let behind = label;
		while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
		const ratio = luminance(getComputedStyle(label).color) / luminance(getComputedStyle(behind).backgroundColor);
		return Math.max(ratio, 1 / ratio);
	})`)
	if len(contrasts) < 14 {
		b.Fatalf("only %d labels were found", len(contrasts))
	}
	for _, contrast := range contrasts {
		if contrast < 4.5 {
			b.Fatalf("a label has the contrast %.2f", contrast)
		}
	}
}
