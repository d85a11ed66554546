package explorer

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A subject is one thing that an editor can change, such as a heap, with the ways to change it.
type subject struct {
	Name  string      `json:"subject"`
	Edits []editOffer `json:"edits"`
}

type editOffer struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

// A steppedTerm is one that an editor can change, with those changes and its picture.
type steppedTerm struct {
	text  string
	edits []solver.Edit
	shown picture.Picture
}

// stepsOf takes a text whole if the editor can, or else term by term. Either keeps the text as it was
// edited, so that a heap or a vertex keeps its number. It returns nothing if some term cannot be changed.
func stepsOf(editor solver.Editor, text string) []steppedTerm {
	edits, shown := editor.Edits(text)
	if len(edits) > 0 {
		return []steppedTerm{{text, edits, shown}}
	}
	texts := strings.Split(text, "+")
	if len(texts) == 1 || len(texts) > maxEditedTerms {
		return nil
	}
	var terms []steppedTerm
	for _, term := range texts {
		stepped := stepsOf(editor, strings.TrimSpace(term))
		if stepped == nil {
			return nil
		}
		terms = append(terms, stepped...)
	}
	return terms
}

// laySteps shows a position that is on no board, with a link for each small change to it.
func (p *editorPage) laySteps(s *solver.Solver, position solver.Position) {
	var terms []steppedTerm
	if editor, ok := s.Ruleset().(solver.Editor); ok && !solver.IsLiteral(position) {
		terms = stepsOf(editor, p.Board)
		if terms == nil { // the text may be in a spelling that only the solver reads
			terms = stepsOf(editor, position.String())
		}
	}
	if terms == nil {
		p.Figures = []template.HTML{svg(draw.Position(s.Ruleset(), position).Figure().Within(600, 360, 2.6))}
		return
	}
	var figures []draw.Figure
	for i, term := range terms {
		figures = append(figures, draw.Shape(s.Info(), term.shown, term.text).Numbered().Figure())
		p.listEdits(terms, i)
	}
	width, _ := partBox(len(terms))
	p.Figures = atOneScale(figures, width, stepsHeight)
}

// stepsHeight fits the stage in board.css. That is fixed, so that no link moves as the picture grows.
const stepsHeight = 230

func (p *editorPage) listEdits(terms []steppedTerm, changed int) {
	texts := make([]string, len(terms))
	for i, term := range terms {
		texts[i] = term.text
	}
	prefix := ""
	if len(terms) > 1 {
		prefix = "part " + strconv.Itoa(changed+1) + ", "
	}
	for _, edit := range terms[changed].edits {
		name := prefix + edit.Subject
		if len(p.Subjects) == 0 || p.Subjects[len(p.Subjects)-1].Name != name {
			p.Subjects = append(p.Subjects, subject{Name: name})
		}
		texts[changed] = edit.Text
		last := &p.Subjects[len(p.Subjects)-1]
		last.Edits = append(last.Edits, editOffer{edit.Label, p.Setup.link("/editor", "board", joinTerms(texts))})
	}
}
