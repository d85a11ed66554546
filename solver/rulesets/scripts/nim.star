"""Nim: make one heap smaller."""
players = 3

# A move stays in one heap, so moves is given one at a time.
board = heaps(split=True)

def moves(heap, player):
    return range(heap)
