package solver

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/internal/scan"
)

// A reader reads the literal games of three or more players:
//
//	game  = term {"+" term}
//	term  = "0" | "*" | count "_" player | "(" count "," count "," count ")"
//	      | "{" list {"|" list} "}" | "[" {name "=" game ";"} game "]" | name | position
//	list  = [game {"," game}]
type reader struct {
	*Solver
	scan.Scanner
	names map[string]form.Form
}

const delimiters = "+,|;{}[]()"

// ParseLiteral reads a sum of literal games, for a ruleset whose positions they are.
// Like [Ruleset.Parse], it runs inside the budget.
func (s *Solver) ParseLiteral(text string) (Position, error) {
	if s.info.Players == 2 {
		v, err := s.Values().Parse(text)
		if err != nil {
			return nil, err
		}
		return s.LiteralValue(v), nil
	}
	r := reader{Solver: s, Scanner: scan.Scanner{Text: text, Noun: "text"}, names: map[string]form.Form{}}
	terms, err := r.terms()
	if err != nil {
		return nil, err
	}
	if !r.Done() {
		return nil, r.Unexpected("+ or the end of the game")
	}
	literals := make([]Position, len(terms))
	for i, g := range terms {
		literals[i] = s.Literal(g)
	}
	return s.Sum(literals...), nil
}

func (r *reader) terms() ([]form.Form, error) {
	var terms []form.Form
	for more := true; more; more = r.Accept("+") {
		r.SkipSpace()
		if r.Peek() == '(' {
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
	switch r.Peek() {
	case '{':
		return r.braces()
	case '[':
		return r.brackets()
	case '*':
		r.At++
		if r.SeesDigit() {
			return 0, input.Syntax(r.Text, r.At, "a star has no count among %d players: a value such as *2 is for two, in the ruleset tree:2", r.info.Players)
		}
		return r.forms.Make(slices.Repeat([][]form.Form{{0}}, r.info.Players)), nil
	}
	start := r.At
	for !r.Done() && strings.IndexByte(delimiters, r.Peek()) < 0 {
		r.At++
	}
	word := scan.Trim(r.Text[start:r.At])
	if g, ok := r.names[word]; ok || word == "0" {
		return g, nil
	}
	if count, player, ok := strings.Cut(word, "_"); ok {
		return r.freeMoves(start, scan.Trim(count), scan.Trim(player))
	}
	if word == "" {
		return 0, r.Unexpected("a game")
	}
	if nameLength(word) == len(word) && len(r.names) > 0 {
		return 0, input.Syntax(r.Text, start, "no subgame is named %.40q", word)
	}
	// A ruleset whose positions are literal games would hand the word back for ever.
	if reading := Cache[readingPosition](r.Solver); !*reading {
		*reading = true
		defer func() { *reading = false }()
		p, err := r.ruleset.Parse(r.Solver, word)
		if err != nil {
			return 0, input.Within(r.Text, start, err)
		}
		return r.Form(p), nil
	}
	return 0, input.Syntax(r.Text, start, "%.40q is not a literal game such as 0, *, 2_%.1s or {0|%s}",
		word, form.PlayerNames(r.info.Players), strings.Repeat("|", r.info.Players-2))
}

type readingPosition bool

func (r *reader) freeMoves(start int, count, name string) (form.Form, error) {
	n, ok := parseCount(count)
	if !ok {
		return 0, input.Syntax(r.Text, start, "%.40q is not a number of moves", count)
	}
	names := form.PlayerNames(r.info.Players)
	player := playerOf(names, name)
	if player == Nobody {
		return 0, input.Syntax(r.Text, start+len(count)+1, "%.40q is not a player: they are %s",
			name, strings.Join(strings.Split(names, ""), ", "))
	}
	return r.forms.FreeMoves(int(player), n), nil
}

// parseCount reads digits. A count too large for any depth limit comes back as one just past it.
func parseCount(digits string) (int, bool) {
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	n, _ := strconv.Atoi(digits) // the largest int, if it is larger
	return min(n, input.MaxDepth+1), true
}

// number reads Greene's (x,y,z), and returns its three terms.
func (r *reader) number() ([]form.Form, error) {
	if r.info.Players != 3 {
		return nil, input.Syntax(r.Text, r.At, "a number (x,y,z) needs three players")
	}
	r.At++
	var n [3]int
	for i, closer := range []string{",", ",", ")"} {
		r.SkipSpace()
		count, ok := parseCount(r.Digits())
		if !ok {
			return nil, r.Unexpected("a whole number from 0, as in (2,1,0),")
		}
		n[i] = count
		if !r.Accept(closer) {
			return nil, r.Unexpected("the " + closer + " of a number (x,y,z)")
		}
	}
	return []form.Form{r.forms.FreeMoves(0, n[0]+n[1]), r.forms.FreeMoves(1, n[1]+n[2]), r.forms.FreeMoves(2, n[0]+n[2])}, nil
}

func (r *reader) braces() (form.Form, error) {
	open := r.At
	r.At++
	options := make([][]form.Form, 1, r.info.Players)
	for wanted := false; ; {
		r.SkipSpace()
		symbol := r.Peek()
		switch {
		case r.Done():
			return 0, input.Syntax(r.Text, open, "this brace is never closed")
		case symbol == '}' && !wanted:
			if len(options) != r.info.Players {
				return 0, input.Syntax(r.Text, r.At, "a game of %d players has %d bars between its braces, not %d",
					r.info.Players, r.info.Players-1, len(options)-1)
			}
			r.At++
			return r.forms.Make(options), nil
		case symbol == '|' && !wanted:
			if len(options) == r.info.Players {
				return 0, input.Syntax(r.Text, r.At, "one bar too many for %d players; inside braces, join a board's rows with /", r.info.Players)
			}
			r.At++
			options = append(options, nil)
		default:
			g, err := r.game()
			if err != nil {
				return 0, err
			}
			options[len(options)-1] = append(options[len(options)-1], g)
			wanted = r.Accept(",")
			if !wanted && !r.Done() && !r.Sees("|", "}") {
				return 0, r.Unexpected("a comma, a bar or }")
			}
		}
	}
}

func (r *reader) brackets() (form.Form, error) {
	open := r.At
	r.At++
	for {
		r.SkipSpace()
		start := r.At
		name := r.Text[start : start+nameLength(r.Text[start:])]
		r.At += len(name)
		if name == "" || !r.Accept("=") {
			r.At, name = start, ""
		} else if _, taken := r.names[name]; taken {
			return 0, input.Syntax(r.Text, start, "the name %.40q is given twice", name)
		}
		g, err := r.game()
		switch {
		case err != nil:
			return 0, err
		case name == "" && r.Accept("]"):
			return g, nil
		case name != "" && r.Accept(";"):
			r.names[name] = g
			defer delete(r.names, name)
		case r.Done():
			return 0, input.Syntax(r.Text, open, "this bracket is never closed")
		case name == "":
			return 0, r.Unexpected("]")
		default:
			return 0, r.Unexpected("the ; that ends a definition")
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
