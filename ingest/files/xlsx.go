package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A sheet reads the one sheet of a workbook that holds positions.
type sheet struct {
	ctx    context.Context
	book   *excelize.File
	name   string
	rows   *excelize.Rows
	number int // of the last row read
	// sample holds the first rows that are not empty, until they are consumed.
	sample []record
	header *header
	// misread holds those cells of the rows still to be read.
	misread []misreadCell
}

func openWorkbook(ctx context.Context, content io.Reader, options Options) (format, error) {
	if options.Layout == BFile {
		return nil, input.Errorf("it is a workbook, and --layout b-file is for text; name its columns position and grundy")
	}
	archive, err := readArchive(ctx, content, options.MaxLength)
	if err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(archive.packed), excelize.Options{
		UnzipSizeLimit: maxUnpackedWorkbook, UnzipXMLSizeLimit: maxPartInMemory, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		if book != nil {
			_ = book.Close()
		}
		return nil, damaged(err)
	}
	showStoredValues(book)
	s, err := chooseSheet(ctx, archive, book, options)
	if err != nil {
		_ = book.Close()
	}
	return s, err
}

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)`)
	dateCodes      = regexp.MustCompile(`(?i)[ymdhs]`)
)

// showStoredValues changes the number formats in memory, so that every date reads as
// 2024-01-02 and every other number with all its digits: 0.125 shown as 0.13 is still 1/8.
func showStoredValues(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	isDate := map[int]bool{}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		for id := builtIn[0]; id <= builtIn[1]; id++ {
			isDate[id] = true
		}
	}
	if custom := book.Styles.NumFmts; custom != nil {
		for _, f := range custom.NumFmt {
			isDate[f.NumFmtID] = dateCodes.MatchString(formatLiterals.ReplaceAllString(f.FormatCode, ""))
		}
		book.Styles.NumFmts = nil
	}
	shortDate, none := 14, -1
	styles := book.Styles.CellXfs.Xf
	for i, style := range styles {
		styles[i].NumFmtID = &none
		if style.NumFmtID != nil && isDate[*style.NumFmtID] {
			styles[i].NumFmtID = &shortDate
		}
	}
}

// chooseSheet takes the only visible sheet with a position column, or else the only one with anything on it.
func chooseSheet(ctx context.Context, a *archive, book *excelize.File, options Options) (chosen *sheet, err error) {
	var used, headed []*sheet
	defer func() {
		for _, s := range used {
			if s != chosen || err != nil {
				_ = s.rows.Close()
			}
		}
	}()
	found := false
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name) // the name is the book's own
		if options.Sheet == "" && !visible || options.Sheet != "" && !strings.EqualFold(name, options.Sheet) {
			continue
		}
		found = true
		s, err := sampleSheet(ctx, a, book, name, options)
		if err != nil {
			return nil, err
		}
		if len(s.sample) == 0 {
			_ = s.rows.Close()
			continue
		}
		used = append(used, s)
		if s.header != nil {
			headed = append(headed, s)
		}
	}
	candidates := headed
	if len(headed) == 0 {
		candidates = used
	}
	switch {
	case !found && options.Sheet != "":
		return nil, input.Errorf("no sheet is named %q; the workbook has %s", options.Sheet, quoteAll(book.GetSheetList()))
	case len(candidates) == 0:
		return nil, input.Errorf("the workbook is empty")
	case len(candidates) > 1:
		names := make([]string, len(candidates))
		for i, s := range candidates {
			names[i] = s.name
		}
		return nil, input.Errorf("the sheets %s could each hold the positions; choose one with --sheet", quoteAll(names))
	}
	return candidates[0], candidates[0].skipHeader(options)
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

func sampleSheet(ctx context.Context, a *archive, book *excelize.File, name string, options Options) (*sheet, error) {
	part, err := a.sheetPart(book, name)
	if err != nil {
		return nil, err
	}
	rows, err := book.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	s := &sheet{ctx: ctx, book: book, name: name, rows: rows, misread: a.misread[part]}
	for len(s.sample) < sampleLines {
		row, err := s.read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			_ = rows.Close()
			return nil, err
		}
		s.sample = append(s.sample, row)
		h := readHeader(row.cells, options.Column)
		if h.isLikelierThan(s.header) {
			s.header = h
		}
	}
	return s, nil
}

// skipHeader consumes the header and the titles above it. A sheet without one must be a single column.
func (s *sheet) skipHeader(options Options) error {
	if s.header == nil {
		column := len(s.sample[0].cells) - 1
		for _, row := range s.sample {
			if len(filled(row.cells)) > 1 || options.Column != "" {
				return noPositionColumn(row.cells, options, addHeader)
			}
		}
		list := *loneColumn
		list.columns[position] = column
		s.header = &list
		return nil
	}
	at := slices.IndexFunc(s.sample, func(row record) bool { return s.header.isRepeated(row.cells) })
	number, titles := s.sample[at].number, s.sample[:at]
	s.sample = s.sample[at+1:]
	return s.header.check(number, titles, options)
}

// read returns the next row that is neither empty nor a comment.
func (s *sheet) read() (record, error) {
	for s.rows.Next() {
		if err := s.ctx.Err(); err != nil {
			return record{}, err
		}
		s.number++
		cells, err := s.rows.Columns()
		if err != nil {
			return record{}, damaged(err)
		}
		for len(s.misread) > 0 && s.misread[0].row <= s.number {
			cells = s.misread[0].mend(cells)
			s.misread = s.misread[1:]
		}
		cells = trimRow(cells)
		if len(cells) > 1 || len(cells) == 1 && !isComment(cells[0]) {
			return record{s.number, cells}, nil
		}
	}
	if err := s.rows.Error(); err != nil {
		return record{}, damaged(err)
	}
	return record{}, io.EOF
}

func (s *sheet) next() (Row, error) {
	for {
		var row record
		var err error
		if len(s.sample) > 0 {
			row, s.sample = s.sample[0], s.sample[1:]
		} else {
			row, err = s.read()
		}
		if err != nil {
			return Row{}, err
		}
		if !s.header.isRepeated(row.cells) {
			return s.header.row(row.number, row.cells), nil
		}
	}
}

func (s *sheet) Close() error {
	_ = s.rows.Close() // next has reported its error
	return s.book.Close()
}
