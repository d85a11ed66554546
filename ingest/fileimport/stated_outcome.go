package fileimport

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// outcome contradicts only a text that names one outcome under the row's ruleset and convention.
func (r *solvedRow) outcome(ctx context.Context, stated string) (found string, same bool, err error) {
	found = r.result.Outcome
	traits := r.result.Convention.Traits()
	switch {
	case stated == found:
		same = true
	case traits.ByStarter:
		same, err = r.isClass(ctx, stated)
	case traits.Own:
		same, err = r.isLeaders(stated)
	case traits.Numeric:
		same, err = r.isPoint(stated)
	case threeSigns.MatchString(stated):
		same = r.result.Convention.SameOutcome(stated, solver.Outcome(found), r.solver.Info().Players)
	default:
		err = r.noOutcome()
	}
	return found, same, err
}

// threeSigns matches an outcome under Cincotti's convention.
var threeSigns = regexp.MustCompile(`^([<>=|][ ,.]*){3}(?i::number|:game)?$`)

func (r *solvedRow) noOutcome() error {
	return input.Errorf("it does not name one outcome of %s under the convention %s, where this position's is %s",
		r.solver.Info().Name, r.result.Convention, r.result.Outcome)
}

// isClass checks an outcome that has a result for each starter.
func (r *solvedRow) isClass(ctx context.Context, stated string) (bool, error) {
	c, players := r.result.Convention, r.solver.Info().Players
	if players == 2 && startResults.MatchString(stated) {
		return r.areStartResults(stated), nil
	}
	word := classWord(stated)
	spellings := []string{stated, word}
	if players == 2 {
		class, err := r.twoPlayerClass(ctx, word)
		if err != nil {
			return false, err
		}
		spellings = append(spellings, class)
	}
	for _, spelling := range spellings {
		if _, ok := c.ParseOutcome(spelling, players); ok {
			return c.SameOutcome(spelling, solver.Outcome(r.result.Outcome), players), nil
		}
	}
	return false, r.noOutcome()
}

var classPhrase = regexp.MustCompile(`(?i)^(?:the |player |win for (?:the )?)?(.+?)(?:[ -]player)?(?:[ -](?:wins?|positions?))?$`)

// classWord finds the first of "First player wins", and the P of "𝒫-position".
func classWord(text string) string {
	parts := classPhrase.FindStringSubmatch(norm.NFKC.String(text))
	if parts == nil {
		return text
	}
	return parts[1]
}

// A vocabulary gives the outcome class for each of its words, in lower case and without spaces.
type vocabulary map[string]string

var (
	// signs compare a value with 0, so they say nothing of misère play.
	signs = vocabulary{
		"positive": "L", "negative": "R", "zero": "P", "fuzzy": "N",
		">0": "L", "<0": "R", "=0": "P", "||0": "N",
	}
	// Where the players differ, 1 could be Left, and a win could be anyone's.
	impartialWords = vocabulary{"1": "N", "2": "P", "w": "N", "win": "N", "winning": "N", "loss": "P", "lose": "P", "losing": "P"}

	colours = vocabulary{"black": "L", "white": "R", "blue": "L", "red": "R", "x": "L", "o": "R"}

	rulesetWords = map[string][]vocabulary{
		// The tables of Breuker, Uiterwijk and van den Herik have V, H, 1 and 2.
		"domineering":    {{"v": "L", "vertical": "L", "h": "R", "horizontal": "R", "1": "N", "2": "P"}},
		"toads":          {{"toads": "L", "frogs": "R"}},
		"hackenbush:2":   {colours, {"a": "L", "b": "R"}},
		"clobber":        {colours, {"b": "L", "w": "R"}},
		"rgb-hackenbush": {colours},
		"amazons":        {colours},
		"nogo":           {colours},
		"konane":         {colours},
		"toppling":       {colours},
		"push":           {colours},
		"shove":          {colours},
		"col":            {colours},
		"snort":          {colours},
	}
)

// twoPlayerClass returns L, R, N or P for a word that the convention does not know itself, or else nothing.
func (r *solvedRow) twoPlayerClass(ctx context.Context, word string) (string, error) {
	word = strings.ToLower(strings.ReplaceAll(word, " ", ""))
	for _, words := range rulesetWords[r.solver.Info().Name] {
		if class, ok := words[word]; ok {
			return class, nil
		}
	}
	if class, ok := signs[word]; ok && r.result.Convention.Reduces(2) {
		return class, nil
	}
	class, ok := impartialWords[word]
	if !ok && word != "l" {
		return "", nil
	}
	impartial, err := r.isOfImpartialRuleset(ctx)
	switch {
	case err != nil || !impartial:
		return "", err
	case word == "l":
		return "", input.Errorf("in an impartial game it could be Left or a loss; write P for a loss")
	}
	return class, nil
}

const startResult = `(Left|Right) (wins|loses) moving first`

var (
	oneStartResult = regexp.MustCompile(startResult)
	startResults   = regexp.MustCompile(`^` + startResult + `(, ` + startResult + `)*$`)
)

// areStartResults checks a claim on only one starter's half of the outcome, as the test files of MCGS can make.
func (r *solvedRow) areStartResults(stated string) bool {
	for _, parts := range oneStartResult.FindAllStringSubmatch(stated, -1) {
		starter := solver.Player(slices.Index([]string{"Left", "Right"}, parts[1]))
		wins := r.result.Convention.Ending(r.solver.Info(), solver.Outcome(r.result.Outcome), starter).Wins(starter)
		if wins != (parts[2] == "wins") {
			return false
		}
	}
	return true
}

var letterGaps = strings.NewReplacer(" ", "", ",", "", ".", "")

// isLeaders checks an outcome under a ruleset's own convention: some players in any order, or a draw.
func (r *solvedRow) isLeaders(stated string) (bool, error) {
	info := r.solver.Info()
	word := strings.ToUpper(letterGaps.Replace(classWord(stated)))
	if info.Formless && slices.Contains([]string{"DRAW", "DRAWN", "TIE"}, word) {
		return r.result.Outcome == "draw", nil
	}
	named := ""
	for _, letter := range strings.Split(info.Letters(), "") {
		if strings.Contains(word, letter) {
			named += letter
		}
	}
	if named == "" || len(named) != len(word) {
		return false, r.noOutcome()
	}
	return named == r.result.Outcome, nil
}

// isPoint checks a point of the lattice, which a game may lack.
func (r *solvedRow) isPoint(stated string) (bool, error) {
	found, hasPoint := readPoint(r.result.Outcome)
	point, statesPoint := readPoint(stated)
	switch {
	case strings.EqualFold(stated, "none"):
		return !hasPoint, nil
	case !statesPoint || len(point) != r.solver.Info().Players:
		return false, r.noOutcome()
	case !hasPoint:
		return false, nil
	}
	return samePoint(stated, found)
}
