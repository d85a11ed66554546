-- name: transactions_using_tables
SELECT DISTINCT virtualtransaction FROM pg_locks
WHERE granted AND relation = ANY ($1::text[]::regclass[]) AND database = (SELECT oid FROM pg_database WHERE datname = current_database())

-- name: waits_for_a_waiter
SELECT EXISTS (SELECT FROM unnest(pg_blocking_pids($1)) blocker WHERE cardinality(pg_blocking_pids(blocker)) > 0)
