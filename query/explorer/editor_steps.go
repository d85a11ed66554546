package explorer

import (
	"cmp"
	"html/template"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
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

// editorNames lists the rulesets that have an editor of either kind.
func editorNames(rulesets solver.Registry) []string {
	return append(solver.NamesOf[solver.BoardGame](rulesets), solver.NamesOf[solver.Editor](rulesets)...)
}

// hasEdits reports whether a position is one that stepEditor can change.
func hasEdits(s *solver.Solver, p solver.Position) bool {
	editor, ok := s.Ruleset().(solver.Editor)
	if !ok || solver.IsLiteral(p) {
		return false
	}
	edits, _ := editor.Edits(p.String())
	return len(edits) > 0
}

// stepEditor edits a position that is on no board, by links. The address has the text as it was edited,
// so that a heap or a vertex keeps its number.
func (e *Explorer) stepEditor(r *request, s *solver.Solver, editor solver.Editor) (page, error) {
	info := s.Info()
	text := cmp.Or(r.Get("board"), r.Get("game"), info.Example)
	position, err := s.Parse(r, text)
	if err != nil {
		return nil, err
	}
	edits, shown := editor.Edits(text)
	if len(edits) == 0 {
		return nil, input.Errorf("%.60q is too large to edit, or is a sum that the editor cannot show", text)
	}
	p := &editorPage{
		game: gameOf(s, position), Board: text, Cells: position.Size(), Sheet: stageOf(info, shown, text),
		Players: playersOf(s.Ruleset()), Rulesets: editorNames(e.rulesets), Examples: []game{{info.Name, info.Example}},
	}
	p.Setup = setupOf(s.Ruleset(), p.Players, text, "Play")
	for i, edit := range edits {
		if i == 0 || edit.Subject != edits[i-1].Subject {
			p.Subjects = append(p.Subjects, subject{Name: edit.Subject})
		}
		last := &p.Subjects[len(p.Subjects)-1]
		last.Edits = append(last.Edits, editOffer{edit.Label, link("/editor", "ruleset", info.Name, "board", edit.Text)})
	}
	if err := p.solve(r, s, position); err != nil && !pastLimit(err) {
		return nil, err
	}
	return p, nil
}

func stageOf(info solver.Info, shown picture.Picture, text string) template.HTML {
	return svg(draw.Shape(info, shown, text).Figure().Within(680, 420, 2.6))
}
