"""Push: move your piece one cell left, pushing those that touch it."""
players = 2
example = ".xo.x"

# Pieces fall off the left end, and a blocked cell begins another strip.
board = strip(stones=["xXlL", "oOrR"], split=True)

def normalise(row):
    return row.rstrip(".")  # no piece ever moves right

def moves(row, player):
    results = []
    for _, i in board.cells(row, board.stones[player]):
        end = row.rfind("#", 0, i) + 1
        lost = max(row.rfind(".", 0, i), end)  # the gap that closes, or the piece that falls
        results.append(row[:lost] + row[lost + 1:i + 1] + "." + row[i + 1:])
    return results

def move_names(row, player):
    return [board.name(cell) for cell in board.cells(row, board.stones[player])]
