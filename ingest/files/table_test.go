package files

import (
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var tableSamples = []sample{
	{name: "semicolons", text: "position;label\n{0,*||};a\n", rows: []string{"2 {0,*||} label=a"}},
	{name: "Excel's sep line", text: "sep=;\nposition;label\n<>;a\n", rows: []string{"3 <> label=a"}},
	{name: "letter case and spaces", text: " BOARD , Outcome Class\n <> , \"RCC\" \n", rows: []string{"2 <> outcome=RCC"}},
	{name: "title and empty rows", text: "Table 3,,\n,,\n\n,game,label\n,,\n,<>,a\n", rows: []string{"6 <> label=a"}},
	{name: "a title that reads Board", text: "Board\nposition,label\n<>,a\n", rows: []string{"3 <> label=a"}},
	{name: "NumPy's header", text: "# position,birthday\n<>,1\n", rows: []string{"2 <> birthday=1"}},
	{name: "pandas' index", text: ",position\n0,<>\n", rows: []string{"2 <>"}},
	{name: "one column with bare commas", text: "position\n(1,2,3)\n", rows: []string{"2 (1,2,3)"}},
	{name: "position wins over game", text: "game,position\nGreene,<>\n", rows: []string{"2 <>"}},
	{name: "--column", options: Options{Column: "Value"}, text: "n,value\n1,<>\n", rows: []string{"2 <>"}},
	{name: "a repeated header", text: "board,label\n<>,a\nboard,label\n>,b\n", rows: []string{"2 <> label=a", "4 > label=b"}},
	{name: "a label over two lines", text: "board,label\n<>,\"a\nb\"\n>,c\n", rows: []string{"2 <> label=a\nb", "4 > label=c"}},
	{name: "wide characters", text: "board,outcome,birthday,label\n＜＞,ＲＣＣ,１,Ａ\n", rows: []string{"2 ＜＞ label=Ａ outcome=RCC birthday=1"}},
	{name: "missing results", text: "board,outcome,birthday,value\n<>,NA,-,\n", rows: []string{"2 <>"}},
	{
		name: "guarded cells", text: "board,label,value\n'<>,'=1+1,\"=\"\"1/2\"\"\"\n<>,'tis,\n",
		rows: []string{"2 <> label==1+1 value=1/2", "3 <> label='tis"},
	},

	{name: "an open quote costs one row", text: "board,label\n<>,\"a\n>,b\n", rows: []string{"2 bad: a quote is never closed", "3 > label=b"}},
	{name: "text after a quote", text: "board,label\n<>,\"a\"b\n", rows: []string{"2 bad: text follows a closing quote"}},
	{name: "an unquoted comma", text: "board,label\n{0,*||},a\n", rows: []string{"2 bad: the row has 3 cells but the header names 2"}},
	{name: "no position", text: "board,label\n,a\n", rows: []string{"2 bad: the row has no position"}},
	{name: "a total row", text: "label,board,birthday\nTotal,,7\n", rows: []string{"2 bad: the row has no position"}},
	{name: "a NUL", text: "board,label\n<>,a\x00b\n", rows: []string{"2 bad: the label holds bytes that are not text"}},

	{name: "no position column", text: "shape,n\n<>,1\n", refusal: `no column is named position, board, grid or game among "shape", "n"`},
	{name: "--column is absent", options: Options{Column: "g"}, text: "board,n\n<>,1\n", refusal: `no column is named "g"`},
	{name: "two position columns", text: "board,grid\n<>,>\n", refusal: "choose one with --column"},
	{name: "two outcome columns", text: "board,outcome,Outcome\n<>,L,R\n", refusal: "could be the outcome column"},
	{name: "a row above the header", text: "<>,a\nboard,label\n", refusal: "line 1 reads as a position"},
}

func TestTables(t *testing.T) { checkAll(t, tableSamples) }

func TestCellsThatASpreadsheetSpoiled(t *testing.T) {
	for cause, cells := range map[string][]string{
		"is a date":     {"2-Jan", "Jan-02", "01/02/2024", "1/2/24", "2024-01-02", "2024-01-02 00:00:00", "02.01.2024", "2. Jan", "1月2日", "2-févr.", "4 мар"},
		"formula error": {"#NAME?", "#DIV/0!", "#N/A", "#VALUE!", "#¿NOMBRE?", "Err:509"},
	} {
		for _, cell := range cells {
			for _, f := range []field{position, value} {
				if _, err := cleanCell(f, cell); err == nil || !strings.Contains(err.Error(), cause) {
					t.Errorf("%s %q: error %v, want %q", f, cell, err, cause)
				}
			}
		}
	}
	for _, game := range []string{"1/2", "-3/16", "15/16", "1-vvv", "10-1/2", "#.#", "###/.#.", "Tiny(2)", "2Tiny(2)", "1-Tiny(2)", "2x3x4", "about 3", "1,2,3"} {
		if got, err := cleanCell(position, game); got != game || err != nil {
			t.Errorf("%q became %q, %v", game, got, err)
		}
	}
}

func TestSplitReadsWhatEncodingCSVWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	const alphabet = `ab,;"` + "\t\n "
	for range 2000 {
		record := make([]string, 2+random.IntN(3))
		for i := range record {
			for range random.IntN(5) {
				record[i] += string(alphabet[random.IntN(len(alphabet))])
			}
		}
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rune(separators[random.IntN(len(separators))])
		if err := w.WriteAll([][]string{record}); err != nil {
			t.Fatal(err)
		}
		if got, err := split(nil, strings.TrimSuffix(text.String(), "\n"), byte(w.Comma)); err != nil || !slices.Equal(got, record) {
			t.Fatalf("%q: got %q, %v, want %q", text.String(), got, err, record)
		}
	}
}
