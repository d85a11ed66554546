-- name: add_ruleset
INSERT INTO cgt_ruleset (ruleset, players, convention, script, digest) VALUES ($1, $2, $3, nullif($4, ''), nullif($5, ''))
ON CONFLICT DO NOTHING

-- name: hold_ruleset
-- This lock lets others store the same game meanwhile, and keeps out only lock_ruleset.
SELECT FROM cgt_ruleset WHERE ruleset = $1 AND coalesce(digest, '') = $2 FOR KEY SHARE

-- name: lock_ruleset
SELECT FROM cgt_ruleset WHERE ruleset = $1 FOR UPDATE

-- name: has_rows
ruleset IN (
    SELECT ruleset FROM cgt_coverage
    {{if not .BeforeSurveys}} UNION ALL SELECT ruleset FROM cgt_surveyed_size {{end}}
    UNION ALL SELECT ruleset FROM cgt_batch WHERE {{template "is_open"}})

-- name: rival_rulesets
-- A dataset has a file for each script, and some file systems ignore case.
SELECT ruleset, digest IS NOT NULL FROM cgt_ruleset
WHERE lower(ruleset) = lower($1) AND (ruleset, coalesce(digest, '')) <> ($1, $2)
  AND {{template "has_rows"}}

-- name: replace_ruleset
UPDATE cgt_ruleset SET players = $2, convention = $3, script = nullif($4, ''), digest = nullif($5, '')
WHERE ruleset = $1 AND coalesce(script, '') <> $4

-- name: scripts
SELECT ruleset, script, digest FROM cgt_ruleset WHERE script IS NOT NULL AND {{template "has_rows" .}} ORDER BY ruleset

-- name: scripts_in_view
SELECT ruleset, script, digest FROM rulesets WHERE script IS NOT NULL ORDER BY ruleset
