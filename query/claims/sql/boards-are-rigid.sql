-- statement: Two connected boards of 2 or more triangles with one form differ by a half-turn at most.
-- source: cgtdb; unproved
-- ruleset: rhombination
-- needs: 6
-- A half-turn reverses a stored spelling and swaps its arrows, which is far quicker than turn(position, 180).
-- Even so it is slow, so the innermost query turns one board of each form, and drops the forms of just that board and its turn.
-- Grouping by the id's bytes keeps the server from reading the whole table in the random order of the index of ids.
SELECT min(board) AS g, max(board) AS x, 'both have the form ' || form_id AS detail
FROM (
    SELECT form_id, size, least(position, translate(reverse(position), '<>', '><')) AS board
    FROM positions
    WHERE ruleset = 'rhombination' AND components = 1 AND size >= 2 AND form_id = ANY (ARRAY(
        SELECT encode(uuid_send(form_id), 'hex')::uuid
        FROM positions
        WHERE ruleset = 'rhombination' AND components = 1 AND size >= 2 AND form_id IS NOT NULL
        GROUP BY uuid_send(form_id)
        HAVING count(*) > 2 OR count(*) = 2 AND max(position) <> translate(reverse(min(position)), '<>', '><')))
) boards
GROUP BY form_id
HAVING min(board) <> max(board)
ORDER BY min(size), g
LIMIT 10
