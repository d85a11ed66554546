package query

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/cgtdb/cgtdb/solver/input"
)

func openParquet(t *testing.T, file string) *parquet.File {
	t.Helper()
	opened, err := parquet.OpenFile(strings.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func TestParquetKeepsOrderTypesAndNulls(t *testing.T) {
	file := openParquet(t, mustWrite(t, Parquet, sampleColumns, sample...))
	var fields []string
	for _, field := range file.Schema().Fields() {
		fields = append(fields, fmt.Sprint(field.Name(), " ", field.Type().Kind()))
	}
	if want := []string{"game BYTE_ARRAY", "size INT64", "heat DOUBLE", "whole BOOLEAN"}; !slices.Equal(fields, want) {
		t.Errorf("fields %q, want %q", fields, want)
	}
	rows := make([]parquet.Row, len(sample)+1)
	n, err := file.RowGroups()[0].Rows().ReadRows(rows)
	if n != len(sample) || err != nil && !errors.Is(err, io.EOF) {
		t.Fatalf("read %d rows: %v", n, err)
	}
	for i, want := range sample {
		for j, value := range rows[i] {
			if value.IsNull() != (want[j] == null) || !value.IsNull() && value.String() != want[j] {
				t.Errorf("row %d, column %d is %v, want %q", i, j, value, want[j])
			}
		}
	}
}

func TestParquetIsWrittenInGroups(t *testing.T) {
	const cell = 1 << 20
	rows := slices.Repeat([][]string{{strings.Repeat("<>", cell/2)}}, rowGroupBytes/cell+1)
	file := openParquet(t, mustWrite(t, Parquet, TextColumns("form"), rows...))
	if len(file.RowGroups()) != 2 || file.NumRows() != int64(len(rows)) {
		t.Errorf("%d rows in %d groups, want %d in 2", file.NumRows(), len(file.RowGroups()), len(rows))
	}
}

func TestParquetNeverRoundsACountOrATemperature(t *testing.T) {
	for number, refused := range map[string]bool{
		"9007199254740992": false, "9007199254740993": true, // 2^53, and one more
		"0.000000000931322574615478515625": false, // 2^-30
		"4503599627370496.5":               true,
		"3.3333333333333333":               false, // an average
	} {
		if _, err := written(Format{Syntax: Parquet}, []Column{{"n", Decimal}}, []string{number}); input.IsBad(err) != refused {
			t.Errorf("%s: got %v", number, err)
		}
	}
}
