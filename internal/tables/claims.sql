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

-- name: note_claim
UPDATE cgt_claim SET note = $2 WHERE claim = $1

-- name: record_check
UPDATE cgt_claim
SET status = $2, checked = nullif($3, ''), note = nullif($4, ''), checked_at = clock_timestamp(),
    refuted_at = CASE $2 WHEN 'refuted' THEN coalesce(refuted_at, clock_timestamp()) END
WHERE claim = $1

-- name: forget_counterexamples
DELETE FROM cgt_counterexample WHERE claim = $1

-- name: add_counterexample
INSERT INTO cgt_counterexample (claim, rank, ruleset, g, x, detail)
SELECT claim, $2, $3, nullif($4, ''), nullif($5, ''), $6 FROM cgt_claim WHERE claim = $1

-- name: uncheck_claims
WITH unchecked AS (
    UPDATE cgt_claim
    SET status = 'unchecked', checked = NULL, refuted_at = NULL,
        note = 'rows that its last check read have been removed: run ''cgtdb claims check'''
    WHERE status <> 'unchecked' AND (ruleset IS NULL OR ruleset = ANY ($1))
    RETURNING claim),
forgotten AS (DELETE FROM cgt_counterexample WHERE claim IN (TABLE unchecked))
SELECT claim FROM unchecked ORDER BY claim
