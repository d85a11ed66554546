package files

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A field is what a column means.
type field int

const (
	position field = iota
	ruleset
	label
	convention
	outcome
	birthday
	value
	temperature
	mean
	grundy
	fieldCount
)

// fieldNames holds the names of each field, as [fold] leaves them. The first is its own, which
// wins over the others: a table may have a `position` beside a `game` that names the ruleset.
var fieldNames = [fieldCount][]string{
	position:    {"position", "board", "grid", "game"},
	ruleset:     {"ruleset"},
	label:       {"label"},
	convention:  {"convention"},
	outcome:     {"outcome", "outcomeclass", "claimedoutcome"},
	birthday:    {"birthday", "claimedbirthday"},
	value:       {"value", "canonical", "canonicalform", "claimedvalue"},
	temperature: {"temperature", "claimedtemperature"},
	mean:        {"mean", "meanvalue", "claimedmean"},
	grundy: {
		"grundy", "grundyvalue", "grundynumber", "nimvalue", "nimber", "sg", "sgvalue",
		"spraguegrundy", "spraguegrundyvalue", "spraguegrundynumber", "claimedgrundy",
	},
}

func (f field) String() string { return fieldNames[f][0] }

// fold drops the letter case and the gaps between words.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isPadding(r) || r == '_' || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// A header says which column holds each field.
type header struct {
	names   []string
	columns [fieldCount]int // -1 for a field that is absent
	known   int             // how many fields are present
	err     error           // set if two columns compete for a field
}

// readHeader returns nil if no name is that of the position column.
func readHeader(names []string, column string) *header {
	h := &header{names: names}
	folded := make([]string, len(names))
	for i, name := range names {
		h.names[i] = trim(name)
		folded[i] = fold(name)
	}
	for f, aliases := range fieldNames {
		if field(f) == position && column != "" {
			aliases = []string{fold(column)}
		}
		if slices.Contains(folded, aliases[0]) {
			aliases = aliases[:1]
		}
		h.columns[f] = -1
		for i, name := range folded {
			switch {
			case !slices.Contains(aliases, name):
			case h.columns[f] < 0:
				h.columns[f] = i
				h.known++
				folded[i] = "" // with --column value, that column states no value
			case h.err == nil:
				h.err = ambiguous(field(f), h.names[h.columns[f]], h.names[i])
			}
		}
		if h.columns[position] < 0 {
			return nil
		}
	}
	return h
}

func ambiguous(f field, first, second string) error {
	advice := "rename one"
	if f == position && fold(first) != fold(second) {
		advice = "choose one with --column"
	}
	return input.Errorf("both %q and %q could be the %s column; %s", first, second, f, advice)
}

// isLikelierThan compares h with an earlier row, which may be a title that happens to read "Board".
func (h *header) isLikelierThan(earlier *header) bool {
	return h != nil && (earlier == nil || h.known > earlier.known)
}

// isRepeated holds for the header again, as in files joined with cat.
func (h *header) isRepeated(cells []string) bool {
	at := h.columns[position]
	return h.names != nil && at < len(cells) && trim(cells[at]) == h.names[at] &&
		slices.EqualFunc(trimRow(cells), trimRow(h.names), func(cell, name string) bool { return trim(cell) == name })
}

// A record is the cells of a line, or of a row of a sheet.
type record struct {
	number int
	cells  []string
}

// check refuses a header that is ambiguous, or that would pass over a position among the titles above it.
func (h *header) check(number int, titles []record, options Options) error {
	if h.err != nil {
		return input.Errorf("line %d: %w", number, h.err)
	}
	for _, title := range titles {
		cells := filled(title.cells)
		if len(cells) > 0 && options.IsPosition(cells[0]) {
			return input.Errorf("line %d reads as a position, but the header is below it on line %d; "+
				"delete it, move it down, or begin it with --", title.number, number)
		}
	}
	// One word may itself be a position, as GAME is where letters are pieces.
	names := filled(h.names)
	if len(names) == 1 && options.Column == "" && options.IsPosition(names[0]) {
		return input.Errorf("line %d: %q is both a header and a position; "+
			"pass --column %[2]s if it is the header, or put a line `position` above it and pass --column position", number, names[0])
	}
	return nil
}

const addHeader = "add a header"

func noPositionColumn(names []string, options Options, advice string) error {
	const shown = 12
	names = filled(names)
	for i, name := range names {
		names[i] = strconv.Quote(Excerpt(name))
	}
	if len(names) > shown {
		names = append(names[:shown], "...")
	}
	if options.Column != "" {
		return input.Errorf("no column is named %q among %s", options.Column, strings.Join(names, ", "))
	}
	return input.Errorf("no column is named position, board, grid or game among %s; %s, or name one with --column",
		strings.Join(names, ", "), advice)
}

// trimRow drops the empty cells at the end.
func trimRow(cells []string) []string {
	for len(cells) > 0 && trim(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// filled returns the cells that hold something, trimmed.
func filled(cells []string) []string {
	var texts []string
	for _, cell := range cells {
		cell = trim(cell)
		if cell != "" {
			texts = append(texts, cell)
		}
	}
	return texts
}
