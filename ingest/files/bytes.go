package files

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/cgtdb/cgtdb/solver/input"
)

const bufferSize = 64 << 10

// Lists of positions pack some 5 to 30 times, and one line repeated up to 1,000 times. A file
// may pack as well as it likes until it has given bombFloor bytes.
const (
	bombFloor = 64 << 20
	bombRatio = 200
)

var (
	gzipMagic = []byte{0x1f, 0x8b}
	zipMagic  = []byte("PK\x03\x04")
)

// unreadable names formats that people try, by their first bytes.
var unreadable = []struct{ magic, advice string }{
	{"\x1f\x8b", "it is gzipped twice; unpack it once"},
	{"\xd0\xcf\x11\xe0", "it is an .xls workbook, or one with a password; save it as .xlsx or CSV"},
	{"PAR1\x15", "it is a Parquet file; save its position column as CSV"},
	{"\xfd7zXZ", "it is packed with xz; unpack it first"},
	{"\x28\xb5\x2f\xfd", "it is packed with zstd; unpack it first"},
	{"BZh9", "it is packed with bzip2; unpack it first"},
	{"%PDF-", "it is a PDF document; copy its table into a text file"},
	{`{\rtf`, "it is a rich-text document; save it as plain text"},
}

func isBomb(packed, unpacked int64) bool {
	return unpacked > bombFloor && unpacked/bombRatio > packed
}

func peek(source *bufio.Reader, n int) ([]byte, error) {
	head, err := source.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// unpack removes one layer of gzip, if there is one.
func unpack(source io.Reader) (*bufio.Reader, error) {
	packed := &countingReader{source: source}
	content := bufio.NewReaderSize(packed, bufferSize)
	if head, err := peek(content, len(gzipMagic)); err != nil || !bytes.Equal(head, gzipMagic) {
		return content, err
	}
	stream, err := gzip.NewReader(content)
	if err != nil {
		return nil, explainGzip(err)
	}
	return bufio.NewReaderSize(&gunzipper{stream: stream, packed: packed}, bufferSize), nil
}

type stoppableReader struct {
	ctx    context.Context
	source io.Reader
}

func (s stoppableReader) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.source.Read(p)
}

type countingReader struct {
	source io.Reader
	bytes  int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	c.bytes += int64(n)
	return n, err
}

type gunzipper struct {
	stream   *gzip.Reader
	packed   *countingReader
	unpacked int64
}

func (g *gunzipper) Read(p []byte) (int, error) {
	if isBomb(g.packed.bytes, g.unpacked) {
		return 0, input.Errorf("it unpacks to over %d times its size; if that is meant, unpack it first", bombRatio)
	}
	n, err := g.stream.Read(p)
	g.unpacked += int64(n)
	return n, explainGzip(err)
}

func explainGzip(err error) error {
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return input.Errorf("the gzip stream is cut short")
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.As(err, &corrupt):
		return input.Errorf("the gzip stream is damaged: %w", err)
	}
	return err
}

// decode turns UTF-16 and UTF-32 into UTF-8. Other texts pass as they are: the line reader
// drops byte-order marks and chooses between UTF-8 and Windows-1252.
func decode(content *bufio.Reader, head []byte) (*bufio.Reader, error) {
	for _, format := range unreadable {
		if bytes.HasPrefix(head, []byte(format.magic)) {
			return nil, input.Errorf("%s", format.advice)
		}
	}
	if wide := wideEncoding(head); wide != nil {
		return bufio.NewReaderSize(wide.NewDecoder().Reader(content), bufferSize), nil
	}
	if len(head) > 262 && string(head[257:263]) == "ustar\x00" {
		return nil, input.Errorf("it is a tar archive; unpack it first")
	}
	controls := 0
	for _, b := range head {
		if 0 < b && b < '\t' {
			controls++
		}
	}
	if controls > 2 {
		return nil, input.Errorf("it is binary, and neither gzip nor an xlsx workbook")
	}
	return content, nil
}

func wideEncoding(head []byte) encoding.Encoding {
	// Without a mark, UTF-16 shows in the zero half of each ASCII character.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostlyZero := func(half int) bool { return zeros[half]*4 > len(head) && zeros[1-half]*8 < zeros[half] }
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), mostlyZero(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), mostlyZero(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
