// Package progress reports long work: as a bar on a terminal, as plain lines elsewhere,
// and not at all if the work is short. It is not public API.
//
// No library draws the bar: scripts read the plain lines, and a hot loop must pay only an atomic add.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// A pace says when a bar is first drawn, and how often after that.
type pace struct{ first, every time.Duration }

var (
	terminalPace = pace{500 * time.Millisecond, 200 * time.Millisecond}
	plainPace    = pace{2 * time.Second, 10 * time.Second}
)

// A Bar follows one piece of work. It is safe for concurrent use, counting is cheap enough
// for a hot loop, and a nil Bar shows nothing.
type Bar struct {
	out         io.Writer
	unit        string
	width       func() int // of the terminal; nil elsewhere
	every       time.Duration
	done, total atomic.Int64
	skipped     atomic.Int64 // done before this bar began, so no part of its rate

	mu       sync.Mutex
	label    string
	began    time.Time
	timer    *time.Timer
	drawn    bool
	finished bool
}

// Start begins to report work, counted in a plural unit such as "positions".
// A total of 0 is unknown. The caller must call [Bar.Done].
func Start(out io.Writer, label, unit string, total int64) *Bar {
	file, ok := terminal(out)
	if !ok {
		return start(out, label, unit, total, plainPace, nil)
	}
	return start(out, label, unit, total, terminalPace, func() int {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
		return 80
	})
}

func terminal(out io.Writer) (file *os.File, ok bool) {
	file, ok = out.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// OverBar returns what a line must begin with to replace any bar on out, for a writer who has no
// hold of the bar. The bar is then drawn again below.
func OverBar(out io.Writer) string {
	if _, ok := terminal(out); ok {
		return eraseLine
	}
	return ""
}

func start(out io.Writer, label, unit string, total int64, p pace, width func() int) *Bar {
	b := &Bar{out: out, label: label, unit: unit, width: width, every: p.every, began: time.Now()}
	b.total.Store(total)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timer = time.AfterFunc(p.first, b.draw)
	return b
}

// Add counts n more units as done.
func (b *Bar) Add(n int64) {
	if b != nil {
		b.done.Add(n)
	}
}

// Skip counts n units that an earlier run did, which do not add to the rate.
func (b *Bar) Skip(n int64) {
	if b != nil {
		b.skipped.Add(n)
		b.done.Add(n)
	}
}

// SetTotal changes the total.
func (b *Bar) SetTotal(total int64) {
	if b != nil {
		b.total.Store(total)
	}
}

// SetLabel changes the words that say what is being done.
func (b *Bar) SetLabel(label string) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.label = label
}

// Above returns a writer of whole lines to out, which may be the terminal that the bar is on.
func (b *Bar) Above(out io.Writer) io.Writer {
	if b == nil || b.width == nil {
		return out
	}
	return above{b, out}
}

type above struct {
	bar *Bar
	out io.Writer
}

func (a above) Write(lines []byte) (int, error) {
	a.bar.mu.Lock()
	defer a.bar.mu.Unlock()
	a.bar.erase()
	return a.out.Write(lines)
}

// Done ends the report and takes the bar off the screen. It may be called more than once.
func (b *Bar) Done() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.finished = true
	b.timer.Stop()
	b.erase()
}

const eraseLine = "\r\x1b[K"

func (b *Bar) erase() {
	if b.drawn {
		_, _ = io.WriteString(b.out, eraseLine)
		b.drawn = false
	}
}

func (b *Bar) draw() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.finished {
		return
	}
	done, total := b.done.Load(), b.total.Load()
	figures := status(b.unit, done, b.skipped.Load(), total, time.Since(b.began))
	if b.width == nil {
		_, _ = fmt.Fprintf(b.out, "%s: %s\n", b.label, figures)
	} else {
		_, _ = io.WriteString(b.out, eraseLine+barLine(b.label, figures, done, total, b.width()-1))
		b.drawn = true
	}
	b.timer.Reset(b.every)
}

// barLine fits one line to the terminal, since a line that wraps cannot be redrawn.
func barLine(label, figures string, done, total int64, width int) string {
	line := label + ": " + figures
	room := min(width-len(line)-2, 30)
	if total > 0 && room >= 5 {
		full := int(float64(room) * min(1, max(0, float64(done)/float64(total))))
		line = fmt.Sprintf("%s [%s%s] %s", label, strings.Repeat("=", full), strings.Repeat(" ", room-full), figures)
	}
	if runes := []rune(line); len(runes) > width {
		return string(runes[len(runes)-width:])
	}
	return line
}
