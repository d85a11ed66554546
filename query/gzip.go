package query

import (
	"io"

	"github.com/klauspost/compress/gzip"
)

// gzipEncoder compresses CSV. Its header has no name or time, so equal rows give equal bytes.
type gzipEncoder struct {
	*csvEncoder
	zip *gzip.Writer
}

func newGzipCSV(out io.Writer, columns []Column, raw bool) gzipEncoder {
	zip := gzip.NewWriter(out)
	return gzipEncoder{newCSV(zip, columns, raw), zip}
}

func (e gzipEncoder) close() error {
	if err := e.csvEncoder.close(); err != nil {
		return err
	}
	return e.zip.Close()
}
