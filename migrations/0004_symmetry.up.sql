-- Rhombination boards in SQL, as package solver/rhombination spells and moves them.
--
-- A triangle is its centre (x, y), measured from a corner of the grid: y is its row, and x is
-- three times its column plus 2 for '<' or 1 for '>'. Then x + y is always even, a turn by 60
-- degrees takes (x, y) to ((x + 3y) / 2, (y - x) / 2), and a mirror in a vertical line negates x.

-- Mirrors a position if asked, turns it by sixths of a circle, and gives the stored spelling.
-- It is one function, without queries, because it is called for every row of a table.
CREATE FUNCTION cgt_move_board(spelling text, mirror boolean, sixths integer) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE COST 2000
AS $$
DECLARE
    -- A cell is packed as (y + origin) * span + x + origin. The origin is a multiple of 6.
    origin CONSTANT bigint := 100663296;
    span CONSTANT bigint := 268435456;
    -- Twice the cosine of the turn, and its sine in units of half the root of 3.
    cosine CONSTANT integer := (ARRAY[2, 1, -1, -2, -1, 1])[sixths + 1];
    sine CONSTANT integer := (ARRAY[0, 1, 1, 0, -1, -1])[sixths + 1];
    terms CONSTANT text[] := string_to_array(translate(spelling, E' \t\r\n', ''), '+');
    term text;
    symbol text;
    cells bigint[];
    piece bigint[];
    cell bigint;
    other bigint;
    r integer;
    c integer;
    x integer;
    shift integer;
    at integer;
    top integer;
    bottom integer;
    first integer;
    last integer;
    picture bytea;
    pieces text[] := '{}';
    triangles integer := 0;
    lone text;
BEGIN
    IF cardinality(terms) = 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'an empty text is not a Rhombination board';
    END IF;
    FOREACH term IN ARRAY terms LOOP
        CONTINUE WHEN term = '0';
        IF btrim(term, '/') = '' OR translate(term, '<>./', '') <> '' THEN
            RAISE invalid_parameter_value USING
                MESSAGE = format('%L is not a Rhombination board', left(spelling, 60)),
                HINT = 'A board is rows of <, > and . joined by /, and boards are joined by +.';
        END IF;

        cells := '{}';
        r := 0;
        c := 0;
        shift := NULL;
        FOREACH symbol IN ARRAY string_to_array(term, NULL) LOOP
            IF symbol = '/' THEN
                r := r + 1;
                c := 0;
                CONTINUE;
            ELSIF symbol <> '.' THEN
                x := 3 * c + CASE symbol WHEN '<' THEN 2 ELSE 1 END;
                shift := coalesce(shift, (x + r) % 2);
                IF (x + r) % 2 <> shift THEN
                    RAISE invalid_parameter_value USING
                        MESSAGE = format('%L is not a Rhombination board: the triangle in row %s, column %s points the wrong way',
                                         left(spelling, 60), r + 1, c + 1),
                        HINT = '< and > alternate along rows and columns.';
                END IF;
                x := CASE WHEN mirror THEN -x ELSE x END;
                cells := array_append(cells, ((cosine * (r + shift) - sine * x) / 2 + origin) * span
                                             + (cosine * x + 3 * sine * (r + shift)) / 2 + origin);
            END IF;
            c := c + 1;
        END LOOP;
        triangles := triangles + cardinality(cells);

        WHILE cardinality(cells) > 0 LOOP
            piece := cells[1:1];
            cells := cells[2:];
            at := 0;
            top := NULL;
            bottom := NULL;
            first := NULL;
            last := NULL;
            WHILE at < cardinality(piece) LOOP
                at := at + 1;
                cell := piece[at];
                top := least(top, cell / span);
                bottom := greatest(bottom, cell / span);
                first := least(first, cell % span / 3);
                last := greatest(last, cell % span / 3);
                FOREACH other IN ARRAY CASE cell % span % 3
                    WHEN 2 THEN ARRAY[cell - span - 1, cell + 2, cell + span - 1]
                    ELSE ARRAY[cell - span + 1, cell - 2, cell + span + 1] END
                LOOP
                    IF other = ANY (cells) THEN
                        piece := array_append(piece, other);
                        cells := array_remove(cells, other);
                    END IF;
                END LOOP;
            END LOOP;

            picture := convert_to(left(repeat(repeat('.', last - first + 1) || '/', bottom - top + 1), -1), 'SQL_ASCII');
            FOREACH cell IN ARRAY piece LOOP
                picture := set_byte(picture, ((cell / span - top) * (last - first + 2) + cell % span / 3 - first)::integer,
                                    CASE cell % span % 3 WHEN 2 THEN ascii('<') ELSE ascii('>') END);
            END LOOP;
            IF at = 1 THEN
                lone := encode(picture, 'escape');
            ELSE
                pieces := array_append(pieces, encode(picture, 'escape'));
            END IF;
        END LOOP;
    END LOOP;

    IF cardinality(pieces) > 1 THEN
        RETURN (SELECT string_agg(p, '+' ORDER BY length(translate(p, './', '')), p COLLATE "C") FROM unnest(pieces) p);
    END IF;
    RETURN coalesce(pieces[1], CASE triangles WHEN 1 THEN lone END, '0');
END
$$;

CREATE FUNCTION cgt_sixths(degrees integer) RETURNS integer
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
AS $$
BEGIN
    IF degrees % 60 <> 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = format('a turn is a multiple of 60 degrees, not %s', degrees);
    END IF;
    RETURN (degrees / 60 % 6 + 6) % 6;
END
$$;

-- Center's mirror is vertical. The others' are that mirror followed by a turn.
CREATE FUNCTION cgt_mirror_sixths(player text) RETURNS integer
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE
AS $$
BEGIN
    IF player NOT IN ('L', 'C', 'R', 'l', 'c', 'r') THEN
        RAISE invalid_parameter_value USING MESSAGE = format('a player is L, C or R, not %L', left(player, 60));
    END IF;
    RETURN CASE WHEN player IN ('L', 'l') THEN 4 WHEN player IN ('R', 'r') THEN 2 ELSE 0 END;
END
$$;

CREATE FUNCTION normalise("position" text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN cgt_move_board($1, false, 0);

CREATE FUNCTION turn("position" text, degrees integer) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN cgt_move_board($1, false, cgt_sixths($2));

CREATE FUNCTION reflect("position" text, player text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN cgt_move_board($1, true, cgt_mirror_sixths($2));

COMMENT ON FUNCTION normalise(text) IS 'The stored spelling of a Rhombination board or a sum of boards. Any other text is an error.';
COMMENT ON FUNCTION turn(text, integer) IS 'A Rhombination board turned counter-clockwise by a multiple of 60 degrees, in its stored spelling. 60 degrees gives Left''s moves to Center, Center''s to Right and Right''s to Left.';
COMMENT ON FUNCTION reflect(text, text) IS 'A Rhombination board reflected across the tile of L, C or R, in its stored spelling. That player keeps his moves and the others swap theirs, which makes a different game.';

UPDATE schema_migrations SET dirty = false;
