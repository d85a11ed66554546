"""either.star: Domineering in which both players place either way."""
players = 2
board = ruleset("domineering")
moves = lambda position, player: board.moves(position, 0) + board.moves(position, 1)
