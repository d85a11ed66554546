package files

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

type cells []any

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fillSheet(t testing.TB, book *excelize.File, name string, rows ...cells) {
	t.Helper()
	_, err := book.NewSheet(name)
	must(t, err)
	for i, row := range rows {
		first, _ := excelize.CoordinatesToCellName(1, i+1)
		must(t, book.SetSheetRow(name, first, &row))
	}
}

func save(t testing.TB, book *excelize.File) string {
	t.Helper()
	saved, err := book.WriteToBuffer()
	must(t, err)
	return saved.String()
}

func workbook(t testing.TB, rows ...cells) string {
	t.Helper()
	book := excelize.NewFile()
	fillSheet(t, book, "Sheet1", rows...)
	return save(t, book)
}

// rezip returns an archive with its parts edited. A part that comes back empty is left out.
func rezip(t *testing.T, archive string, edit func(name, content string) string) string {
	t.Helper()
	from, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	must(t, err)
	var packed bytes.Buffer
	to := zip.NewWriter(&packed)
	for _, part := range from.File {
		r, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(r)
		must(t, err)
		if edited := edit(part.Name, string(content)); edited != "" {
			w, err := to.Create(part.Name)
			must(t, err)
			_, err = io.WriteString(w, edited)
			must(t, err)
		}
	}
	must(t, to.Close())
	return packed.String()
}

func TestWorkbooks(t *testing.T) {
	plain := workbook(t, cells{"Table 1"}, nil, cells{nil, " Board", "BIRTHDAY"}, cells{nil, "<> ", 1}, nil, cells{nil, 0, 0})
	rows := []string{"4 <> birthday=1", "6 0 birthday=0"}
	checkAll(t, []sample{
		{name: "title and gaps", text: plain, rows: rows},
		{name: "gzipped", text: gzipped(plain), rows: rows},
		{name: "a list", text: workbook(t, cells{nil, "<>"}, cells{nil, ">/<"}), rows: []string{"1 <>", "2 >/<"}},
		{
			name: "a date", text: workbook(t, cells{"board", "value"}, cells{"<>", time.Date(2024, 1, 2, 0, 0, 0, 0, time.UTC)}),
			rows: []string{"2 bad: the value 2024-01-02 is a date"},
		},
		{name: "no header", text: workbook(t, cells{"<>", "a"}), refusal: "no column is named position"},
		{name: "empty", text: workbook(t), refusal: "the workbook is empty"},
		{name: "cut short", text: plain[:len(plain)/2], refusal: "cut short"},
		{
			name: "a sheet that breaks off", refusal: "the workbook is damaged",
			text: rezip(t, plain, func(_, content string) string {
				content, _, _ = strings.Cut(content, `<row r="6"`)
				return content
			}),
		},
		{
			name: "another zip", refusal: "no xlsx workbook",
			text: rezip(t, plain, func(name, content string) string {
				if strings.HasPrefix(name, "xl/") {
					return ""
				}
				return content
			}),
		},
	})
}

func TestStoppingInALongStretchWithoutRows(t *testing.T) {
	book := excelize.NewFile()
	for row := 1; row <= 2*sampleLines; row++ {
		must(t, book.SetCellStr("Sheet1", "A"+strconv.Itoa(row), "<>"))
	}
	must(t, book.SetCellStr("Sheet1", "A1048576", "><"))
	saved := save(t, book)
	for name, text := range map[string]string{
		"a workbook": saved,
		"a text":     strings.Repeat("<>\n", 2*sampleLines) + strings.Repeat("\n", 1<<20) + "><\n",
	} {
		ctx, stop := context.WithCancel(t.Context())
		reader, err := Open(ctx, strings.NewReader(text), expecting(t, "", Options{Layout: Lines}))
		must(t, err)
		for range 2*sampleLines - 1 {
			_, err := reader.Next()
			must(t, err)
		}
		stop()
		for err == nil {
			_, err = reader.Next()
		}
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s is read on to %v", name, err)
		}
		must(t, reader.Close())
	}

	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := readArchive(stopped, strings.NewReader(saved), 100); !errors.Is(err, context.Canceled) {
		t.Errorf("the first pass over a workbook goes on to %v", err)
	}
}

func TestARoundedNumberKeepsItsDigits(t *testing.T) {
	book := excelize.NewFile()
	fillSheet(t, book, "Sheet1", cells{"game", "temperature"}, cells{"<>", 0.125})
	twoPlaces, err := book.NewStyle(&excelize.Style{NumFmt: 2})
	must(t, err)
	must(t, book.SetCellStyle("Sheet1", "B2", "B2", twoPlaces))
	sample{name: "0.13", text: save(t, book), rows: []string{"2 <> temperature=0.125"}}.check(t)
}

func TestANumberOfOver15DigitsIsExact(t *testing.T) {
	book := excelize.NewFile()
	fillSheet(t, book, "Notes", cells{"Made in 2024"})
	must(t, book.SetCellDefault("Notes", "B2", "1.0000152587890625"))
	fillSheet(t, book, "Table", cells{"game", "value"}, cells{"<>"}, cells{"<>"}, cells{"<>"}, cells{"<>"})
	for cell, stored := range map[string]string{
		"B2": "1.000030517578125", "B3": "-1.0000009536743164", "B4": "9007199254740991", "B5": "0.12500000000000003",
	} {
		must(t, book.SetCellDefault("Table", cell, stored))
	}
	sample{name: "long numbers", text: save(t, book), rows: []string{
		"2 <> value=1.000030517578125", "3 <> value=-1.00000095367431640625", "4 <> value=9007199254740991", "5 <> value=0.125",
	}}.check(t)
}

func TestAFormulaWithoutACachedValueIsABadRow(t *testing.T) {
	plain := workbook(t, cells{"board", "outcome", "notes"})
	const board = `<c r="A2" t="inlineStr"><is><t>0</t></is></c>`
	const uncalculated = " is a formula whose value was never calculated"
	for row, want := range map[string]string{
		`<c r="A2"><f>D2</f><v></v></c>`:                    "2 bad: the position" + uncalculated,
		`<c t="str"><f>D2</f></c>`:                          "2 bad: the position" + uncalculated,
		board + `<c r="B2"><f>D2</f><v/></c>`:               "2 bad: the outcome" + uncalculated,
		board + `<c r="B2" t="str"><f>D2</f><v>RLC</v></c>`: "2 0 outcome=RLC",
		board + `<c r="B2" t="str"><f>""</f><v></v></c>`:    "2 0",
		board + `<c r="C2"><f>SUM(D2:F2)</f><v></v></c>`:    "2 0",
	} {
		text := rezip(t, plain, func(_, content string) string {
			return strings.Replace(content, "</sheetData>", `<row r="2">`+row+"</row></sheetData>", 1)
		})
		sample{name: row, text: text, rows: []string{want}}.check(t)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row r="2"><c r="A2"><f>D2</f><v></v></c><c><v>1.000030517578125</v></c></row>`)
	plain, options := workbook(f, cells{"board", "value"}), expecting(f, "", Options{})
	f.Fuzz(func(t *testing.T, rows string) {
		text := rezip(t, plain, func(_, content string) string {
			return strings.Replace(content, "</sheetData>", rows+"</sheetData>", 1)
		})
		checkAnyFile(t, []byte(text), options)
	})
}

func TestChoosingASheet(t *testing.T) {
	book := excelize.NewFile()
	fillSheet(t, book, "Notes", cells{"Made in 2024"})
	fillSheet(t, book, "Small", cells{"board"}, cells{"<>"})
	one := save(t, book)
	fillSheet(t, book, "Large", cells{"board"}, cells{"<>/><"})
	two := save(t, book)
	must(t, book.SetSheetVisible("Small", false))
	checkAll(t, []sample{
		{name: "one has a header", text: one, rows: []string{"2 <>"}},
		{name: "two have", text: two, refusal: `"Small", "Large" could each hold the positions`},
		{name: "--sheet", options: Options{Sheet: "large"}, text: two, rows: []string{"2 <>/><"}},
		{name: "no such sheet", options: Options{Sheet: "Huge"}, text: two, refusal: `no sheet is named "Huge"`},
		{name: "one is hidden", text: save(t, book), rows: []string{"2 <>/><"}},
	})
}
