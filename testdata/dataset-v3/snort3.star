"""snort3.star: Snort for three. Colour a free vertex that has no neighbour of another's colour."""
players = 3
board = graph(split=True)

def moves(g, player):
    def is_open(v):
        return g.colour(v) == None and all([g.colour(u) in (None, player) for u in g.neighbours(v)])
    return [g.paint(v, player) for v in g.vertices if is_open(v)]
