"""kayles4.star: Kayles for four. Knock down one pin, or two that stand together."""
players = 4
board = heaps(split=True)

def moves(pins, player):
    return [[left, pins - down - left] for down in (1, 2) for left in range(pins - down + 1)]
