package solver

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A reader reads the literal games of three or more players:
//
//	game  = term {"+" term}
//	term  = "0" | "*" | count "_" player | "(" count "," count "," count ")"
//	      | "{" list {"|" list} "}" | "[" {name "=" game ";"} game "]" | name | position
//	list  = [game {"," game}]
type reader struct {
	*Solver
	text  string
	at    int
	names map[string]form.Form
}

const delimiters = "+,|;{}[]()"

func readLiteral(s *Solver, text string) (Position, error) {
	r := reader{Solver: s, text: text, names: map[string]form.Form{}}
	terms, err := r.terms()
	if err != nil {
		return nil, err
	}
	if r.peek(); r.at < len(text) {
		return nil, r.unexpected("+ or the end of the game")
	}
	literals := make([]Position, len(terms))
	for i, g := range terms {
		literals[i] = s.Literal(g)
	}
	return s.Sum(literals...), nil
}

// peek skips spaces and returns the next byte, or 0 at the end.
func (r *reader) peek() byte {
	for ; r.at < len(r.text); r.at++ {
		if strings.IndexByte(spaces, r.text[r.at]) < 0 {
			return r.text[r.at]
		}
	}
	return 0
}

func (r *reader) accept(symbol byte) bool {
	if r.peek() != symbol {
		return false
	}
	r.at++
	return true
}

func (r *reader) unexpected(wanted string) error {
	if r.at == len(r.text) {
		return input.Syntax(r.text, r.at, "the text ends where %s should be", wanted)
	}
	found, _ := utf8.DecodeRuneInString(r.text[r.at:])
	return input.Syntax(r.text, r.at, "found %q where %s should be", found, wanted)
}

func (r *reader) terms() ([]form.Form, error) {
	var terms []form.Form
	for more := true; more; more = r.accept('+') {
		if r.peek() == '(' {
			moves, err := r.number()
			if err != nil {
				return nil, err
			}
			terms = append(terms, moves...)
			continue
		}
		g, err := r.term()
		if err != nil {
			return nil, err
		}
		terms = append(terms, g)
	}
	return terms, nil
}

func (r *reader) game() (form.Form, error) {
	r.budget.Enter()
	terms, err := r.terms()
	r.budget.Leave()
	var g form.Form
	for _, term := range terms {
		g = r.forms.Add(g, term)
	}
	return g, err
}

func (r *reader) term() (form.Form, error) {
	switch r.peek() {
	case '{':
		return r.braces()
	case '[':
		return r.brackets()
	case '*':
		r.at++
		options := make([][]form.Form, r.info.Players)
		for player := range options {
			options[player] = []form.Form{0}
		}
		return r.forms.Make(options), nil
	}
	start := r.at
	for r.at < len(r.text) && strings.IndexByte(delimiters, r.text[r.at]) < 0 {
		r.at++
	}
	word := strings.TrimRight(r.text[start:r.at], spaces)
	if g, ok := r.names[word]; ok || word == "0" {
		return g, nil
	}
	if count, player, ok := strings.Cut(word, "_"); ok {
		return r.freeMoves(start, strings.Trim(count, spaces), strings.Trim(player, spaces))
	}
	if word == "" {
		return 0, r.unexpected("a game")
	}
	if nameLength(word) == len(word) && len(r.names) > 0 {
		return 0, input.Syntax(r.text, start, "no subgame is named %.40q", word)
	}
	// A ruleset whose positions are literal games would hand the word back for ever.
	if reading := Cache[readingPosition](r.Solver); !*reading {
		*reading = true
		defer func() { *reading = false }()
		p, err := r.ruleset.Parse(r.Solver, word)
		if err != nil {
			return 0, input.Within(r.text, start, err)
		}
		return r.Form(p), nil
	}
	return 0, input.Syntax(r.text, start, "%.40q is not a literal game such as 0, *, 2_%.1s or {0|%s}",
		word, form.PlayerNames(r.info.Players), strings.Repeat("|", r.info.Players-2))
}

type readingPosition bool

func (r *reader) freeMoves(start int, count, name string) (form.Form, error) {
	n, ok := parseCount(count)
	if !ok {
		return 0, input.Syntax(r.text, start, "%.40q is not a number of moves", count)
	}
	names := form.PlayerNames(r.info.Players)
	player := strings.Index(names, name)
	if len(name) != 1 || player < 0 {
		return 0, input.Syntax(r.text, start+len(count)+1, "%.40q is not a player: they are %s",
			name, strings.Join(strings.Split(names, ""), ", "))
	}
	return r.forms.FreeMoves(player, n), nil
}

// parseCount reads digits. A count too large for any depth limit comes back as one just past it.
func parseCount(digits string) (int, bool) {
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n > input.MaxDepth {
		return input.MaxDepth + 1, true
	}
	return n, true
}

// number reads Greene's (x,y,z), and returns its three terms.
func (r *reader) number() ([]form.Form, error) {
	if r.info.Players != 3 {
		return nil, input.Syntax(r.text, r.at, "a number (x,y,z) needs three players")
	}
	r.at++
	var n [3]int
	for i, closer := range []byte(",,)") {
		r.peek()
		digits := len(r.text[r.at:]) - len(strings.TrimLeft(r.text[r.at:], "0123456789"))
		var ok bool
		if n[i], ok = parseCount(r.text[r.at : r.at+digits]); !ok {
			return nil, r.unexpected("a whole number from 0, as in (2,1,0),")
		}
		if r.at += digits; !r.accept(closer) {
			return nil, r.unexpected("the " + string(closer) + " of a number (x,y,z)")
		}
	}
	return []form.Form{r.forms.FreeMoves(0, n[0]+n[1]), r.forms.FreeMoves(1, n[1]+n[2]), r.forms.FreeMoves(2, n[0]+n[2])}, nil
}

func (r *reader) braces() (form.Form, error) {
	open := r.at
	r.at++
	options := make([][]form.Form, 1, r.info.Players)
	for wanted := false; ; {
		switch symbol := r.peek(); {
		case r.at == len(r.text):
			return 0, input.Syntax(r.text, open, "this brace is never closed")
		case symbol == '}' && !wanted:
			if len(options) != r.info.Players {
				return 0, input.Syntax(r.text, r.at, "a game of %d players has %d bars between its braces, not %d",
					r.info.Players, r.info.Players-1, len(options)-1)
			}
			r.at++
			return r.forms.Make(options), nil
		case symbol == '|' && !wanted:
			if len(options) == r.info.Players {
				return 0, input.Syntax(r.text, r.at, "one bar too many for %d players; inside braces, join a board's rows with /", r.info.Players)
			}
			r.at++
			options = append(options, nil)
		default:
			g, err := r.game()
			if err != nil {
				return 0, err
			}
			options[len(options)-1] = append(options[len(options)-1], g)
			if wanted = r.accept(','); !wanted && r.at < len(r.text) && r.peek() != '|' && r.peek() != '}' {
				return 0, r.unexpected("a comma, a bar or }")
			}
		}
	}
}

func (r *reader) brackets() (form.Form, error) {
	open := r.at
	r.at++
	for {
		r.peek()
		start := r.at
		name := r.text[start : start+nameLength(r.text[start:])]
		if r.at += len(name); name == "" || !r.accept('=') {
			r.at, name = start, ""
		} else if _, taken := r.names[name]; taken {
			return 0, input.Syntax(r.text, start, "the name %.40q is given twice", name)
		}
		g, err := r.game()
		switch {
		case err != nil:
			return 0, err
		case name == "" && r.accept(']'):
			return g, nil
		case name != "" && r.accept(';'):
			r.names[name] = g
			defer delete(r.names, name)
		case r.at == len(r.text):
			return 0, input.Syntax(r.text, open, "this bracket is never closed")
		case name == "":
			return 0, r.unexpected("]")
		default:
			return 0, r.unexpected("the ; that ends a definition")
		}
	}
}

// nameLength measures the name that text begins with: a lower-case letter, then letters and digits.
func nameLength(text string) int {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return 0
	}
	return len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz0123456789"))
}
