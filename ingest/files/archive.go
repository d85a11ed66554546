package files

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A zip archive has its index at the end, so a workbook is held in memory, packed. Its large
// sheets and shared strings are unpacked to temporary files, and all other parts to memory.
const (
	maxWorkbook         = 256 << 20
	maxUnpackedWorkbook = 2 << 30
	maxPartInMemory     = 16 << 20
	maxPartsInMemory    = 256 << 20
)

func damaged(err error) error { return input.Errorf("the workbook is damaged: %w", err) }

// readArchive returns the bytes of a workbook that is safe to open.
func readArchive(ctx context.Context, content io.Reader, maxLength int) ([]byte, error) {
	packed, err := io.ReadAll(io.LimitReader(content, maxWorkbook+1))
	if err != nil {
		return nil, err
	}
	tooLarge := input.Errorf("the workbook is too large, or unpacks to too much; save its sheet as CSV")
	if len(packed) > maxWorkbook {
		return nil, tooLarge
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, input.Errorf("it begins as a workbook, but is cut short or damaged: %w", err)
	}
	var streamed []*zip.File
	var unpacked, inMemory int64
	isWorkbook := false
	for _, part := range archive.File {
		// archive/zip holds each part to the size that it declares.
		size := int64(min(part.UncompressedSize64, maxUnpackedWorkbook+1))
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		streams := strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"
		if streams {
			streamed = append(streamed, part)
		}
		if !streams || size <= maxPartInMemory {
			inMemory += size
		}
		unpacked += size
		isWorkbook = isWorkbook || strings.HasPrefix(name, "xl/workbook") && strings.HasSuffix(name, ".xml")
	}
	if !isWorkbook {
		return nil, input.Errorf("it is a zip archive but no xlsx workbook; unpack it, or save an .ods or .numbers file as .xlsx or CSV")
	}
	if unpacked > maxUnpackedWorkbook || inMemory > maxPartsInMemory || isBomb(int64(len(packed)), unpacked) {
		return nil, tooLarge
	}
	for _, part := range streamed {
		if err := checkPart(ctx, part, maxLength); err != nil {
			return nil, err
		}
	}
	return packed, nil
}

// checkPart reads a sheet or the shared strings once beforehand, because excelize ends a sheet
// in silence where its XML breaks off, and holds a row of any length.
func checkPart(ctx context.Context, part *zip.File, maxLength int) error {
	content, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = content.Close() }()
	// XML spends up to five bytes on a character, and a row's empty cells may all have styles.
	allowance := 5*int64(min(maxLength, maxUnpackedWorkbook/2)) + maxPartInMemory
	rest := &io.LimitedReader{R: stoppableReader{ctx, content}, N: allowance}
	decoder := xml.NewDecoder(bufio.NewReaderSize(rest, bufferSize))
	for {
		token, err := decoder.Token()
		switch {
		case err != nil && ctx.Err() != nil:
			return ctx.Err()
		case rest.N == 0:
			return input.Errorf("a row of the workbook is past the length limit of %d bytes; raise it with --max-length", maxLength)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(err)
		}
		if end, ok := token.(xml.EndElement); ok && (end.Name.Local == "row" || end.Name.Local == "si") {
			rest.N = allowance
		}
	}
}
