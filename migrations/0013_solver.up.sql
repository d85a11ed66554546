-- The solver's functions. They solve nothing themselves: each sends a request to the service in
-- query/service, which describes the protocol, through the link in link.sql.

-- Returns the service's answer, or raises its error.
CREATE FUNCTION cgt_ask(VARIADIC words text[]) RETURNS text
LANGUAGE plpgsql IMMUTABLE COST 4000 SET search_path = pg_catalog, pg_temp
AS $$
DECLARE
    request CONSTANT text := words::text;
    working CONSTANT text := chr(22);
    failed CONSTANT text := chr(21);
    reply text;
    failure json;
    reason text;
BEGIN
    IF octet_length(request) > 16000000 THEN
        RAISE program_limit_exceeded USING MESSAGE = 'the game is past the length limit of a call, which is 16 MB';
    END IF;
    -- The first attempt fails if the session has no connection yet, or has one to a service that has ended.
    FOR attempt IN 1 .. 2 LOOP
        BEGIN
            reply := information_schema.cgt_solver(request, attempt = 2);
            -- dblink may be deaf to a cancel while it waits, so the service never lets it wait long.
            WHILE reply = working LOOP
                reply := information_schema.cgt_solver('wait', false);
            END LOOP;
            EXIT;
        EXCEPTION
            WHEN undefined_function THEN
                RAISE object_not_in_prerequisite_state USING MESSAGE =
                    'this database has no solver: its administrator must run ''cgtdb solver --listen'' and ''cgtdb db link-solver'', '
                    'as docs/solver.md shows. A private server needs only PostgreSQL''s contrib package, and any cgtdb command';
            WHEN OTHERS THEN
                CONTINUE WHEN attempt = 1;
                GET STACKED DIAGNOSTICS reason = PG_EXCEPTION_DETAIL;
                RAISE system_error USING MESSAGE = format(
                    'the solver service does not answer (%s). On the private server any cgtdb command starts it again; '
                    'elsewhere, have the administrator look at ''cgtdb solver --listen'' and ''cgtdb db link-solver''',
                    split_part(coalesce(nullif(reason, ''), SQLERRM), E'\n', 1));
        END;
    END LOOP;
    IF NOT starts_with(reply, failed) THEN
        RETURN reply;
    END IF;
    failure := substr(reply, 2)::json;
    IF failure ->> 'detail' = '' THEN
        RAISE USING ERRCODE = failure ->> 'code', MESSAGE = failure ->> 'message';
    END IF;
    RAISE USING ERRCODE = failure ->> 'code', MESSAGE = failure ->> 'message', DETAIL = failure ->> 'detail';
END
$$;

CREATE TYPE cgt_solution AS (
    game text COLLATE "C", position text COLLATE "C", size bigint, components integer, outcome text COLLATE "C",
    birthday bigint, form_id uuid, value text COLLATE "C", temperature text COLLATE "C", mean text COLLATE "C"
);

CREATE TYPE cgt_legal_move AS (
    player text COLLATE "C", move text COLLATE "C", to_position text COLLATE "C", to_size bigint, to_components integer,
    outcome text COLLATE "C", winner text COLLATE "C", best boolean
);

CREATE TYPE cgt_comparison AS (
    ruleset text COLLATE "C", convention text COLLATE "C", g text COLLATE "C", h text COLLATE "C",
    equal boolean, "order" text COLLATE "C", at_least boolean, witness text COLLATE "C", kind text COLLATE "C",
    g_outcome text COLLATE "C", h_outcome text COLLATE "C", none_up_to integer,
    cincotti_l text COLLATE "C", cincotti_c text COLLATE "C", cincotti_r text COLLATE "C", note text COLLATE "C"
);

-- Each function is made as cgtdb_NAME, and takes its short name below if that is free.
-- A cost of 4000 is the 50 microseconds that a small game takes.

CREATE FUNCTION cgtdb_outcome(game text, ruleset text DEFAULT 'rhombination', convention text DEFAULT '') RETURNS text
LANGUAGE sql IMMUTABLE STRICT COST 4000
RETURN cgt_ask('outcome', ruleset, convention, game);

CREATE FUNCTION cgtdb_solve(game text, ruleset text DEFAULT 'rhombination', convention text DEFAULT '') RETURNS cgt_solution
LANGUAGE sql IMMUTABLE STRICT COST 5000
RETURN cgt_ask('solve', ruleset, convention, game)::cgt_solution;

-- Sends the games in batches, so that the service's memory does not grow with the array. Each is
-- announced before the last one's answer is asked for, so that the service never waits for work.
CREATE FUNCTION cgtdb_solve(games text[], ruleset text DEFAULT 'rhombination', convention text DEFAULT '') RETURNS SETOF cgt_solution
LANGUAGE plpgsql IMMUTABLE STRICT COST 400000 ROWS 1000 SET search_path FROM CURRENT
AS $$
DECLARE
    total CONSTANT integer := cardinality(games);
    game text;
    batch text[] := '{}';
    bytes bigint := 0;
    sent integer := 0;
    request text[];
    last_request text[];
    reply text;
BEGIN
    FOREACH game IN ARRAY games LOOP
        batch := array_append(batch, game);
        bytes := bytes + coalesce(octet_length(game), 0);
        CONTINUE WHEN cardinality(batch) < least(1000, total - sent) AND bytes < 1000000;
        request := ARRAY['solve each', ruleset, convention, sent::text] || batch;
        reply := cgt_ask(VARIADIC array_prepend('ahead', request));
        IF sent > 0 THEN
            reply := cgt_ask(VARIADIC last_request);
            RETURN QUERY SELECT * FROM unnest(reply::cgt_solution[]);
        END IF;
        last_request := request;
        sent := sent + cardinality(batch);
        batch := '{}';
        bytes := 0;
    END LOOP;
    IF sent > 0 THEN
        reply := cgt_ask(VARIADIC last_request);
        RETURN QUERY SELECT * FROM unnest(reply::cgt_solution[]);
    END IF;
END
$$;

CREATE FUNCTION cgtdb_moves(game text, ruleset text DEFAULT 'rhombination', convention text DEFAULT '') RETURNS SETOF cgt_legal_move
LANGUAGE sql IMMUTABLE STRICT COST 15000 ROWS 12
BEGIN ATOMIC
    SELECT * FROM unnest(cgt_ask('moves', ruleset, convention, game)::cgt_legal_move[]);
END;

CREATE FUNCTION cgtdb_compare(g text, h text, ruleset text DEFAULT 'rhombination', convention text DEFAULT '', player text DEFAULT '')
RETURNS cgt_comparison
LANGUAGE sql IMMUTABLE STRICT COST 50000
RETURN cgt_ask('compare', ruleset, convention, g, h, player)::cgt_comparison;

CREATE FUNCTION cgtdb_features(game text, ruleset text DEFAULT 'rhombination') RETURNS jsonb
LANGUAGE sql IMMUTABLE STRICT COST 10000
RETURN cgt_ask('features', ruleset, '', game)::jsonb;

CREATE FUNCTION cgtdb_normalise(game text, ruleset text) RETURNS text
LANGUAGE sql IMMUTABLE STRICT COST 4000
RETURN cgt_ask('normalise', ruleset, '', game);

-- A value must print as its spelling, and yet never be compared or sorted as text. Only a superuser
-- can make a base type, and refcursor is the one built-in type that holds any text and has no operators.
-- A composite type would not do: the operators below would also match every row, as in 'a' || (1, 2).
CREATE DOMAIN cgt_game AS refcursor;

CREATE FUNCTION cgtdb_game(value text) RETURNS cgt_game
LANGUAGE sql IMMUTABLE STRICT COST 4000
RETURN cgt_ask('value', '', '', value)::cgt_game;

CREATE FUNCTION cgt_game_negative(g cgt_game) RETURNS cgt_game
LANGUAGE sql IMMUTABLE STRICT COST 4000
RETURN cgt_ask('difference', '', '', '0', g::text)::cgt_game;

CREATE OPERATOR - (RIGHTARG = cgt_game, FUNCTION = cgt_game_negative);

CREATE FUNCTION cgt_refuse_text(result anyelement) RETURNS anyelement
LANGUAGE plpgsql IMMUTABLE SET search_path = pg_catalog, pg_temp
AS $$
BEGIN
    RAISE datatype_mismatch USING MESSAGE = 'a game cannot be used with bare text',
        HINT = 'Write game(''1/2'') for a value, and ::text after one for its spelling. A sum of positions is g || ''+'' || h.';
END
$$;

-- Each operator comes three times: between games, and with text on either side, which is refused.
-- Were one type on both sides, PostgreSQL would try to read a bare literal as that type. Values are
-- only partly ordered, so no operator is the negator of another.
DO $$
DECLARE
    symbol text;
    name text;
    result text;
    body text;
    sides text[];
BEGIN
    FOR symbol, name, result, body IN VALUES
        ('+', 'plus', 'cgt_game', $b$cgt_ask('sum', '', '', g::text, h::text)::cgt_game$b$),
        ('-', 'minus', 'cgt_game', $b$cgt_ask('difference', '', '', g::text, h::text)::cgt_game$b$),
        ('=', 'equal', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) = '='$b$),
        ('<>', 'unequal', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) <> '='$b$),
        ('<', 'less', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) = '<'$b$),
        ('<=', 'at_most', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) IN ('<', '=')$b$),
        ('>', 'greater', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) = '>'$b$),
        ('>=', 'at_least', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) IN ('>', '=')$b$),
        ('||', 'confused', 'boolean', $b$cgt_ask('order', '', '', g::text, h::text) = '||'$b$)
    LOOP
        name := 'cgt_game_' || name;
        EXECUTE format('CREATE FUNCTION %I(g cgt_game, h refcursor) RETURNS %s LANGUAGE sql IMMUTABLE STRICT COST 4000 RETURN %s',
                       name, result, body);
        EXECUTE format('CREATE OPERATOR %s (LEFTARG = cgt_game, RIGHTARG = refcursor, FUNCTION = %I)', symbol, name);
        EXECUTE format('COMMENT ON OPERATOR %s (cgt_game, refcursor) IS %L', symbol, 'Of two-player values from game(), in Conway''s theory.');
        FOREACH sides SLICE 1 IN ARRAY ARRAY[['refcursor', 'text'], ['text', 'refcursor']] LOOP
            -- It is inlined and folded, so the query fails as it is planned, whatever its rows.
            EXECUTE format('CREATE FUNCTION %I(%s, %s) RETURNS %s LANGUAGE sql IMMUTABLE RETURN cgt_refuse_text(NULL::%4$s)',
                           name, sides[1], sides[2], result);
            EXECUTE format('CREATE OPERATOR %s (LEFTARG = %s, RIGHTARG = %s, FUNCTION = %I)', symbol, sides[1], sides[2], name);
        END LOOP;
    END LOOP;
END
$$;

COMMENT ON FUNCTION cgtdb_outcome(text, text, text) IS 'The outcome class of any game, stored or not. An empty convention is the ruleset''s own.';
COMMENT ON FUNCTION cgtdb_solve(text, text, text) IS 'One row, as from cgtdb solve: game, position, size, components, outcome, birthday, form_id, value, temperature, mean. The last three are text: features has temperature and mean as numbers.';
COMMENT ON FUNCTION cgtdb_solve(text[], text, text) IS 'Such a row for each game of an array, in order, and several times as fast as a call for each.';
COMMENT ON FUNCTION cgtdb_moves(text, text, text) IS 'A row for each legal move: player, move, to_position, to_size, to_components, outcome, winner, best. to_size and to_components count stranded cells too.';
COMMENT ON FUNCTION cgtdb_compare(text, text, text, text, text) IS 'One row, as from cgtdb compare: whether g and h are equal, and a witness if not. With a player, whether g >= h for that player.';
COMMENT ON FUNCTION cgtdb_features(text, text) IS 'Facts about a game as JSON: its numbers of moves, the shape of a board, the stops and atomic weight of a value, and more.';
COMMENT ON FUNCTION cgtdb_normalise(text, text) IS 'The stored spelling of a position of any ruleset.';
COMMENT ON FUNCTION cgtdb_game(text) IS 'A two-player value, for + - = <> < <= > >= and || (confused). It cannot be sorted; ::text gives its spelling.';
COMMENT ON DOMAIN cgt_game IS 'A two-player value: see the function game.';

-- Beside a user's function of the same name, ours would capture some of its calls or make them
-- ambiguous, in whatever schema it is. A type would take game('1') for a cast.
DO $$
DECLARE
    short text;
    ours regprocedure;
BEGIN
    FOREACH short IN ARRAY ARRAY['outcome', 'solve', 'moves', 'compare', 'features', 'normalise', 'game'] LOOP
        -- Those that call one of ours are the released normalise, and another schema's copy of these.
        IF EXISTS (SELECT FROM pg_proc WHERE proname = short AND concat(prosrc, pg_get_function_sqlbody(oid)) !~ 'cgt_(ask|move_board)\(')
           OR EXISTS (SELECT FROM pg_type WHERE typname = short AND typrelid = 0) THEN
            RAISE WARNING 'this database has its own %(), which stays as it is: call the solver''s as cgtdb_%()', short, short;
            CONTINUE;
        END IF;
        FOR ours IN SELECT oid FROM pg_proc WHERE proname = 'cgtdb_' || short AND pronamespace = quote_ident(current_schema)::regnamespace LOOP
            EXECUTE format('ALTER FUNCTION %s RENAME TO %I', ours, short);
        END LOOP;
    END LOOP;
END
$$;

UPDATE schema_migrations SET dirty = false;
