package progress

import (
	"strings"
	"testing"
	"time"
)

func TestStatus(t *testing.T) {
	for want, got := range map[string]string{
		"25% of 4,000 rows, 100/s, 30s left":     status("rows", 1000, 0, 4000, 10*time.Second),
		"50% of 4,000 rows, 100/s, 20s left":     status("rows", 2000, 1000, 4000, 10*time.Second),
		"1,234,567 rows, 617,283/s, 2.0s so far": status("rows", 1234567, 0, 0, 2*time.Second),
		"100% of 10 rows, 0.2/s, 1m0s so far":    status("rows", 12, 0, 10, time.Minute),
		"0% of 10 rows, 3.0s so far":             status("rows", 0, 0, 10, 3*time.Second),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The tests draw by hand, so that nothing depends on a timer.
var never = pace{time.Hour, time.Hour}

func TestPlainLinesHaveNoControlCodes(t *testing.T) {
	var out strings.Builder
	bar := start(&out, "loading", "rows", 8, never, nil)
	bar.Add(2)
	bar.draw()
	bar.Done()
	bar.draw()
	if text := out.String(); !strings.HasPrefix(text, "loading: 25% of 8 rows") || strings.Count(text, "\n") != 1 || strings.ContainsAny(text, "\r\x1b") {
		t.Errorf("wrote %q", text)
	}
}

func TestBarFitsTheTerminalAndIsErased(t *testing.T) {
	for width := 1; width < 120; width++ {
		var out strings.Builder
		bar := start(&out, "loading", "rows", 8, never, func() int { return width })
		bar.Add(4)
		bar.draw()
		_, _ = bar.Above(&out).Write([]byte("a note\n"))
		bar.draw()
		bar.Done()
		parts := strings.Split(out.String(), eraseLine)
		if len(parts) != 5 || len(parts[1]) >= width || parts[2] != "a note\n" || parts[4] != "" {
			t.Fatalf("at width %d it wrote %q", width, parts)
		}
		if width > 100 && !strings.Contains(parts[1], "["+strings.Repeat("=", 15)+strings.Repeat(" ", 15)+"]") {
			t.Fatalf("at width %d the bar is %q", width, parts[1])
		}
	}
}
