package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
)

// A Tree is a game tree, or the top of one.
type Tree struct {
	root *node
	// names has one character for each player.
	names string
	// headings say what the tree shows.
	headings []string
	// marked is set if some edges are optimal, so that the others should recede.
	marked bool
	// bare trees have dots for nodes: they are the pictures of literal games.
	bare bool
	// impartial trees draw once the moves that every player has.
	impartial bool
	// cutAt is the depth below which moves are left out, or 0 if the tree is whole.
	cutAt int
	// crowded is set if the root has more moves than are shown.
	crowded bool
	// forTeX is set if the tree was cut because TeX could not hold more of it.
	forTeX bool
	// key says how outcomes name the players, if the edges name them otherwise.
	key string
}

type node struct {
	position solver.Position
	mover    int  // in a partial tree
	optimal  bool // every move that led here was

	picture Picture
	caption string
	born    string // a second caption
	winner  int    // colours the caption; -1 for none
	href    string
	edges   []edge
	// cut is set if the node has moves that are not shown.
	cut bool
}

type edge struct {
	player int
	to     *node
}

// notes says what the tree shows, and what is left out of it.
func (t *Tree) notes() []string {
	notes := slices.Clone(t.headings)
	if t.key != "" {
		notes = append(notes, t.key)
	}
	if t.forTeX {
		notes = append(notes, "TeX has too little memory for a deeper tree. The SVG has it all.")
	}
	if t.cutAt > 0 {
		notes = append(notes, fmt.Sprintf("Cut at depth %d: play goes on below the nodes marked …", t.cutAt))
	}
	if t.crowded {
		notes = append(notes, fmt.Sprintf("Only %d of the first moves are shown.", len(t.root.edges)))
	}
	return notes
}

// A subtree is a laid-out node with all that hangs from it.
type subtree struct {
	figure   Figure
	children []subtree
	offsets  []float64 // of the children's centres from this one's
	// left and right are the reach from the centre at each level, this node's first.
	left, right []float64
}

const (
	siblingGap = 16.0
	nodeScale  = 0.55
)

func (t *Tree) nodeFigure(n *node) Figure {
	var f Figure
	if t.bare {
		f = Figure{Width: 8, Height: 6}
		f.disc(style{fill: ink}, point{4, 3}, 3)
	} else {
		caption := font{size: 10, colour: ink}
		if n.winner >= 0 {
			caption.colour, caption.bold = PlayerColour(len(t.names), n.winner), true
		}
		f = column(1, n.picture.Figure().legibleNear(190, 110, nodeScale), words(caption, n.caption))
		if n.born != "" {
			f = column(-2, f, words(font{size: 10, colour: grey}, n.born))
		}
	}
	if n.cut {
		f = column(-3, f, words(font{size: 12, colour: ink, bold: true}, "…"))
	}
	if n.href != "" {
		f.polygons(style{}, []point{{0, 0}, {f.Width, 0}, {f.Width, f.Height}, {0, f.Height}})
		f.linkLast(Link{Href: n.href, Label: shorten(n.picture.spelling, 200)})
	}
	return f
}

// layOut packs subtrees as closely as their contours allow, and centres each node over its
// children, after Reingold and Tilford. It raises heights to the tallest figure of each level.
func (t *Tree) layOut(n *node, level int, heights *[]float64) subtree {
	s := subtree{figure: t.nodeFigure(n)}
	if level == len(*heights) {
		*heights = append(*heights, 0)
	}
	(*heights)[level] = max((*heights)[level], s.figure.Height)
	var left, right []float64
	var offset float64
	for _, e := range n.edges {
		child := t.layOut(e.to, level+1, heights)
		offset = 0
		for i := range min(len(right), len(child.left)) {
			offset = max(offset, right[i]+siblingGap-child.left[i])
		}
		for i := range child.left {
			if i == len(left) {
				left, right = append(left, offset+child.left[i]), append(right, 0)
			}
			right[i] = offset + child.right[i]
		}
		s.children, s.offsets = append(s.children, child), append(s.offsets, offset)
	}
	middle := offset / 2 // the first child is at 0
	for i := range s.offsets {
		s.offsets[i] -= middle
	}
	s.left, s.right = []float64{-s.figure.Width / 2}, []float64{s.figure.Width / 2}
	for i := range left {
		s.left, s.right = append(s.left, left[i]-middle), append(s.right, right[i]-middle)
	}
	return s
}

// Figure draws the tree downwards, each edge in its player's colour.
func (t *Tree) Figure() Figure {
	var heights []float64
	root := t.layOut(t.root, 0, &heights)
	left, right := slices.Min(root.left), slices.Max(root.right)
	gap := 48.0
	if t.bare {
		gap = 34
	}
	var f Figure
	var paint func(n *node, s subtree, level int, at point)
	paint = func(n *node, s subtree, level int, at point) {
		f.place(s.figure, point{at.x - s.figure.Width/2, at.y + heights[level] - s.figure.Height})
		drop := gap
		if level == 0 {
			drop = max(gap, min((right-left)/9, 130)) // or the edges of a wide tree lie flat
		}
		from := point{at.x, at.y + heights[level]}
		for i, e := range n.edges {
			to := point{at.x + s.offsets[i], from.y + drop}
			tip := point{to.x, to.y + heights[level+1] - s.children[i].figure.Height}
			t.paintEdge(&f, e, from, to, tip)
			paint(e.to, s.children[i], level+1, to)
		}
	}
	paint(t.root, root, 0, point{-left, 0})

	parts := []Figure{f}
	for _, note := range t.notes() {
		parts = append(parts, words(font{size: 11, colour: grey}, note))
	}
	parts[0].Height += 6
	whole := column(1, parts...).padded(6).Titled("the game tree of " + shorten(t.root.picture.spelling, 200))
	depth := len(heights) - 1
	if depth > 1 {
		whole.pruned = func() Figure { return t.cutForTeX(depth - 1).Figure() }
	}
	return whole
}

func (t *Tree) cutForTeX(depth int) *Tree {
	top := *t
	top.root, top.cutAt, top.forTeX = t.root.downTo(depth), depth, true
	return &top
}

// downTo copies so many levels of moves below a node.
func (n *node) downTo(depth int) *node {
	top := *n
	top.edges = nil
	if depth == 0 {
		top.cut = n.cut || len(n.edges) > 0
		return &top
	}
	for _, e := range n.edges {
		top.edges = append(top.edges, edge{e.player, e.to.downTo(depth - 1)})
	}
	return &top
}

// paintEdge bends at the top of the next level, so that it crosses no taller neighbour on its way to the tip.
func (t *Tree) paintEdge(f *Figure, e edge, from, bend, tip point) {
	if t.impartial {
		f.lines(style{stroke: ink, width: 1.4}, []point{from, tip})
		return
	}
	colour := PlayerColour(len(t.names), e.player)
	line := style{stroke: colour, width: 1.4}
	if e.to.optimal {
		line.width = 3.4
	} else if t.marked {
		line.width, line.dashed = 1, true
	}
	path := []point{from, bend.plus(point{0, -12}), tip}
	if !t.bare {
		// The badge ends the edge, unless the picture is a long way below it.
		path = []point{from.plus(point{0, 2}), bend.plus(point{0, -9}), tip.plus(point{0, -2})}
		if tip.y-bend.y < 6 {
			path = path[:2]
		}
	}
	f.lines(line, path)
	f.badge(path[1], colour, t.names[e.player:e.player+1])
}

// Text writes the tree as an outline. Optimal moves have a double arrow.
func (t *Tree) Text() string {
	var b strings.Builder
	var write func(n *node, indent string)
	write = func(n *node, indent string) {
		b.WriteString(strings.TrimSpace(shorten(n.picture.spelling, 200) + "   " + n.caption + "  " + n.born))
		if n.cut {
			b.WriteString(" …")
		}
		b.WriteByte('\n')
		for i, e := range n.edges {
			branch, below, arrow := "├─ ", "│  ", " → "
			if i == len(n.edges)-1 {
				branch, below = "└─ ", "   "
			}
			if e.to.optimal {
				arrow = " ⇒ "
			}
			b.WriteString(indent + branch)
			if !t.impartial {
				b.WriteString(t.names[e.player:e.player+1] + arrow)
			}
			write(e.to, indent+below)
		}
	}
	write(t.root, "")
	notes := t.notes()
	if len(notes) > 0 {
		b.WriteString("\n" + strings.Replace(strings.Join(notes, "\n"), "Thick edges", "Double arrows", 1) + "\n")
	}
	return b.String()
}
