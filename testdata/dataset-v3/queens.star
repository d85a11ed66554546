"""queens.star: Amazons. Move like a queen, then block a cell from there like a queen."""
players = 2
board = grid(stones="xo", split="corners", symmetry="all")

def moves(position, player):
    results = []
    for start in board.cells(position, board.stones[player]):
        for end in board.reach(position, start, "queen"):
            moved = board.put(position, {start: ".", end: board.stones[player]})
            results += [board.put(moved, {arrow: "#"}) for arrow in board.reach(moved, end, "queen")]
    return results
