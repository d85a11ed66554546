package files

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/cgtdb/cgtdb/solver/input"
)

// lineSlack is the room on a line for the cells beside a position of the greatest length.
const lineSlack = 64 << 10

// excerptLength is how much of an over-long line is kept to show.
const excerptLength = 60

// A line is a line of text that is not blank.
type line struct {
	number  int
	text    string
	blanks  int // how many blank lines come just before it
	tooLong bool
}

// A lineReader splits a text at LF, CRLF and CR. Lines can be put back.
type lineReader struct {
	source    *bufio.Reader
	maxLength int
	number    int
	afterCR   bool
	buffer    []byte
	ahead     []line // put back, the next one last
}

// sample returns the first lines without consuming them. Comments above them are dropped.
func (r *lineReader) sample() ([]line, error) {
	var lines []line
	for len(lines) < sampleLines {
		l, err := r.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(lines) > 0 || !isComment(l.text) {
			lines = append(lines, l)
		}
	}
	r.putBack(lines...)
	return lines, nil
}

func (r *lineReader) putBack(lines ...line) {
	for _, l := range slices.Backward(lines) {
		r.ahead = append(r.ahead, l)
	}
}

func (r *lineReader) next() (line, error) {
	if n := len(r.ahead); n > 0 {
		l := r.ahead[n-1]
		r.ahead = r.ahead[:n-1]
		return l, nil
	}
	for blanks := 0; ; blanks++ {
		if err := r.fill(); err != nil {
			return line{}, err
		}
		r.number++
		if r.overflows(len(r.buffer)) {
			// Dots alone would be cells, and the excerpt in a rejects file could pass for a board.
			text := strings.ToValidUTF8(string(r.buffer[:excerptLength]), "") + " (cut short)"
			return line{number: r.number, text: text, blanks: blanks, tooLong: true}, nil
		}
		if text := lineText(r.buffer); trim(text) != "" {
			return line{number: r.number, text: text, blanks: blanks}, nil
		}
	}
}

func (r *lineReader) overflows(length int) bool { return length-lineSlack > r.maxLength }

// fill reads one line into the buffer. It stops keeping bytes once there are too many.
func (r *lineReader) fill() error {
	r.buffer = r.buffer[:0]
	for {
		if _, err := r.source.Peek(1); errors.Is(err, io.EOF) && len(r.buffer) > 0 {
			return nil
		} else if err != nil {
			return err
		}
		chunk, _ := r.source.Peek(r.source.Buffered())
		start := 0
		if r.afterCR && chunk[0] == '\n' {
			start = 1
		}
		end := start
		for end < len(chunk) && chunk[end] != '\n' && chunk[end] != '\r' {
			end++
		}
		if !r.overflows(len(r.buffer)) {
			r.buffer = append(r.buffer, chunk[start:end]...)
		}
		ended := end < len(chunk)
		r.afterCR = ended && chunk[end] == '\r'
		_, _ = r.source.Discard(min(end+1, len(chunk))) // it is all buffered
		if ended {
			return nil
		}
	}
}

// lineText decodes each line by itself, since the first byte that is not UTF-8 may come
// millions of lines in. Files joined with cat have a byte-order mark on an inner line.
func lineText(raw []byte) string {
	if !utf8.Valid(raw) {
		raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw) // every byte decodes
	}
	return strings.TrimPrefix(string(raw), "\ufeff")
}

func (r *lineReader) tooLong(l line) Row { return badRow(l.number, l.text, r.lengthError()) }

func (r *lineReader) lengthError() error {
	return input.Errorf("the line is past the length limit of %d bytes; raise it with --max-length", r.maxLength)
}

// isPadding holds for spaces of every kind, the NULs of fixed-width exports, and the end-of-file mark of DOS.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == '\x1a' || r == '\u200b' || r == '\ufeff'
}

func trim(text string) string { return strings.TrimFunc(text, isPadding) }

// isComment also holds for the fence round text that was copied out of Markdown.
func isComment(text string) bool {
	text = trim(text)
	return strings.HasPrefix(text, "--") || strings.HasPrefix(text, "```")
}
