package query

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// texEncoder writes a LaTeX tabular that needs no package. Values are mathematics, and other text is
// in typewriter type, in which boards line up.
type texEncoder struct {
	buffer
	columns     []Column
	holdsValues []bool
}

// The empty groups break ligatures: << would be a quotation mark and -- a dash.
var (
	texSpecials = []string{
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
		`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, "`", "{}`",
	}
	// In the default encoding only typewriter type has <, > and | where ASCII puts them.
	texRoman = strings.NewReplacer(append([]string{
		`<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`, `[`, `{[}`,
	}, texSpecials...)...)
	texTypewriter = strings.NewReplacer(texSpecials...)
)

const ligatures = `<>-,'`

// withoutControls puts spaces for line breaks, and for the other control characters, at which TeX would stop.
func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func newTeX(out io.Writer, columns []Column) *texEncoder {
	alignment := bytes.Repeat([]byte("l"), len(columns))
	names := make([]string, len(columns))
	values := make([]bool, len(columns))
	for i, column := range columns {
		values[i] = holdsValues(column)
		if column.Kind.IsNumber() {
			alignment[i] = 'r'
		}
		names[i] = texRoman.Replace(withoutControls(column.Name))
	}
	head := `\begin{tabular}{` + string(alignment) + "}\n\\hline\n" + strings.Join(names, " & ") + " \\\\\n\\hline\n"
	return &texEncoder{buffer: buffer{out: out, data: []byte(head)}, columns: columns, holdsValues: values}
}

func (e *texEncoder) row(cells [][]byte) error {
	start := len(e.data)
	for i, cell := range cells {
		if i > 0 {
			e.data = append(e.data, " & "...)
		}
		if len(cell) == 0 {
			continue
		}
		if tex, ok := e.mathematics(i, cell); ok {
			e.data = fmt.Appendf(e.data, "$%s$", tex)
		} else {
			e.appendText(texTypewriter.Replace(withoutControls(string(cell))))
		}
	}
	e.data = append(e.data, ` \\`...)
	if bytes.Contains(e.data[start:], []byte(`\frac{`)) { // it would touch one in the next row
		e.data = append(e.data, "[2pt]"...)
	}
	return e.endRow()
}

// mathematics reports false for a cell that is text.
func (e *texEncoder) mathematics(column int, cell []byte) (string, bool) {
	kind := e.columns[column].Kind
	switch {
	case kind == Text && e.holdsValues[column]:
		return texValue(string(cell))
	case !kind.IsNumber() || !isFinite(cell):
		return "", false
	case kind == Decimal && e.holdsValues[column]:
		return texDyadic(string(cell)), true
	}
	return string(cell), true
}

func (e *texEncoder) appendText(text string) {
	e.data = append(e.data, `\texttt{`...)
	for i := range len(text) {
		if i > 0 && text[i] == text[i-1] && strings.IndexByte(ligatures, text[i]) >= 0 {
			e.data = append(e.data, "{}"...)
		}
		e.data = append(e.data, text[i])
	}
	e.data = append(e.data, '}')
}

func (e *texEncoder) close() error {
	e.data = append(e.data, "\\hline\n\\end{tabular}\n"...)
	return e.flush()
}
