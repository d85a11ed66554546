package progress

import "io"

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
