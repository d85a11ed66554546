"""Clobber: move your stone onto a neighbouring one of another's."""
players = 2
stones = {2: "xo", 3: "LCR"}.get(players, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:players])

# No stone ever enters an empty cell, so it is as good as absent.
board = grid(stones=stones, free="", absent=".#", split=True, symmetry="all")

def moves(position, player):
    mine = stones[player]
    others = [stone for stone in board.stones if stone != mine]
    return [after for other in others for after in board.replace(position, mine + other, "." + mine, turns=True)]
