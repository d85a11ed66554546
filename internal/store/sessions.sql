-- The sessions of this database, and the watches of all. Any login can read all that is used here.
-- $1 is the name of a watch, $2 lists the advisory locks that are being tried, and $3 is LockWorker.
WITH locks AS MATERIALIZED (SELECT * FROM pg_catalog.pg_locks),
sessions AS MATERIALIZED (SELECT pid, application_name, usename, usesysid, datid FROM pg_catalog.pg_stat_activity),
held AS (
    SELECT pid,
           bool_or(NOT granted) AS waits,
           bool_or(granted AND mode <> 'AccessShareLock' AND relation = pg_catalog.to_regclass('river_job')) AS locks_jobs,
           bool_or(granted AND locktype = 'advisory' AND (classid::bigint, objsubid) = ($3, 2)) AS works,
           bool_or(granted AND locktype = 'advisory' AND concat_ws(' ', classid, objid, objsubid) = ANY ($2)) AS wanted
    FROM locks GROUP BY pid
),
by_login AS (SELECT usesysid, count(*) AS sessions FROM sessions GROUP BY usesysid),
here AS (
    SELECT oid,
           (SELECT count(*) FROM sessions WHERE datid = d.oid) >= nullif(datconnlimit, -1)
           OR (SELECT count(datid) FROM sessions) >= current_setting('max_connections')::integer
               - current_setting('superuser_reserved_connections')::integer
               - coalesce(current_setting('reserved_connections', true)::integer, 0) AS is_full
    FROM pg_catalog.pg_database d WHERE datname = current_database()
)
SELECT pid, coalesce(application_name, ''), coalesce(usename, ''),
       CASE WHEN waits THEN pg_catalog.pg_blocking_pids(pid) END,
       (locks_jobs AND datid = here.oid) IS TRUE, works IS TRUE, (wanted AND datid = here.oid) IS TRUE,
       (here.is_full OR by_login.sessions >= nullif(rolconnlimit, -1)) IS TRUE
FROM here, sessions
LEFT JOIN held USING (pid)
LEFT JOIN by_login USING (usesysid)
LEFT JOIN pg_catalog.pg_roles r ON r.oid = usesysid
WHERE datid = here.oid OR starts_with(application_name, $1)
