players = 3
board = triangles(stones="LCR", split=True, start="<L")
moves = lambda position, player: board.place(position, "<", board.stones[player], turns=True)
