-- name: add_run
INSERT INTO cgt_run (source, status, version) VALUES ($1, $2, $3) RETURNING run_id

-- name: run_state
SELECT source, status, positions_added, coalesce(error, '') FROM cgt_run WHERE run_id = $1

-- name: finish_run
UPDATE cgt_run SET status = 'done', finished_at = clock_timestamp(), positions_added = $2 WHERE run_id = $1

-- name: note_stop
UPDATE cgt_run SET error = $2 WHERE run_id = $1

-- name: mark_complete
INSERT INTO cgt_coverage (ruleset, size, components, positions, listed) VALUES ($1, $2, $3, $4, $4)
ON CONFLICT (ruleset, size, components) DO UPDATE SET listed = excluded.listed
