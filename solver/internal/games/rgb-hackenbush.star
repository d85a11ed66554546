"""Red-Green-Blue Hackenbush: cut an edge of your colour or a green one, and what loses the ground falls."""
players = 2
example = "e(l;rl)"

# A tree is its lowest edge (l, r or e), and then the one tree on top of that, or several as in (l;rl).

def end_of_branch(text, at):
    depth = 0
    for i in range(at, len(text)):
        if depth == 0 and text[i] in ";)":
            return i
        depth += {"(": 1, ")": -1}.get(text[i], 0)
    return len(text)

def moves(tree, player):
    mine = [i for i in range(len(tree)) if tree[i] in ("lr"[player], "e")]
    return [tree[:i] + tree[end_of_branch(tree, i):] for i in mine]

def size(tree):
    return len([symbol for symbol in tree.elems() if symbol in "lre"])

def stand(edge, branches):
    branches = sorted([branch for branch in branches if branch], key=lambda branch: (size(branch), branch))
    return edge + ("(%s)" % ";".join(branches) if len(branches) > 1 else "".join(branches))

def normalise(tree):
    if tree == "":
        return tree
    if tree[0] not in "lre":
        fail("an edge is l, r or e")
    if tree[1:2] != "(":
        return tree[0] + normalise(tree[1:])
    branches = []
    at = 2
    while at < len(tree):
        end = end_of_branch(tree, at)
        branches.append(normalise(tree[at:end]))
        at = end + 1
    return stand(tree[0], branches)

def forests(edges, least):
    """Lists of trees with so many edges in all, in ascending order from least."""
    if edges == 0:
        return [[]]
    firsts = [(n, tree) for n in range(1, edges + 1) for tree in positions(n) if (n, tree) >= least]
    return [[tree] + rest for n, tree in firsts for rest in forests(edges - n, (n, tree))]

def positions(edges):
    return [stand(edge, branches) for branches in forests(edges - 1, (0, "")) for edge in ("l", "r", "e")]
