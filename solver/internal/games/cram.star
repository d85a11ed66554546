"""Cram: place a domino either way."""
players = 2
example = ".../..."
board = grid(split=True, symmetry="all")

def moves(position, player):
    return board.place(position, "..", turns=True)
