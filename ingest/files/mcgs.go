package files

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// An mcgsFile is a test file of MCGS, the Minimax-based Combinatorial Game Solver of the University of Alberta:
//
//	{version 1.7}
//	[domineering]
//	/* a square and a strip */
//	..|.. ... {B win, W win}
//
// A section names the game. A row is the sum of the games before a block of commands, which may expect results.
type mcgsFile struct {
	tokens  mcgsTokens
	section string
}

var (
	versionCommand = regexp.MustCompile(`^version \d+(\.\d+)*$`)
	sectionName    = regexp.MustCompile(`^[a-z][a-z0-9_ ]*$`)

	versionLine = regexp.MustCompile(`^\{ *version\b`)
	sectionLine = regexp.MustCompile(`^\[[a-z][a-z0-9_ ]*\]`)
	commandLine = regexp.MustCompile(`\{ *([BWN]( [a-z0-9]+)? *[,}]|winning moves|thermograph)`)
)

// isMCGS does not insist on the version, which MCGS needs only of a file on disk.
func isMCGS(sample []line) bool {
	has := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(sample, func(l line) bool { return pattern.MatchString(trim(l.text)) })
	}
	return has(versionLine) || has(sectionLine) && has(commandLine)
}

func (m *mcgsFile) next() (Row, error) {
	var sum mcgsSum
	for {
		token, err := m.tokens.next()
		switch {
		case errors.Is(err, io.EOF) && sum.line > 0:
			return sum.row(Stated{}, input.Errorf("the file ends without a command such as {B win} after this game")), nil
		case err != nil:
			return Row{}, err
		case token.err != nil:
			return badRow(token.line, "", token.err), nil
		case token.kind == mcgsComment:
			sum.addComment(token.text)
		case token.kind == mcgsSection:
			m.section = token.text
			if !sectionName.MatchString(token.text) {
				return badRow(token.line, token.text, input.Errorf("a section is the name of a game, such as [clobber]")), nil
			}
		case token.kind == mcgsGame:
			sum.add(m.section, token, m.tokens.lines)
		case versionCommand.MatchString(token.text):
		default:
			sum.line = cmp.Or(sum.line, token.line)
			return sum.row(expectedResults(token.text)), nil
		}
	}
}

// An mcgsSum gathers what comes before a block of commands.
type mcgsSum struct {
	line             int // of its first game, or 0
	section, ruleset string
	terms            []string
	length           int
	label            string
	err              error
}

// maxLabel is the length at which a label takes no more comments.
const maxLabel = 1000

// addComment leaves out those that begin with _, as MCGS does in its own reports.
func (s *mcgsSum) addComment(text string) {
	if !strings.HasPrefix(text, "_") && len(s.label) < maxLabel {
		s.label = trim(s.label + " " + text)
	}
}

func (s *mcgsSum) add(section string, game mcgsToken, lines *lineReader) {
	ruleset, term, err := fromMCGS(section, game.text)
	if err != nil {
		ruleset, term = section, game.text
	}
	if s.line == 0 {
		s.line, s.section, s.ruleset = game.line, section, ruleset
	}
	if err == nil && ruleset != s.ruleset {
		err = input.Errorf("the sum has games of both [%s] and [%s], but a stored position is of one ruleset", s.section, section)
	}
	s.length += len(term) + len("+")
	if lines.overflows(s.length) {
		err = lines.lengthError()
	} else {
		s.terms = append(s.terms, term)
	}
	s.err = cmp.Or(s.err, err)
}

func (s *mcgsSum) row(stated Stated, err error) Row {
	row := Row{Line: s.line, Ruleset: s.ruleset, Position: strings.Join(s.terms, "+"), Label: s.label, Stated: stated, Err: cmp.Or(s.err, err)}
	switch {
	case s.err != nil:
		// Whatever the terms are, no ruleset may take them for its own when the rejects are imported.
		row.Ruleset = "[" + s.section + "]"
	case len(s.terms) == 0:
		row.Ruleset, row.Position = literalRuleset, "0"
	}
	return row
}

var (
	// command matches up to the next comma, but for those in the points of a thermograph.
	command = regexp.MustCompile(`(\([^()]*\)|[^,])+`)

	asksOnly       = regexp.MustCompile(`^([BWN]|winning moves [BWN]|thermograph|)$`)
	expectsNimber  = regexp.MustCompile(`^N (\d+)$`)
	expectsAnother = regexp.MustCompile(`^(winning moves [BWN]|thermograph) [^{]*$`)

	// Black is Left in every game of MCGS.
	starterResults = map[string]string{
		"B win": "Left wins moving first", "B loss": "Left loses moving first",
		"W win": "Right wins moving first", "W loss": "Right loses moving first",
	}
	classes = map[string]string{"B win, W loss": "L", "B loss, W win": "R", "B win, W win": "N", "B loss, W loss": "P"}
)

// expectedResults reads a block of commands.
func expectedResults(block string) (Stated, error) {
	var stated Stated
	var starts, others []string
	for _, text := range command.FindAllString(block, -1) {
		text = trim(text)
		nimber := expectsNimber.FindStringSubmatch(text)
		switch {
		case asksOnly.MatchString(text):
		case starterResults[text] != "":
			starts = append(starts, text)
		case nimber != nil && stated.Grundy != "" && stated.Grundy != nimber[1]:
			return stated, input.Errorf("the commands expect both the nim values %s and %s", stated.Grundy, nimber[1])
		case nimber != nil:
			stated.Grundy = nimber[1]
		case expectsAnother.MatchString(text):
			others = append(others, text)
		default:
			return stated, input.Errorf("%q is no command of MCGS, such as B win, W loss or N 3", Excerpt(text))
		}
	}
	stated.Outcome = expectedOutcome(starts)
	stated.Other = strings.Join(others, ", ")
	return stated, nil
}

// expectedOutcome gives the outcome class if there is a result for each starter, and else says what there is.
func expectedOutcome(starts []string) string {
	slices.Sort(starts)
	starts = slices.Compact(starts)
	if class, ok := classes[strings.Join(starts, ", ")]; ok {
		return class
	}
	for i, start := range starts {
		starts[i] = starterResults[start]
	}
	return strings.Join(starts, ", ")
}
