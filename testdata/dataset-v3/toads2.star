"""toads2.star: Toads and Frogs. A toad steps right, or jumps a frog; a frog goes left."""
players = 2
board = strip(stones="tf")

def moves(row, player):
    patterns = [[("t.", ".t"), ("tf.", ".ft")], [(".f", "f."), (".tf", "ft.")]][player]
    return [after for old, new in patterns for after in board.replace(row, old, new)]
