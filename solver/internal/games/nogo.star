"""NoGo: place a stone so that every group keeps a liberty."""
players = 2
example = "x../..o"
board = grid(stones=["xXlL", "oOrR"], split=True, symmetry="all", start=".")

def has_liberty(position, stone):
    colour = board.at(position, stone)
    group = [stone]
    seen = 0
    while seen < len(group):
        for cell in board.neighbours(position, group[seen]):
            symbol = board.at(position, cell)
            if symbol == ".":
                return True
            if symbol == colour and cell not in group:
                group.append(cell)
        seen += 1
    return False

def moves(position, player):
    results = []
    for cell in board.cells(position, "."):
        after = board.put(position, {cell: board.stones[player]})
        touched = [near for near in board.neighbours(after, cell) if board.at(after, near) != "."]
        if all([has_liberty(after, stone) for stone in [cell] + touched]):
            results.append(after)
    return results
