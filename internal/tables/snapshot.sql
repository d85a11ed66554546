-- name: export_snapshot
SELECT pg_export_snapshot(), (parents || ARRAY(SELECT inhrelid FROM pg_inherits WHERE inhparent = ANY (parents)))::text
FROM CAST('{cgt_position, cgt_form}'::regclass[] AS oid[]) parents

-- name: join_snapshot
SET TRANSACTION SNAPSHOT '{{.}}';
LOCK cgt_position, cgt_form IN ACCESS SHARE MODE;
SET LOCAL idle_in_transaction_session_timeout = 0;
SET LOCAL jit = off;
SET LOCAL enable_mergejoin = off;
SET LOCAL cursor_tuple_fraction = 1;
SET LOCAL plan_cache_mode = force_custom_plan;
-- These two make every scan return its rows in the same order.
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL synchronize_seqscans = off

-- name: positions_in_snapshot
(SELECT * FROM cgt_position {{template "sample_pages" .}} WHERE tableoid = ANY ('{{.Tables}}'))

-- name: forms_in_snapshot
(SELECT *, ctid AS place FROM cgt_form {{template "sample_pages" .}} WHERE tableoid = ANY ('{{.Tables}}'))

-- name: sample_pages
{{if lt .PercentOfPages 100.0}}TABLESAMPLE SYSTEM ({{.PercentOfPages}}){{end}}

-- name: sample
-- It ends a WHERE clause. Thinning the rows first saves sorting them all.
{{if lt .Size .Of}}AND random() < {{.Share}} ORDER BY random() LIMIT {{.Size}}{{end}}
