"""Konane: jump and take opposing stones in one direction."""
players = 2
example = "xo./ox."

# Stones travel over empty cells, so a board is never split.
board = grid(stones=["xXlL", "oOrR"], symmetry=["mirror", "transpose"], rectangles=True)

def moves(position, player):
    mine, theirs = board.stones[player], board.stones[1 - player]
    results = []
    jumps = 1
    while True:
        found = board.replace(position, mine + (theirs + ".") * jumps, ".." * jumps + mine, turns=True)
        if not found:
            return results
        results += found
        jumps += 1
