package query

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A row group stays in memory until it is written, so it ends at this many bytes of cells.
const rowGroupBytes = 32 << 20

// parquetEncoder writes nullable columns of strings, 64-bit integers, doubles and booleans.
type parquetEncoder struct {
	writer  *parquet.GenericWriter[any]
	columns []Column
	values  parquet.Row
	held    int // bytes in the current row group
}

// orderedGroup keeps the query's order of columns, which parquet.Group would sort by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func newParquet(out io.Writer, columns []Column) *parquetEncoder {
	names := uniqueNames(columns)
	group := parquet.Group{}
	for i, column := range columns {
		group[names[i]] = parquet.Optional(parquetType(column.Kind))
	}
	fields := group.Fields()
	slices.SortFunc(fields, func(a, b parquet.Field) int {
		return slices.Index(names, a.Name()) - slices.Index(names, b.Name())
	})
	schema := parquet.NewSchema("rows", orderedGroup{group, fields})
	// Plain strings and Snappy are what every reader knows.
	writer := parquet.NewGenericWriter[any](out, schema, parquet.Compression(&parquet.Snappy),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain))
	return &parquetEncoder{writer: writer, columns: columns, values: make(parquet.Row, len(columns))}
}

func parquetType(kind Kind) parquet.Node {
	switch kind {
	case Int:
		return parquet.Int(64)
	case Float, Decimal:
		return parquet.Leaf(parquet.DoubleType)
	case Bool:
		return parquet.Leaf(parquet.BooleanType)
	}
	return parquet.String()
}

func (e *parquetEncoder) row(cells [][]byte) error {
	for i, cell := range cells {
		e.held += len(cell) + 8
		if cell == nil {
			e.values[i] = parquet.NullValue().Level(0, 0, i)
			continue
		}
		value, err := parquetValue(e.columns[i].Kind, cell)
		if err != nil {
			return fmt.Errorf("column %s: %w", e.columns[i].Name, err)
		}
		e.values[i] = value.Level(0, 1, i)
	}
	if _, err := e.writer.WriteRows([]parquet.Row{e.values}); err != nil || e.held < rowGroupBytes {
		return err
	}
	e.held = 0
	return e.writer.Flush()
}

func parquetValue(kind Kind, cell []byte) (parquet.Value, error) {
	switch kind {
	case Int:
		n, err := strconv.ParseInt(string(cell), 10, 64)
		return parquet.Int64Value(n), err
	case Float, Decimal:
		x, ok := toDouble(kind, cell)
		if !ok {
			return parquet.Value{}, input.Errorf("%.40s has too many digits for a Parquet double: cast it to text, or to float8 to round it", cell)
		}
		return parquet.DoubleValue(x), nil
	case Bool:
		return parquet.BooleanValue(string(cell) == "true"), nil
	}
	return parquet.ByteArrayValue(cell), nil
}

func (e *parquetEncoder) flush() error { return nil }
func (e *parquetEncoder) close() error { return e.writer.Close() }
