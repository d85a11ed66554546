"""Amazons: move like a queen, then block a cell from there like a queen."""
players = 2
example = "x../..o"

# Nothing passes a blocked cell, so cells joined as a king moves are a part.
board = grid(stones=["xXlL", "oOrR"], split="corners", symmetry="all", most=1)

def moves(position, player):
    mine = board.stones[player]
    results = []
    for start in board.cells(position, mine):
        for end in board.reach(position, start, "queen"):
            moved = board.put(position, {start: ".", end: mine})
            results += [board.put(moved, {arrow: "#"}) for arrow in board.reach(moved, end, "queen")]
    return results
