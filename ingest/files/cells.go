package files

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// month matches the names of months, whole or short, in the commoner languages of Europe.
const month = `(?i:(jan|ene|gen|f[eé][bv]|m[aä]r|mr[tz]|a[bpv]r|ma[gijy]|mei|ju[iln]|giu|lug|aug|ago|ao[uû]|se[pt]|o[cktu]t|nov|d[eéi][cz])` +
	`\pL{0,7}|\p{Cyrillic}{3,8})\.?`

var (
	// formulaError matches #NAME?, #DIV/0!, #N/A and their translations, and LibreOffice's Err:509.
	// A board may begin with # too, but does not end as these do.
	formulaError = regexp.MustCompile(`^(#[¡¿]?\pL[\pL\d/_ .]*[!?]|#N/?[ABDV]|#GETTING_DATA|Err:\d{3})$`)

	// date matches what spreadsheets make of 1/2, 3/4 or 1-2, but no fraction and no likely difference.
	date = regexp.MustCompile(`^(` +
		`\d{4}-\d\d-\d\d|\d{1,2}-\d{1,2}-(19|20)\d\d|\d{1,4}/\d{1,2}/\d{1,4}|\d{1,2}\. ?\d{1,2}\. ?\d{2,4}|` +
		`\d{1,2}(\. ?|[- /])` + month + `([- /]\d{2,4})?|` + month + `[- /]\d{1,4}(, \d{4})?|\d{1,2}月\d{1,2}日` +
		`)([ T]\d{1,2}:\d\d[\d:.Z]*( [AP]M)?)?$`)
)

var errNoPosition = input.Errorf("the row has no position")

// row reads the cells of one record.
func (h *header) row(number int, cells []string) Row {
	var texts [fieldCount]string
	var problem error
	for f, at := range h.columns {
		if at < 0 || at >= len(cells) {
			continue
		}
		var err error
		texts[f], err = cleanCell(field(f), cells[at])
		if problem == nil {
			problem = err
		}
	}
	if problem == nil && texts[position] == "" {
		problem = errNoPosition
	}
	row := rowOf(number, &texts)
	row.Err = problem
	return row
}

func rowOf(number int, texts *[fieldCount]string) Row {
	return Row{
		Line: number, Position: texts[position], Ruleset: texts[ruleset], Label: texts[label],
		Stated: Stated{
			Convention: texts[convention], Outcome: texts[outcome], Birthday: texts[birthday],
			Value: texts[value], Temperature: texts[temperature], Mean: texts[mean], Grundy: texts[grundy],
		},
	}
}

// loneColumn is the header of a list that has none.
var loneColumn = func() *header {
	h := readHeader([]string{position.String()}, "")
	h.names = nil
	return h
}()

func cleanCell(f field, text string) (string, error) {
	text = unguard(f, trim(text))
	if text == "" {
		return "", nil
	}
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		text = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", " "), "\ufffd")
		return text, input.Errorf("the %s holds bytes that are not text", f)
	}
	if text == uncalculated {
		return "", input.Errorf("the %s is a formula whose value was never calculated; open the workbook in a spreadsheet and save it", f)
	}
	if (text[0] == '#' || text[0] == 'E') && formulaError.MatchString(text) {
		return text, input.Errorf("the %s is the spreadsheet's formula error %s; format the column as text and enter it again", f, text)
	}
	if f == label {
		return norm.NFC.String(text), nil
	}
	plain := solver.PlainText(text)
	if mayBeDate(plain) && date.MatchString(plain) {
		return text, input.Errorf("the %s %s is a date, which a spreadsheet makes of a text such as 1/2; "+
			"format the column as text and enter it again", f, text)
	}
	if f != position && isMissing(plain) {
		return "", nil
	}
	if f == position || f == value { // the solver reads a game as it is typed
		return text, nil
	}
	return plain, nil
}

// mayBeDate spares boards and outcomes the regular expression.
func mayBeDate(text string) bool {
	return len(text) >= 5 && len(text) <= 40 && strings.ContainsAny(text, "0123456789")
}

// unguard removes what keeps a spreadsheet from running a cell: a leading apostrophe, as in
// cgtdb's own exports, or Excel's ="1/2". A label may begin with an apostrophe of its own.
func unguard(f field, text string) string {
	if len(text) > 2 && strings.HasPrefix(text, `="`) && strings.IndexByte(text[2:], '"') == len(text)-3 {
		return trim(text[2 : len(text)-1])
	}
	rest, guarded := strings.CutPrefix(text, "'")
	rest = trim(rest)
	if guarded && (f != label || strings.IndexAny(rest, "=+-@") == 0) {
		return rest
	}
	return text
}

// isMissing holds for the ways in which tables, pandas and R write an empty cell.
func isMissing(text string) bool {
	switch text {
	case "-", "--", "\u2014", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", `\N`:
		return true
	}
	return false
}

// Excerpt shortens a text for a message.
func Excerpt(text string) string {
	if len(text) <= excerptLength+len("...") {
		return text
	}
	return strings.ToValidUTF8(text[:excerptLength], "") + "..."
}
