-- name: surveys_view
SELECT coalesce((
    SELECT relname::text FROM pg_class
    WHERE oid IN (to_regclass('cgtdb_surveys'), to_regclass('surveys'))
      AND oid IN (SELECT tgrelid FROM pg_trigger WHERE tgfoid = to_regproc('cgt_refuse_change'))
      AND has_table_privilege(oid, 'SELECT') AND has_table_privilege(to_regclass('cgt_surveyed_size'), 'SELECT')), '')

-- name: surveys_revision
-- Whatever writes a size's classes rewrites its row here, and so changes that row's xmin.
SELECT coalesce(string_agg(concat(s, xmin), '' ORDER BY size), '') FROM cgt_surveyed_size s WHERE ruleset = $1
