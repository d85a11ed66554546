package draw

import (
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// Sheet draws a board on a sheet of its tiling that reaches the cell last. Every cell is a link.
func Sheet(info solver.Info, shown picture.Board, last picture.Cell, link func(picture.Cell) Link) Figure {
	b := board{shown, info.Letters()}
	project, f := b.flat(picture.Cell{}, last)
	cells := cellsWithin(picture.Cell{}, last)
	polygons := b.polygons(cells, project)
	f.polygons(style{fill: white, stroke: faint, width: 0.6}, polygons...)
	b.paint(&f, project)
	for i, c := range cells {
		f.polygons(style{}, polygons[i])
		f.linkLast(link(c))
	}
	return f.padded(2)
}

// A Play is a move on a board, made or on offer.
type Play struct {
	Move   picture.Move
	Player int
	Label  string
	// Link, if set, makes it an offer: a button amid its cells.
	Link *Link
}

// Played draws a board after some moves, with others on offer. A move that only takes cells out
// of the game is a tile laid on them. Any other is marked if it is its player's latest.
func Played(info solver.Info, start picture.Board, made, offered []Play) Figure {
	b := board{start, info.Letters()}
	for _, play := range made {
		changes := slices.Clone(play.Move)
		for i := range changes {
			changes[i].Piece = max(changes[i].Piece, picture.Free) // the board keeps its shape
		}
		b.Board = b.With(changes...)
	}
	project, f := b.flat(b.Bounds())
	b.paint(&f, project)
	for i, play := range made {
		if isTile(play.Move) {
			b.paintTile(&f, project, play)
		} else if i >= len(made)-info.Players {
			b.paintTrail(&f, project, play)
		}
	}
	for _, play := range offered {
		b.paintOffer(&f, project, play)
	}
	return f.padded(2)
}

// isTile reports whether a move only takes cells out of the game.
func isTile(m picture.Move) bool {
	return !slices.ContainsFunc(m, func(c picture.Change) bool { return c.Piece != picture.Absent })
}

func cellsOf(m picture.Move) (cells []picture.Cell) {
	for _, change := range m {
		cells = append(cells, change.Cell)
	}
	return cells
}

func (b board) centres(m picture.Move, project projection) (centres []point) {
	for _, polygon := range b.polygons(cellsOf(m), project) {
		centres = append(centres, centre(polygon))
	}
	return centres
}

func (b board) paintTile(f *Figure, project projection, play Play) {
	for _, loop := range b.outline(cellsOf(play.Move), project) {
		at := centre(loop)
		for i, p := range loop {
			loop[i] = point{inset(p.x, at.x), inset(p.y, at.y)}
		}
		f.polygons(style{fill: PlayerColour(len(b.letters), play.Player).forText()}, loop)
		if play.Label != "" {
			f.label(font{size: 8, colour: white, bold: true}, at, play.Label)
		}
	}
}

// inset moves a corner of a tile towards its middle, but never so far that a long tile would leave its end cells.
func inset(corner, middle float64) float64 {
	const share, most = 0.12, 3.0
	return corner + max(-most, min(most, share*(middle-corner)))
}

// paintTrail runs a line through a move's cells, up to a ring round the last.
func (b board) paintTrail(f *Figure, project projection, play Play) {
	line := style{stroke: PlayerColour(len(b.letters), play.Player), width: 1.4}
	path := b.centres(play.Move, project)
	last := len(path) - 1
	f.disc(line, path[last], 9.5)
	if last > 0 {
		path[last] = path[last].towards(path[last-1], 0.43)
		f.lines(line, path)
	}
}

func (b board) paintOffer(f *Figure, project projection, play Play) {
	path, scale := b.centres(play.Move, project), 1.0
	if !isTile(play.Move) {
		// It fits between stones, beside the one that moves: jumps from two sides have one middle.
		path, scale = path[:min(len(path), 2)], 0.7
	}
	f.button(centre(path), scale, b.letters, play)
	f.disc(style{}, centre(path), TargetRadius)
	f.linkLast(*play.Link)
}

// TargetRadius is that of the disc in which a click makes a move on a board. Two such never overlap on squares.
const TargetRadius = 7.4

// button colours a label that is a player's letter as that player.
func (f *Figure) button(at point, scale float64, letters string, play Play) {
	colour := PlayerColour(len(letters), play.Player)
	f.disc(style{fill: white, stroke: colour, width: 1.2}, at, 5.6*scale)
	named := strings.Index(letters, play.Label)
	if named >= 0 {
		colour = PlayerColour(len(letters), named)
	}
	f.label(font{size: 6.5 * scale, colour: colour, bold: true}, at, play.Label)
}

// A GraphPlay is a move on offer at an edge, or at a vertex if its ends are one. Its Move is not used.
type GraphPlay struct {
	Play
	From, To int
}

// PlayedGraph draws a graph with a button for each move on offer. One on a vertex rings it, and has its label beside it.
func PlayedGraph(info solver.Info, shown picture.Graph, offered []GraphPlay) Figure {
	g := graph{shown, info.Letters()}
	r := ring{places: len(shown.Vertices), spacing: 8, margin: labelledMargin}
	f := g.on(r)
	for _, play := range offered {
		at := r.along(play.From, play.To)
		if play.From != play.To {
			f.button(at, 1, g.letters, play.Play)
			f.disc(style{}, at, TargetRadius)
		} else {
			f.disc(style{stroke: PlayerColour(info.Players, play.Player), width: 1.6}, at, 9)
			f.button(r.at(play.From, 14.5), 0.8, g.letters, play.Play)
			f.disc(style{}, r.at(play.From, 5), 15)
		}
		f.linkLast(*play.Link)
	}
	return f.padded(2)
}

// Key draws by itself a player's stone, or else his tile. It reports false if he has neither.
func Key(info solver.Info, game solver.BoardGame, player int) (Figure, bool) {
	letters, notation := info.Letters(), game.Notation()
	if len(notation.Stones) > 0 {
		f := Figure{Width: 16, Height: 16, Title: "the stone of " + letters[player:player+1]}
		f.stone(point{8, 8}, letters, player)
		return f.Scaled(2), true
	}
	var free []picture.Change
	last := picture.Cell{Row: 3, Col: 3}
	if notation.Tiling == picture.Strip {
		last.Row = 0
	}
	for _, c := range cellsWithin(picture.Cell{}, last) {
		free = append(free, picture.Change{Cell: c, Piece: picture.Free})
	}
	empty := picture.Board{Tiling: notation.Tiling}
	var moves []picture.Move
	err := abort.Catch(func() { moves = game.BoardMoves(empty.With(free...), player) }) // a script need not expect this board
	if err != nil || len(moves) == 0 {
		return Figure{}, false
	}
	cells, b := cellsOf(moves[0]), board{Board: empty}
	for _, c := range cells {
		b.Board = b.With(picture.Change{Cell: c, Piece: picture.Free})
	}
	project, f := b.flat(b.Bounds())
	f.polygons(style{fill: PlayerColour(len(letters), player)}, b.outline(cells, project)...)
	return f.Titled("the tile of " + letters[player:player+1]), true
}
