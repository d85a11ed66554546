package reach

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A token is a piece of SQL, a user's or a plan's.
type token struct {
	kind     tokenKind
	text     string // without quotes; a word is in lower case
	from, to int    // its bytes in the SQL
}

type tokenKind int

const (
	symbol tokenKind = iota
	word
	quotedName
	quotedText
	number
	comment // or white space
)

func (t token) is(text string) bool { return (t.kind == symbol || t.kind == word) && t.text == text }

func (t token) isName() bool { return t.kind == word || t.kind == quotedName }

// tokenPattern has a group for each tokenKind from word on. Dollar quotes and block comments are
// no regular language, so it finds only their beginnings.
var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	const letter = `a-z_\x{80}-\x{10ffff}`
	return regexp.MustCompile(`^(?is:(e'(?:[^'\\]|\\.|'')*'|'(?:[^']|'')*'|\$(?:[` + letter + `][\d` + letter + `]*)?\$)` +
		`|("(?:[^"]|"")*")|([` + letter + `][\d$` + letter + `]*)|(\d+(?:\.\d*)?)|(\s+|--[^\n\r]*|/\*)` +
		`|::|->>?|[<>=!~|]+|.)`)
})

var patternGroups = []tokenKind{quotedText, quotedName, word, number, comment}

// tokens leaves out comments. It takes any text, since PostgreSQL is the judge of what is SQL.
func tokens(sql string) (all []token) {
	for from := 0; from < len(sql); {
		t := firstToken(sql[from:])
		t.from, t.to = from, from+t.to
		if t.kind != comment {
			all = append(all, t)
		}
		from = t.to
	}
	return all
}

func firstToken(sql string) token {
	match := tokenPattern().FindStringSubmatch(sql)
	t := token{text: match[0], to: len(match[0])}
	for i, kind := range patternGroups {
		if match[i+1] != "" {
			t.kind = kind
		}
	}
	switch {
	case t.kind == word:
		t.text = strings.ToLower(t.text)
	case t.kind == quotedText && t.text[0] == '$':
		inside, rest, _ := strings.Cut(sql[t.to:], t.text)
		t.text, t.to = inside, len(sql)-len(rest)
	case t.kind == quotedText || t.kind == quotedName:
		t.text = unquote(t.text)
	case t.text == "/*":
		t.to = endOfComment(sql)
	}
	return t
}

// unquote leaves backslashes as they are: a plan has no E'...'.
func unquote(quoted string) string {
	quote := quoted[len(quoted)-1:]
	_, inside, _ := strings.Cut(quoted[:len(quoted)-1], quote)
	return strings.ReplaceAll(inside, quote+quote, quote)
}

// endOfComment returns the length of the block comment at the start, in which others may nest.
func endOfComment(sql string) int {
	depth := 0
	for at := 0; at+1 < len(sql); at++ {
		switch sql[at : at+2] {
		case "/*":
			depth++
			at++
		case "*/":
			depth--
			at++
		}
		if depth == 0 {
			return at + 1
		}
	}
	return len(sql)
}

// Statements divides a script at its semicolons.
func Statements(script string) (statements []string) {
	from, to := -1, -1
	for _, t := range append(tokens(script), token{text: ";"}) {
		switch {
		case t.is(";") && from >= 0:
			statements = append(statements, script[from:to])
			from = -1
		case t.is(";"):
		case from < 0:
			from, to = t.from, t.to
		default:
			to = t.to
		}
	}
	return statements
}

// queryIn returns the query that a statement is, or that fills the table which it creates, or else "".
func queryIn(statement string) string {
	all := tokens(statement)
	beginsQuery := func(t token) bool {
		return slices.ContainsFunc([]string{"select", "with", "table", "values", "("}, t.is)
	}
	if beginsQuery(all[0]) {
		return statement
	}
	as := slices.IndexFunc(all, func(t token) bool { return t.is("as") })
	if !all[0].is("create") || as < 0 || as+1 == len(all) {
		return ""
	}
	isFilled := slices.ContainsFunc(all[:as], func(t token) bool { return t.is("table") || t.is("materialized") })
	isDeclared := slices.ContainsFunc(all[:as], func(t token) bool { return t.is("generated") || t.is("function") })
	if !isFilled || isDeclared || !beginsQuery(all[as+1]) {
		return ""
	}
	return statement[all[as+1].from:]
}
