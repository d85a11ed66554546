package progress

import (
	"fmt"
	"strconv"
	"time"
)

// status words how far some work is, its rate, and the time left (or taken, if the total is unknown).
func status(unit string, done, skipped, total int64, elapsed time.Duration) string {
	text := Count(done) + " " + unit
	if total > 0 {
		text = fmt.Sprintf("%d%% of %s %s", int(100*min(1, float64(done)/float64(total))), Count(total), unit)
	}
	rate := float64(done-skipped) / elapsed.Seconds()
	switch {
	case rate >= 10:
		text += ", " + Count(int64(rate)) + "/s"
	case rate > 0:
		text += fmt.Sprintf(", %.2g/s", rate)
	}
	if rate > 0 && done < total {
		const longest = 1e9 // seconds; keeps a hopeless estimate from overflowing
		return text + ", " + Duration(time.Duration(min(float64(total-done)/rate, longest)*float64(time.Second))) + " left"
	}
	return text + ", " + Duration(elapsed) + " so far"
}

// Count writes n with commas between thousands.
func Count(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Counted writes a count with its noun, which takes an s in the plural.
func Counted(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Duration writes d no more finely than a person would read it.
func Duration(d time.Duration) string {
	if d < 10*time.Second {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}
