package explorer

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// sheets hold the boards that are edited: one, or one for each term of a sum that no single board spells.
// No click on a cell changes their size, so nothing moves under the pointer.
type sheets struct {
	boardGame
	boards []picture.Board
	corner picture.Cell // the last cell of each
}

// A sheetStyle has the last cell of the smallest sheet of a tiling, and a scale at which that fills a phone.
type sheetStyle struct {
	corner picture.Cell
	scale  float64
}

var sheetStyles = map[picture.Tiling]sheetStyle{
	picture.Triangles: {picture.Cell{Row: 11, Col: 7}, 2.2},
	picture.Squares:   {picture.Cell{Row: 7, Col: 7}, 2.6},
	picture.Strip:     {picture.Cell{Row: 0, Col: 7}, 2.6},
}

// growth is the rows or columns that a sheet gains at once. It is even, so that no triangle flips.
const growth = 2

// laySheets reads the parameter board, which keeps its place on the sheet, or else any spelling of a
// position. A literal game gets no sheet.
func (p *editorPage) laySheets(r *request, g boardGame) error {
	sh := sheets{boardGame: g, corner: sheetStyles[g.Notation().Tiling].corner}
	if err := sh.resize(r.Get("sheet")); err != nil {
		return err
	}
	if !sh.readPlaced(r.Get("board")) {
		if err := sh.readPosition(r, cmp.Or(p.Board, "0")); err != nil {
			return err
		}
	}
	if sh.boards == nil {
		return nil
	}
	p.Board, p.Sheet, p.Stones = sh.parameter(), sh.size(), len(g.Notation().Stones) > 0
	p.Setup.Board = sh.sum()
	p.Setup.placed, p.Text = p.Setup.Board, p.Setup.Board
	for i, b := range sh.boards {
		p.Cells += b.Size()
		p.Sheets = append(p.Sheets, sh.draw(i, p.Setup))
	}
	p.Growths = sh.growths(p.Setup)
	return nil
}

// resize reads rows and columns, as in 10x12.
func (sh *sheets) resize(size string) error {
	if size == "" {
		return nil
	}
	down, across, _ := strings.Cut(size, "x")
	rows, _ := strconv.Atoi(down) // 0 if it is no number
	cols, _ := strconv.Atoi(across)
	if min(rows, cols) < 1 || max(rows, cols) > maxSheet {
		return input.Errorf("sheet must be rows and columns up to %d, as in 10x12, not %.40q", maxSheet, size)
	}
	sh.reach(picture.Cell{Row: rows - 1, Col: cols - 1})
	return nil
}

// reach makes the sheets hold a cell, as far as they can.
func (sh *sheets) reach(c picture.Cell) {
	sh.corner.Col = min(max(sh.corner.Col, c.Col), maxSheet-1)
	if sh.Notation().Tiling != picture.Strip {
		sh.corner.Row = min(max(sh.corner.Row, c.Row), maxSheet-1)
	}
}

func (sh *sheets) readPlaced(text string) bool {
	var boards []picture.Board
	for term := range strings.SplitSeq(text, "+") {
		b, ok := sh.placed(term)
		if !ok || len(boards) == maxEditedTerms {
			return false
		}
		boards = append(boards, b)
	}
	for _, b := range boards {
		_, last := b.Bounds()
		sh.reach(last)
	}
	sh.boards = boards
	return true
}

// readPosition sets a position in the middle of its sheets, with a margin.
func (sh *sheets) readPosition(r *request, text string) error {
	refusal := input.Errorf("%.60q is not a board of %s within %d rows and columns", text, sh.solver.Info().Name, maxSheet)
	p, err := sh.solver.Parse(r, text)
	if err != nil {
		return fmt.Errorf("%w: %w", refusal, err)
	}
	if solver.IsLiteral(p) {
		return nil
	}
	whole, ok := sh.boardOf(r, p)
	sh.boards = []picture.Board{whole}
	if !ok {
		sh.boards, ok = sh.boardsOfParts(p)
		if !ok {
			return refusal
		}
	}
	for _, b := range sh.boards {
		_, last := b.Bounds()
		sh.reach(picture.Cell{Row: last.Row + 2, Col: last.Col + 2})
	}
	for i, b := range sh.boards {
		sh.boards[i] = sh.centred(b)
	}
	return nil
}

// boardsOfParts reports false unless they are few, and each fits a sheet.
func (g boardGame) boardsOfParts(p solver.Position) (boards []picture.Board, ok bool) {
	for _, part := range p.Parts() {
		b, ok := g.Picture(part).(picture.Board)
		if !ok || !fits(b) || len(boards) == maxEditedTerms {
			return nil, false
		}
		boards = append(boards, b)
	}
	return boards, true
}

func (sh *sheets) centred(b picture.Board) picture.Board {
	_, last := b.Bounds()
	middle := shifted(b, (sh.corner.Row-last.Row)/2, (sh.corner.Col-last.Col)/2)
	_, last = middle.Bounds()
	if last.Row > sh.corner.Row { // triangles went a row further
		return b
	}
	return middle
}

// parameter keeps a sheet whose board is empty, if there are others.
func (sh sheets) parameter() string {
	if len(sh.boards) == 1 {
		return sh.boardGame.parameter(sh.boards[0])
	}
	var terms []string
	for _, b := range sh.boards {
		terms = append(terms, sh.Notation().Write(b))
	}
	return strings.Join(terms, "+")
}

// sum spells the game, or is empty if every board is.
func (sh sheets) sum() string {
	var terms []string
	for _, b := range sh.boards {
		if b.Size() > 0 {
			terms = append(terms, sh.Notation().Write(b))
		}
	}
	return strings.Join(terms, "+")
}

// size is empty for the smallest sheet.
func (sh sheets) size() string {
	if sh.corner == sheetStyles[sh.Notation().Tiling].corner {
		return ""
	}
	return fmt.Sprintf("%dx%d", sh.corner.Row+1, sh.corner.Col+1)
}

func (sh sheets) address(choice setup) string {
	return choice.link("/editor", "board", sh.parameter(), "sheet", sh.size())
}

// draw makes each cell of a sheet a link to the boards with the next kind of piece there.
func (sh sheets) draw(i int, choice setup) template.HTML {
	board, pieces := sh.boards[i], sh.Notation().Pieces()
	id, part := "cell", ""
	if i > 0 {
		id += strconv.Itoa(i + 1)
	}
	if len(sh.boards) > 1 {
		part = fmt.Sprintf("part %d, ", i+1)
	}
	changed := sh
	changed.boards = slices.Clone(sh.boards)
	sheet := draw.Sheet(sh.solver.Info(), board, sh.corner, func(c picture.Cell) draw.Link {
		piece := board.At(c)
		next := pieces[(slices.Index(pieces, piece)+1)%len(pieces)]
		changed.boards[i] = board.With(picture.Change{Cell: c, Piece: next})
		class := "live cell"
		if piece != picture.Absent {
			class += " filled"
		}
		return draw.Link{
			Href: changed.address(choice), Class: class, ID: fmt.Sprintf("%s-%d-%d", id, c.Row, c.Col),
			Label: fmt.Sprintf("%s%s is %s: make it %s", part, c, sh.nameOf(piece, board), sh.nameOf(next, board)),
		}
	})
	return svg(sheet.Titled(part + "the sheet").Scaled(sheetStyles[board.Tiling].scale))
}

func (sh sheets) nameOf(piece picture.Piece, on picture.Board) string {
	player, isStone := piece.Owner()
	switch {
	case isStone:
		return sh.solver.Info().Letter(solver.Player(player)) + "'s"
	case piece == picture.Absent:
		return "off the board"
	}
	return cmp.Or(on.Neutral, "free")
}

// growths offers more room on each side that can have it.
func (sh sheets) growths(choice setup) (offers []editOffer) {
	down, across := picture.Cell{Row: growth}, picture.Cell{Col: growth}
	for _, side := range []struct {
		name        string
		gain, shift picture.Cell
	}{{"left", across, across}, {"above", down, down}, {"below", down, picture.Cell{}}, {"right", across, picture.Cell{}}} {
		wanted := picture.Cell{Row: sh.corner.Row + side.gain.Row, Col: sh.corner.Col + side.gain.Col}
		grown := sheets{boardGame: sh.boardGame, corner: sh.corner}
		grown.reach(wanted)
		if grown.corner != wanted {
			continue
		}
		for _, b := range sh.boards {
			grown.boards = append(grown.boards, shifted(b, side.shift.Row, side.shift.Col))
		}
		offers = append(offers, editOffer{side.name, grown.address(choice)})
	}
	return offers
}
