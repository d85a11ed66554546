"""Greene's Rhombination: cover two triangles that share a side, in your own direction."""
players = 3

# A rhombus lies within one piece of the board, and a half-turn keeps its direction.
board = triangles(split=True, symmetry="half-turn")

shapes = [">/<", "<>", "</>"]

def moves(position, player):
    return board.place(position, shapes[player])
