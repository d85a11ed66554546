-- name: ship_claims
INSERT INTO cgt_claim AS c (claim, statement, source, ruleset, query, shipped)
SELECT "Name", "Statement", "Source", "Ruleset", nullif("Query", ''), true
FROM json_to_recordset($1) u ("Name" text, "Statement" text, "Source" text, "Ruleset" text, "Query" text)
ON CONFLICT (claim) DO UPDATE
SET statement = excluded.statement, source = excluded.source, ruleset = excluded.ruleset, query = excluded.query
WHERE c.shipped AND (c.statement, c.source, c.ruleset, c.query)
    IS DISTINCT FROM (excluded.statement, excluded.source, excluded.ruleset, excluded.query)

-- name: add_claim
INSERT INTO cgt_claim (claim, statement, source, ruleset, shipped, query, time_limit)
VALUES ($1, $2, $3, nullif($4, ''), false, $5, $6) ON CONFLICT DO NOTHING

-- name: remove_claim
DELETE FROM cgt_claim WHERE claim = $1

-- name: claims_in_turn
SELECT array_agg(claim ORDER BY postponed_at NULLS FIRST, shipped, checked_at NULLS FIRST, claim) FROM cgt_claim

-- name: postpone_claim
UPDATE cgt_claim SET postponed_at = clock_timestamp() WHERE claim = $1

-- name: last_fingerprint
SELECT coalesce(fingerprint, '') FROM cgt_claim WHERE claim = $1 AND (shipped OR query = $2)

-- name: note_failure
UPDATE cgt_claim SET note = $2, fingerprint = NULL WHERE claim = $1

-- name: record_check
UPDATE cgt_claim
SET status = $2, checked = nullif($3, ''), note = nullif($4, ''), checked_at = clock_timestamp(),
    reads = $5, fingerprint = nullif($6, ''), version = $7, postponed_at = NULL,
    refuted_at = CASE $2 WHEN 'refuted' THEN coalesce(refuted_at, clock_timestamp()) END
WHERE claim = $1

-- name: forget_counterexamples
DELETE FROM cgt_counterexample WHERE claim = $1

-- name: add_counterexample
INSERT INTO cgt_counterexample (claim, rank, ruleset, g, x, detail, convention, replayed_outcome)
SELECT claim, $2, $3, nullif($4, ''), nullif($5, ''), $6, $7, nullif($8, '') FROM cgt_claim WHERE claim = $1

-- name: uncheck_claims
-- A claim that only solves a script's games reads no row, but the script may go with its rows.
WITH unchecked AS (
    UPDATE cgt_claim c
    SET status = 'unchecked', checked = NULL, refuted_at = NULL, fingerprint = NULL,
        note = 'rows that its last check read have been removed: run ''cgtdb claims check'''
    WHERE (status <> 'unchecked' OR checked IS NOT NULL) AND (reads IS NULL OR reads && $1 OR EXISTS (
        SELECT FROM cgt_ruleset r WHERE r.ruleset = ANY ($1) AND script IS NOT NULL
          AND (r.ruleset = c.ruleset OR strpos(query, quote_literal(r.ruleset)) > 0)))
    RETURNING claim),
forgotten AS (DELETE FROM cgt_counterexample WHERE claim IN (TABLE unchecked))
SELECT claim FROM unchecked ORDER BY claim

-- name: revision
-- Whatever adds, fills in or removes a position rewrites its group's row of coverage, and so changes that row's xmin.
SELECT md5(concat_ws(';',
    (SELECT string_agg(concat(c, xmin), '' ORDER BY ruleset, size, components) FROM cgt_coverage c WHERE ruleset = ANY ($1)),
    (SELECT string_agg(concat(p), '' ORDER BY partition_id) FROM cgt_partition p WHERE $2 AND ruleset = ANY ($1)),
    (SELECT string_agg(concat(s, xmin), '' ORDER BY ruleset, size) FROM cgt_surveyed_size s WHERE ruleset = ANY ($1)),
    (SELECT string_agg(ruleset || digest, '' ORDER BY ruleset) FROM cgt_ruleset),
    (SELECT count(*) FROM cgt_coalition WHERE $2),
    (SELECT count(*) FROM cgt_form_class WHERE $2),
    (SELECT nullif(count(*), 0) FROM cgt_requested_outcome WHERE $2 AND ruleset = ANY ($1)),
    (SELECT string_agg(concat(form_id), '' ORDER BY slot) FROM cgt_ordered_value WHERE $2),
    (SELECT string_agg(concat(run_id, status), '' ORDER BY run_id) FROM cgt_run
     WHERE $3 AND run_id NOT IN (SELECT run_id FROM cgt_batch WHERE coalesce(condition, '') = ''))))
