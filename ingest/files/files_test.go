package files

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/rulesets"
)

// expecting completes options for a ruleset, or for Rhombination if it is "".
func expecting(t testing.TB, name string, options Options) Options {
	t.Helper()
	if name == "" {
		name = "rhombination"
	}
	r, err := rulesets.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	s := solver.New(r, input.Limits{Work: 100_000})
	for _, name := range []string{"rhombination", "domineering"} {
		game, _ := rulesets.Lookup(name)
		options.Notations = append(options.Notations, game.(solver.BoardGame).Notation())
	}
	options.IsPosition = func(text string) bool {
		_, err := s.Parse(context.Background(), text)
		return err == nil
	}
	return options
}

func readAll(source io.Reader, options Options) ([]Row, error) {
	reader, err := Open(context.Background(), source, options)
	if err != nil {
		return nil, err
	}
	var rows []Row
	for {
		row, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return rows, reader.Close()
		} else if err != nil {
			return rows, errors.Join(err, reader.Close())
		}
		rows = append(rows, row)
	}
}

// brief spells a row as its line and position, then any other cells, or as its line and error.
func brief(row Row) string {
	if row.Err != nil {
		return fmt.Sprintf("%d bad: %v", row.Line, row.Err)
	}
	c := row.Stated
	text := fmt.Sprint(row.Line, " ", row.Position)
	for f, cell := range []string{"", row.Ruleset, row.Label, c.Convention, c.Outcome, c.Birthday, c.Value, c.Temperature, c.Mean, c.Grundy} {
		if cell != "" {
			text += fmt.Sprintf(" %s=%s", field(f), cell)
		}
	}
	if c.Other != "" {
		text += " other=" + c.Other
	}
	return text
}

// A sample is a file with the rows that it gives, or a part of the message that refuses it.
// For a bad row, the beginning of its brief is enough.
type sample struct {
	name, ruleset, text string
	options             Options
	rows                []string
	refusal             string
}

func (s sample) check(t *testing.T) {
	t.Helper()
	rows, err := readAll(strings.NewReader(s.text), expecting(t, s.ruleset, s.options))
	if s.refusal != "" {
		if !input.IsBad(err) || !strings.Contains(err.Error(), s.refusal) {
			t.Errorf("%s: error %v, want an input error with %q", s.name, err, s.refusal)
		}
		return
	}
	matches := func(row Row, want string) bool {
		return brief(row) == want || input.IsBad(row.Err) && strings.HasPrefix(brief(row), want)
	}
	if err != nil || !slices.EqualFunc(rows, s.rows, matches) {
		var got []string
		for _, row := range rows {
			got = append(got, brief(row))
		}
		t.Errorf("%s: error %v\n got %q\nwant %q", s.name, err, got, s.rows)
	}
}

func checkAll(t *testing.T, samples []sample) {
	t.Helper()
	for _, s := range samples {
		s.check(t)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

var cleanFiles = []sample{
	{name: "list", text: "<>\n>/<\n<>/></<>\n", rows: []string{"1 <>", "2 >/<", "3 <>/></<>"}},
	{name: "drawn", text: "-- née\n<>\n><\n<>\n\n>\n<\n", rows: []string{"2 <>/></<>", "6 >/<"}},
	{name: "csv", text: "label,position\n\"Zoë, 1\",<>\n€2,>/<\n", rows: []string{"2 <> label=Zoë, 1", "3 >/< label=€2"}},
	{name: "tsv", text: "label\tposition\nZoë, 1\t<>\n€2\t>/<\n", rows: []string{"2 <> label=Zoë, 1", "3 >/< label=€2"}},
	{
		name: "jsonl", text: `{"label":"Zoë","position":"<>"}` + "\n" + `{"position":">/<","birthday":1}` + "\n",
		rows: []string{"1 <> label=Zoë", "2 >/< birthday=1"},
	},
}

func TestEveryWayOfSavingGivesTheCleanRows(t *testing.T) {
	encoded := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			text, err := e.NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return text
		}
	}
	ending := func(end string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, "\n", end) }
	}
	lineEnds := map[string]func(string) string{
		"LF": ending("\n"), "CRLF": ending("\r\n"), "CR": ending("\r"), "trailing spaces": ending("  \n"),
		"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"DOS end mark":    func(text string) string { return text + "\r\n\x1a" },
	}
	encodings := map[string]func(string) string{
		"UTF-8": encoded(unicode.UTF8), "UTF-8 with a mark": encoded(unicode.UTF8BOM),
		"Windows-1252":      encoded(charmap.Windows1252),
		"UTF-16LE":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":          encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"unmarked UTF-16LE": encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"unmarked UTF-16BE": encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"UTF-32LE":          encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
	}
	for _, clean := range cleanFiles {
		for endName, end := range lineEnds {
			for encodingName, encode := range encodings {
				saved := clean
				saved.name, saved.text = clean.name+", "+endName+", "+encodingName, encode(end(clean.text))
				saved.check(t)
				saved.name, saved.text = saved.name+", gzipped", gzipped(saved.text)
				saved.check(t)
			}
		}
	}
}

func TestAPipeMayDeliverAByteAtATime(t *testing.T) {
	options := expecting(t, "", Options{})
	for _, clean := range cleanFiles {
		rows, err := readAll(iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(clean.text, "\n", "\r\n"))), options)
		if err != nil || !slices.EqualFunc(rows, clean.rows, func(row Row, want string) bool { return brief(row) == want }) {
			t.Errorf("%s: got %v, %v", clean.name, rows, err)
		}
	}
}

func TestAFailedReadIsNotTheEndOfTheFile(t *testing.T) {
	broken := errors.New("disk on fire")
	for _, clean := range cleanFiles {
		source := io.MultiReader(strings.NewReader(strings.Repeat(clean.text+"\n", 200)), iotest.ErrReader(broken))
		if _, err := readAll(source, expecting(t, "", Options{})); !errors.Is(err, broken) {
			t.Errorf("%s: error %v", clean.name, err)
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	list := gzipped(strings.Repeat("<>/></<>\n", 1000))
	checkAll(t, []sample{
		{name: "cut gzip", text: list[:len(list)-10], refusal: "cut short"},
		{name: "damaged gzip", text: list[:len(list)-8] + "01234567", refusal: "damaged"},
		{name: "gzipped twice", text: gzipped(list), refusal: "gzipped twice"},
		{name: "xls", text: "\xd0\xcf\x11\xe0\xa1\xb1", refusal: ".xls workbook"},
		{name: "parquet", text: "PAR1\x15\x04", refusal: "Parquet"},
		{name: "pdf", text: "%PDF-1.7\n", refusal: "PDF"},
		{name: "tar", text: strings.Repeat("a", 257) + "ustar\x0000", refusal: "tar archive"},
		{name: "program", text: "\x7fELF\x02\x01\x01", refusal: "binary"},
	})
}

func TestAGzipBombIsRefused(t *testing.T) {
	bomb := strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 80)
	sample{name: "bomb", text: bomb, refusal: "unpacks to over"}.check(t)
}

func TestAnOverlongLineIsOneBadRow(t *testing.T) {
	long, options := strings.Repeat("<>", lineSlack), Options{MaxLength: 100}
	const bad = "bad: the line is past the length limit of 100"
	checkAll(t, []sample{
		{name: "list", options: options, text: ">/<\n" + long + "\n</>\n", rows: []string{"1 >/<", "2 " + bad, "3 </>"}},
		{name: "csv", options: options, text: "position,label\n" + long + ",a\n</>,b\n", rows: []string{"2 " + bad, "3 </> label=b"}},
		{name: "jsonl", options: options, text: `{"board":"<>"}` + "\n" + long, rows: []string{"1 <>", "2 " + bad}},
	})
}

func TestTheExcerptOfAnOverlongLineIsNoPosition(t *testing.T) {
	options := expecting(t, "domineering", Options{MaxLength: 100})
	rows, err := readAll(strings.NewReader(strings.Repeat(".", 2*lineSlack)), options)
	if err != nil || len(rows) != 1 || rows[0].Err == nil || options.IsPosition(rows[0].Position) {
		t.Errorf("got %v, %v", rows, err)
	}
}

func FuzzOpen(f *testing.F) {
	for _, s := range slices.Concat(cleanFiles, textSamples, tableSamples, jsonSamples) {
		f.Add([]byte(s.text))
	}
	f.Add([]byte(gzipped("<>\n")))
	f.Add([]byte(workbook(f, cells{"position", "label"}, cells{"<>", 1})))
	options := expecting(f, "", Options{MaxLength: 1000})
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyFile(t, data, options) })
}

// checkAnyFile requires what holds of every file: only the input is blamed, lines rise, and good rows can be stored.
func checkAnyFile(t *testing.T, data []byte, options Options) []Row {
	rows, err := readAll(bytes.NewReader(data), options)
	if err != nil && !input.IsBad(err) {
		t.Fatalf("the error %v does not blame the input", err)
	}
	last := 0
	for _, row := range rows {
		if row.Line < last || row.Line == last && !mayShareLines(data, options) {
			t.Fatalf("line %d follows line %d", row.Line, last)
		}
		last = row.Line
		text := brief(row)
		if row.Err == nil && (row.Position == "" || strings.ContainsRune(text, 0) || strings.ToValidUTF8(text, "") != text) {
			t.Fatalf("PostgreSQL cannot store the good row %q", text)
		}
		if row.Err != nil && !input.IsBad(row.Err) {
			t.Fatalf("the error %v does not blame the input", row.Err)
		}
	}
	return rows
}

// mayShareLines finds the formats that can have several rows on a line.
func mayShareLines(data []byte, options Options) bool {
	reader, err := Open(context.Background(), bytes.NewReader(data), options)
	if err != nil {
		return false
	}
	defer func() { _ = reader.Close() }()
	switch reader.format.(type) {
	case *mcgsFile, *jsonArray:
		return true
	}
	return false
}
