"""An octal game: take counters from a heap, and leave as many heaps as the code allows."""
players = 2
code = "0.77"
example = "3,4"
board = heaps(split=True)

# Digit k says what taking k counters may leave: 1 nothing, 2 one heap, 4 two heaps.
digits = [int(digit) for digit in code.replace(".", "").elems()]

def moves(heap, player):
    results = []
    for taken, digit in enumerate(digits[:heap + 1]):
        left = heap - taken
        if digit & 1 and left == 0 or digit & 2 and left > 0:
            results.append([left])
        if digit & 4:
            results += [[small, left - small] for small in range(1, left // 2 + 1)]
    return results

def name_of(heap, left):
    if len(left) == 1:
        return "take%d" % (heap - left[0])
    return "take%d-leave%d,%d" % (heap - left[0] - left[1], left[0], left[1])

def move_names(heap, player):
    return [name_of(heap, left) for left in moves(heap, player)]
