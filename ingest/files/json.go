package files

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cgtdb/cgtdb/solver/input"
)

// jsonLines reads one object a line.
type jsonLines struct {
	jsonObjects
	lines *lineReader
}

// jsonObjects makes rows of objects, whose keys are the columns.
type jsonObjects struct {
	options Options
	// The keys rarely change from row to row, so their header is kept.
	keys   []string
	header *header
}

// detectJSON looks for a quoted key, since a game in braces has no quotes.
func detectJSON(sample []line) (bool, error) {
	for i, l := range sample {
		text := trim(l.text)
		if i == 0 && (strings.HasPrefix(text, "[") && strings.ContainsAny(text, `{"`) || text == "[" ||
			text == "{" && len(sample) > 1 && strings.Contains(sample[1].text, `":`)) {
			return false, input.Errorf("it is a JSON document, but not JSON Lines or an array of objects; write one object a line, as jq -c does")
		}
		if rest, ok := strings.CutPrefix(text, "{"); ok && strings.HasPrefix(trim(rest), `"`) {
			return true, nil
		}
	}
	return false, nil
}

func (j *jsonLines) next() (Row, error) {
	for {
		l, err := j.lines.next()
		if err != nil {
			return Row{}, err
		}
		if l.tooLong {
			return j.lines.tooLong(l), nil
		}
		text := trim(l.text)
		if isComment(text) || strings.HasPrefix(text, "//") {
			continue
		}
		return j.row(l.number, text), nil
	}
}

func (j *jsonObjects) row(number int, text string) Row {
	row, err := j.object(number, text)
	if err != nil {
		return badRow(number, text, err)
	}
	return row
}

// stringOrNonFinite matches strings too, so as to pass over what is inside them.
var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// quoteNonFinite makes strings of the NaN and Infinity that Python writes, though JSON has none.
func quoteNonFinite(text string) string {
	return stringOrNonFinite.ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return strconv.Quote(token)
	})
}

func (j *jsonObjects) object(number int, text string) (Row, error) {
	// Unlike gjson, encoding/json bounds the nesting and says what is wrong.
	if !json.Valid([]byte(text)) {
		text = quoteNonFinite(text)
		if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
			return Row{}, input.Errorf("the line is not JSON: %w", err)
		}
	}
	object := gjson.Parse(text)
	if !object.IsObject() {
		return Row{}, input.Errorf("the line is not a JSON object")
	}
	keys, values := make([]string, 0, 8), make([]gjson.Result, 0, 8)
	for key, v := range object.ForEach {
		keys, values = append(keys, key.Str), append(values, v)
	}
	if !slices.Equal(keys, j.keys) {
		j.keys, j.header = keys, readHeader(slices.Clone(keys), j.options.Column)
	}
	if j.header == nil {
		return Row{}, noPositionColumn(keys, j.options, addHeader)
	} else if j.header.err != nil {
		return Row{}, j.header.err
	}
	cells := make([]string, len(keys))
	for f, at := range j.header.columns {
		switch {
		case at < 0 || values[at].Type == gjson.Null:
		case values[at].Type == gjson.String:
			cells[at] = values[at].Str
		case values[at].Type == gjson.JSON && field(f) != label:
			return Row{}, input.Errorf("the %s is a JSON array or object; write it as a string", field(f))
		default:
			cells[at] = values[at].Raw // a number keeps its digits
		}
	}
	row := j.header.row(number, cells)
	if row.Ruleset == "" && keys[j.header.columns[position]] == "grid" && !j.options.hasTriangle(row.Position) {
		row.Ruleset = j.options.GridRuleset
	}
	return row, nil
}
