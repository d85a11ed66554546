"""Toads and Frogs: step, or jump an opponent; toads go right, and frogs left."""
players = 2
example = "tt..ff"
board = strip(stones=["tT", "fF"], split=True)

patterns = [[("t.", ".t"), ("tf.", ".ft")], [(".f", "f."), (".tf", "ft.")]]

def moves(row, player):
    return [after for old, new in patterns[player] for after in board.replace(row, old, new)]
