package files

import (
	"regexp"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

const literalRuleset = "tree:2"

// An mcgsNotation says which ruleset plays the games of a section, and how it spells them.
type mcgsNotation struct {
	ruleset string
	shape   *regexp.Regexp // of a game in MCGS: cgtdb would read much else, and as something else
	example string
	respell func(game string) string
}

const (
	mcgsFraction = `-?\d+( ?/ ?\d+)?`
	mcgsGap      = `( ?, ?| )`
	// usualToads is the parameters of Toads and Frogs: a slide of one cell, and a jump over one opponent.
	usualToads = "1,1,1,0:"
)

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }

// In both programs Left has the X, the vertical dominoes, and the toads that go right.
var (
	asBoard = strings.NewReplacer("X", "x", "O", "o", "|", "/").Replace
	asToads = strings.NewReplacer(usualToads, "", "X", "t", "O", "f").Replace

	kayles = mcgsNotation{"octal:0.77", whole(`\d+`), "7", func(heap string) string { return heap }}
	nimber = mcgsNotation{literalRuleset, whole(`\d+`), "3", func(heap string) string { return "*" + heap }}

	mcgsNotations = map[string]mcgsNotation{
		"amazons":               {"amazons", whole(`[.XO#|]+`), "X..|#.O", asBoard},
		"clobber":               {"clobber", whole(`[.XO|]+`), "XO.|OXO", asBoard},
		"clobber_1xn":           {"clobber", whole(`[.XO]+`), "XO.XO", asBoard},
		"domineering":           {"domineering", whole(`[.#|]+`), "..#|...", asBoard},
		"impartial domineering": {"cram", whole(`[.#|]+`), "..#|...", asBoard},
		"nogo":                  {"nogo", whole(`[.XO#|]+`), "X..|..O", asBoard},
		"nogo_1xn":              {"nogo", whole(`[.XO]+`), "X...O", asBoard},
		"toppling_dominoes":     {"toppling", whole(`[XO#]+`), "XO#X", strings.NewReplacer("X", "x", "O", "o", "#", "e").Replace},
		"gen_toads":             {"toads", whole(usualToads + `[.XO]+`), usualToads + "XX..OO", asToads},
		"kayles":                kayles,
		"impartial kayles":      kayles,
		"nimber":                nimber,
		"impartial nimber":      nimber,
		"integer_game":          {literalRuleset, whole(`-?\d+`), "-3", asNumber},
		"dyadic_rational":       {literalRuleset, whole(mcgsFraction), "-3/8", asNumber},
		"switch_game":           {literalRuleset, whole(mcgsFraction + mcgsGap + mcgsFraction), "(2, -1/2)", asSwitch},
		"up_star":               {literalRuleset, whole(`\*|-?\d+(` + mcgsGap + `\*)?|\*` + mcgsGap + `-?\d+`), "(-2 *)", asUpStar},
	}
)

// fromMCGS spells a game of a section as a term of a sum.
func fromMCGS(section, game string) (ruleset, term string, err error) {
	n, known := mcgsNotations[section]
	switch {
	case section == "":
		return "", "", input.Errorf("no section such as [clobber] comes before this game")
	case !known:
		return "", "", input.Errorf("cgtdb has no ruleset for the game [%s] of MCGS", Excerpt(section))
	case !n.shape.MatchString(game):
		return "", "", input.Errorf("cgtdb reads only such games of [%s] as %s", section, n.example)
	}
	return n.ruleset, n.respell(game), nil
}

var numberPattern = regexp.MustCompile(mcgsFraction)

// asNumber has parentheses, since 3+-1 would be 3 plus a switch.
func asNumber(number string) string { return "(" + strings.ReplaceAll(number, " ", "") + ")" }

func asSwitch(game string) string {
	options := numberPattern.FindAllString(game, 2)
	return strings.ReplaceAll("{"+options[0]+"|"+options[1]+"}", " ", "")
}

func asUpStar(game string) string {
	count, isDown := strings.CutPrefix(numberPattern.FindString(game), "-")
	term := "^" + count
	switch {
	case strings.Trim(count, "0") == "":
		term = "0"
	case isDown:
		term = "v" + count
	}
	if strings.Contains(game, "*") {
		term += "*"
	}
	return term
}
