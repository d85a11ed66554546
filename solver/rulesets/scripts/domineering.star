"""Domineering: Left places vertical dominoes, and Right horizontal ones."""
players = 2

# A domino lies within one piece of the board, and a mirror keeps its direction.
board = grid(split=True, symmetry=["mirror", "flip"])

shapes = ["./.", ".."]

def moves(position, player):
    return board.place(position, shapes[player])
