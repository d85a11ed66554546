"""toppling3.star: knock over one of your own dominoes, to the left or to the right."""
players = 3

def moves(row, player):
    mine = [i for i in range(len(row)) if row[i] == "LCR"[player]]
    return [row[:i] for i in mine] + [row[i + 1:] for i in mine]

def positions(size):
    rows = [""]
    for _ in range(size):
        rows = [row + colour for row in rows for colour in ("L", "C", "R")]
    return rows
