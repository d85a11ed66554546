package files

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"regexp"

	"github.com/cgtdb/cgtdb/solver/input"
)

// arrayOfObjects looks for a quoted key, since a game in brackets and braces has no quotes.
var arrayOfObjects = regexp.MustCompile(`^(\x{feff}?)\s*\[\s*\{\s*"`)

// A jsonArray reads one array of objects. That may well be on a single line, so it is not read by lines.
type jsonArray struct {
	jsonObjects
	source  *meteredReader
	decoder *json.Decoder
}

// A meteredReader counts line breaks, and keeps the decoder from holding an object of any length.
type meteredReader struct {
	io.LimitedReader
	breaks int
}

var newline = []byte("\n")

func (m *meteredReader) Read(p []byte) (int, error) {
	const most = 512 // what the decoder has left over is looked at for each row
	n, err := m.LimitedReader.Read(p[:min(len(p), most)])
	m.breaks += bytes.Count(p[:n], newline)
	return n, err
}

// openJSONArray returns nil if the text does not begin as such an array.
func openJSONArray(text *bufio.Reader, options Options) (format, error) {
	head, err := peek(text, headLength)
	start := arrayOfObjects.FindSubmatch(head)
	if err != nil || start == nil {
		return nil, err
	}
	_, _ = text.Discard(len(start[1])) // the byte-order mark, which is buffered
	source := &meteredReader{LimitedReader: io.LimitedReader{R: text, N: headLength}}
	a := &jsonArray{jsonObjects: jsonObjects{options: options}, source: source, decoder: json.NewDecoder(source)}
	_, err = a.decoder.Token() // the opening bracket
	return a, err
}

func (a *jsonArray) next() (Row, error) {
	a.source.N = min(int64(a.options.MaxLength), math.MaxInt64-lineSlack) + lineSlack
	if !a.decoder.More() {
		return Row{}, a.end()
	}
	var object json.RawMessage
	if err := a.decoder.Decode(&object); err != nil {
		return Row{}, a.explain(err)
	}
	return a.row(a.line()-bytes.Count(object, newline), lineText(object)), nil
}

// line is the one that the decoder has come to.
func (a *jsonArray) line() int {
	unread, _ := io.ReadAll(a.decoder.Buffered()) // it is in memory
	return 1 + a.source.breaks - bytes.Count(unread, newline)
}

// end returns io.EOF if the array is closed and nothing follows it.
func (a *jsonArray) end() error {
	if _, err := a.decoder.Token(); err != nil {
		return a.explain(err)
	}
	line := a.line()
	rest, err := io.ReadAll(io.MultiReader(a.decoder.Buffered(), a.source))
	if err != nil {
		return err
	}
	if trim(string(rest)) != "" || a.source.N == 0 {
		return input.Errorf("line %d: the JSON array ends, but the file goes on", line)
	}
	return io.EOF
}

// explain ends the file, since nothing tells where the next object of a broken array begins.
func (a *jsonArray) explain(err error) error {
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case a.source.N == 0:
		return input.Errorf("after line %d: an object is past the length limit of %d bytes; raise it with --max-length", a.line(), a.options.MaxLength)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return input.Errorf("the JSON array is cut short after line %d", a.line())
	case malformed:
		return input.Errorf("the JSON array is broken at or after line %d: %w", a.line(), err)
	}
	return err
}
