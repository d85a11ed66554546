"""Chomp: take a cell with all right of it and below it, but never the top left one."""
players = 2
example = "3,3,1"

# A position is the lengths of its rows, from the top.
board = heaps()

def normalise(rows):
    if rows != sorted(rows, reverse=True):
        fail("a row is longer than the one above it")
    return rows

def moves(rows, player):
    cells = [(row, column) for row in range(len(rows)) for column in range(rows[row])]
    return [rows[:row] + [min(length, column) for length in rows[row:]] for row, column in cells[1:]]
