package files

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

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

// An archive is a workbook that is safe to open.
type archive struct {
	packed  []byte
	parts   *zip.Reader
	misread map[string][]misreadCell // by the name of a sheet's part, as [partName] spells it
}

func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func readArchive(ctx context.Context, content io.Reader, maxLength int) (*archive, error) {
	packed, err := io.ReadAll(io.LimitReader(content, maxWorkbook+1))
	if err != nil {
		return nil, err
	}
	tooLarge := input.Errorf("the workbook is too large, or unpacks to too much; save its sheet as CSV")
	if len(packed) > maxWorkbook {
		return nil, tooLarge
	}
	parts, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, input.Errorf("it begins as a workbook, but is cut short or damaged: %w", err)
	}
	var streamed []*zip.File
	var unpacked, inMemory int64
	isWorkbook := false
	for _, part := range parts.File {
		// archive/zip holds each part to the size that it declares.
		size := int64(min(part.UncompressedSize64, maxUnpackedWorkbook+1))
		name := partName(part.Name)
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
	a := &archive{packed: packed, parts: parts, misread: map[string][]misreadCell{}}
	for _, part := range streamed {
		var finder misreadFinder
		if err := checkPart(ctx, part, maxLength, finder.see); err != nil {
			return nil, err
		}
		a.misread[partName(part.Name)] = finder.found
	}
	return a, nil
}

// checkPart reads a sheet or the shared strings once beforehand, because excelize ends a sheet
// in silence where its XML breaks off, and holds a row of any length. It shows each token to see.
func checkPart(ctx context.Context, part *zip.File, maxLength int, see func(xml.Token)) error {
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
		see(token)
		if end, ok := token.(xml.EndElement); ok && (end.Name.Local == "row" || end.Name.Local == "si") {
			rest.N = allowance
		}
	}
}

// sheetPart returns the name of the part that holds a sheet, which excelize keeps to itself.
func (a *archive) sheetPart(book *excelize.File, sheetName string) (string, error) {
	var relationships struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	for _, part := range a.parts.File {
		if !strings.HasPrefix(partName(part.Name), "xl/_rels/workbook") {
			continue
		}
		content, err := part.Open()
		if err != nil {
			return "", damaged(err)
		}
		if err := errors.Join(xml.NewDecoder(content).Decode(&relationships), content.Close()); err != nil {
			return "", damaged(err)
		}
	}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		for _, r := range relationships.Relationship {
			if sheet.Name == sheetName && sheet.ID == r.ID {
				return path.Join("xl", strings.TrimPrefix(partName(r.Target), "/xl/")), nil
			}
		}
	}
	return "", damaged(fmt.Errorf("no part holds the sheet %q", sheetName))
}
