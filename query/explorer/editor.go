package explorer

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

type editorPage struct {
	game
	Board    string  `json:"board"`
	Cells    int     `json:"cells"`
	Outcome  *string `json:"outcome"` // null past the limits
	Birthday *int64  `json:"birthday"`
	Value    *string `json:"value"`
	// Subjects stand in for a sheet if the position is on no board.
	Subjects []subject `json:"subjects,omitempty"`

	Sheet    template.HTML `json:"-"`
	Players  []player      `json:"-"`
	Starts   []start       `json:"-"`
	Examples []game        `json:"-"`
	Rulesets []string      `json:"-"`
	Setup    *setup        `json:"-"`
	Stones   bool          `json:"-"`
}

// sheetCorners are the last cells of the smallest sheets.
var sheetCorners = map[picture.Tiling]picture.Cell{
	picture.Triangles: {Row: 11, Col: 9}, picture.Squares: {Row: 7, Col: 10}, picture.Strip: {Row: 0, Col: 10},
}

// clickTimeLimit is how long a click waits for its outcome.
const clickTimeLimit = 3 * time.Second

func (*editorPage) Title() string { return "Board editor" }

func (e *Explorer) editor(r *request, s *solver.Solver) (page, error) {
	if editor, ok := s.Ruleset().(solver.Editor); ok {
		return e.stepEditor(r, s, editor)
	}
	g, board, err := e.board(r, s)
	if err != nil {
		return nil, err
	}
	if r.Get("board") == "" {
		board = centred(board)
	}
	p := &editorPage{
		game: game{Ruleset: s.Info().Name}, Board: g.parameter(board), Cells: board.Size(),
		Sheet: sheetOf(g, board), Players: playersOf(s.Ruleset()), Rulesets: editorNames(e.rulesets), Stones: len(g.Notation().Stones) > 0,
	}
	p.Setup = setupOf(s.Ruleset(), p.Players, p.Board, "Play")
	for _, example := range g.Examples() {
		p.Examples = append(p.Examples, game{p.Ruleset, example})
	}
	position, err := g.positionOf(r, board)
	if err != nil { // the way to a legal board may lead through one that is not, as in NoGo
		return p, err
	}
	p.game = gameOf(s, position)
	// Past the limits the sheet is still shown, so that the last click can be undone.
	if err := p.solve(r, s, position); err != nil && !pastLimit(err) {
		return nil, err
	}
	return p, nil
}

// centred moves a board to the middle of the smallest sheet, if there is room.
func centred(b picture.Board) picture.Board {
	_, last := b.Bounds()
	corner := sheetCorners[b.Tiling]
	cells := shifted(b, max(0, corner.Row-last.Row)/2, max(0, corner.Col-last.Col)/2)
	if moved := (picture.Board{Tiling: b.Tiling}).With(cells...); fits(moved) {
		return moved
	}
	return b
}

// sheetOf makes each cell a link to the board with the next kind of piece there. The sheet grows with the board.
func sheetOf(g boardGame, board picture.Board) template.HTML {
	_, last := board.Bounds()
	corner := sheetCorners[board.Tiling]
	corner.Col = min(max(corner.Col, last.Col+1), maxSheet-1)
	if board.Tiling != picture.Strip {
		corner.Row = min(max(corner.Row, last.Row+1), maxSheet-1)
	}
	info, pieces := g.solver.Info(), g.Notation().Pieces()
	sheet := draw.Sheet(info, board, corner, func(c picture.Cell) draw.Link {
		next := pieces[(slices.Index(pieces, board.At(c))+1)%len(pieces)]
		verb := "add"
		if player, isStone := next.Owner(); isStone {
			verb = "put " + info.Letter(solver.Player(player)) + " on"
		} else if next == picture.Absent {
			verb = "remove"
		}
		changed := board.With(picture.Change{Cell: c, Piece: next})
		return draw.Link{
			Href: link("/editor", "ruleset", info.Name, "board", g.parameter(changed)), Class: "live cell",
			ID: fmt.Sprintf("cell-%d-%d", c.Row, c.Col), Label: fmt.Sprintf("%s row %d, column %d", verb, c.Row+1, c.Col+1),
		}
	})
	return svg(sheet.Titled("the board "+g.Notation().Write(board)).Within(680, 900, 2.6))
}

func (p *editorPage) solve(r *request, s *solver.Solver, position solver.Position) error {
	ctx, cancel := context.WithTimeout(r, clickTimeLimit)
	defer cancel()
	var request solver.Request
	result, err := solveOrSearch(ctx, s, position, &request)
	if err != nil {
		return err
	}
	p.Outcome, p.Value = &result.Outcome, orNull(result.Value)
	if result.Birthday >= 0 {
		p.Birthday = &result.Birthday
	}
	p.Starts = startsOf(s.Info(), p.Players, result.Convention, result.Outcome)
	return nil
}
