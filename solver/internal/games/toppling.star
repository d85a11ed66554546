"""Toppling Dominoes: knock over one of your own, and all to its left or all to its right."""
players = 2
letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
numbered = [letters[i] + "123456789"[i:i + 1] for i in range(players)]
stones = {2: ["xXlL", "oOrR"], 3: ["Ll", "Cc", "Rr"]}.get(players, numbered)

# A free cell is a domino that anyone may topple. Nothing falls across a gap.
board = strip(stones=stones, free="e#" if players > 4 else "e#E", absent=".", split=True, symmetry="mirror")
example = board.stones[0] + "e" + board.stones[-1] + board.stones[0]

def moves(row, player):
    results = []
    for _, i in board.cells(row, board.stones[player] + "e"):
        first = row.rfind(".", 0, i) + 1
        end = (row + ".").find(".", i)
        results.append(row[:first] + "." * (i + 1 - first) + row[i + 1:])
        results.append(row[:i] + "." * (end - i) + row[end:])
    return results

def move_names(row, player):
    return [board.name(cell) + way for cell in board.cells(row, board.stones[player] + "e") for way in ("-left", "-right")]
