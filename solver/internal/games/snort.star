"""Snort: colour a free vertex that has no neighbour of another's colour."""
players = 2
example = "0-1,0-2,1-2,2-3"
board = graph(split=True, coloured_edges=False)

def moves(g, player):
    def is_open(v):
        return g.colour(v) == None and all([g.colour(u) in (None, player) for u in g.neighbours(v)])
    return [g.paint(v, player) for v in g.vertices if is_open(v)]
