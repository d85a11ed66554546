DROP FUNCTION cgt_hold_publishing;
CREATE OR REPLACE FUNCTION cgt_option_offsets(bytes integer) RETURNS SETOF integer
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE ROWS 16
AS 'SELECT pg_catalog.generate_series(0, bytes - 17, 17)';
ALTER FUNCTION form_text(uuid) RESET search_path;
ALTER FUNCTION cgt_move_board(text, boolean, integer) RESET search_path;
ALTER FUNCTION cgt_sixths(integer) RESET search_path;
ALTER FUNCTION cgt_mirror_sixths(text) RESET search_path;
