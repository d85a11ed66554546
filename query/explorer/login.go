package explorer

import (
	"context"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/migrations"
)

// excessSQL names one thing that the session can do besides read, or returns no row. It looks at
// every role that the login is a member of, since a query can switch to any of them.
const excessSQL = `
WITH mine AS (SELECT * FROM pg_catalog.pg_roles WHERE pg_catalog.pg_has_role(session_user, oid, 'MEMBER'))
SELECT 'is a superuser' FROM mine WHERE rolsuper
UNION ALL
SELECT 'can create roles or databases, or replicate' FROM mine WHERE rolcreaterole OR rolcreatedb OR rolreplication
UNION ALL
SELECT 'is a member of ' || rolname FROM mine
WHERE rolname LIKE 'pg\_%' AND rolname NOT IN ('pg_read_all_data', 'pg_read_all_settings', 'pg_read_all_stats', 'pg_stat_scan_tables', 'pg_monitor')
UNION ALL
SELECT 'can change ' || c.oid::regclass FROM mine, pg_catalog.pg_class c
WHERE c.relkind IN ('r', 'p', 'v', 'f') AND c.oid <> 'pg_catalog.pg_settings'::regclass
  AND (c.relowner = mine.oid OR pg_catalog.has_table_privilege(mine.oid, c.oid, 'DELETE, TRUNCATE')
       OR pg_catalog.has_any_column_privilege(mine.oid, c.oid, 'INSERT, UPDATE'))
UNION ALL
SELECT 'can call ' || proname FROM mine, pg_catalog.pg_proc p
WHERE proname IN ('pg_read_file', 'pg_read_binary_file', 'pg_ls_dir', 'lo_import', 'lo_export') AND pg_catalog.has_function_privilege(mine.oid, p.oid, 'EXECUTE')
LIMIT 1`

// checkLogin connects, and returns an error unless the login can only read.
func (c *console) checkLogin(ctx context.Context) error {
	conn, err := c.connect(ctx)
	if err != nil {
		return store.Explain(err)
	}
	defer conn.Close(ctx)
	rows, _ := conn.Query(ctx, excessSQL) // CollectRows reports the error
	excess, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil && len(excess) > 0 {
		err = fmt.Errorf("the login %q %s", c.login.User, excess[0])
	}
	return err
}

// grantsSQL writes the statements that let the role $1 read cgtdb's views and the tables under
// them, and nothing else that shares their database. No grant is repeated, since one can collide
// with an import that is changing the same table's catalogue row.
const grantsSQL = `
WITH ours AS (
    SELECT r.ev_class AS view, t.oid AS base, t.relnamespace
    FROM pg_catalog.pg_class t
    JOIN pg_catalog.pg_depend d ON d.refobjid = t.oid AND d.refclassid = 'pg_catalog.pg_class'::regclass AND d.classid = 'pg_catalog.pg_rewrite'::regclass
    JOIN pg_catalog.pg_rewrite r ON r.oid = d.objid
    WHERE starts_with(t.relname, $3) AND pg_catalog.pg_table_is_visible(t.oid)
)
SELECT format('GRANT SELECT ON %s TO %I', c.oid::regclass, $1::text) FROM pg_catalog.pg_class c
WHERE c.oid IN (SELECT base FROM ours UNION SELECT view FROM ours) AND (starts_with(c.relname, $3) OR c.relname = ANY ($2))
  AND NOT pg_catalog.has_table_privilege($1::text, c.oid, 'SELECT')
UNION
SELECT format('GRANT USAGE ON SCHEMA %s TO %I', relnamespace::regnamespace, $1::text) FROM ours
WHERE NOT pg_catalog.has_schema_privilege($1::text, relnamespace, 'USAGE')
UNION
SELECT format('ALTER ROLE %I SET search_path = %s', $1::text, relnamespace::regnamespace) FROM ours
UNION
SELECT format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), $1::text)
WHERE NOT pg_catalog.has_database_privilege($1::text, current_database(), 'CONNECT')
UNION
SELECT format('ALTER ROLE %I SET temp_file_limit = ''1GB''', $1::text) WHERE current_setting('is_superuser')::boolean`

// revocationsSQL writes the statements that take from every login what a read-only transaction
// still allows: changing settings, holding locks, writing to the log and signalling sessions.
const revocationsSQL = `
SELECT format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', oid::regprocedure) FROM pg_catalog.pg_proc
WHERE pronamespace = 'pg_catalog'::regnamespace AND pg_catalog.has_function_privilege('public', oid, 'EXECUTE')
  AND proname ~ '^(set_config|lo_.*|loread|lowrite|pg_(try_)?advisory_.*|pg_logical_emit_message|pg_(terminate|cancel)_backend|pg_notify)$'`

// A loginMaker looks after the database's SELECT-only role. Explorers share the role, but each has a
// password of its own that is stored nowhere, so they take turns to set it.
type loginMaker struct {
	db *store.Store
	// turn keeps the requests of one explorer from filling the pool while they wait for the lock.
	turn sync.Mutex
}

// make creates the role if it is missing, and changes login to it, with a new password.
// It revokes only in the private server's database, which is cgtdb's own.
func (m *loginMaker) make(ctx context.Context, login *pgx.ConnConfig) error {
	login.Password = rand.Text()
	return store.Explain(m.db.WithLock(ctx, store.LockExplorer, func(tx pgx.Tx) error {
		// Roles belong to the whole server, so each database has its own.
		var exists bool
		err := tx.QueryRow(ctx, `SELECT datname, name, to_regrole(name) IS NOT NULL
			FROM pg_database, concat('cgtdb_reader_', oid) name WHERE datname = current_database()`).Scan(&login.Database, &login.User, &exists)
		if err != nil {
			return err
		}
		password, err := passwordClause(login)
		if err != nil {
			return err
		}
		verb := map[bool]string{false: "CREATE", true: "ALTER"}[exists]
		if _, err := tx.Exec(ctx, verb+password); err != nil {
			return err
		}
		if err := execWritten(ctx, tx, grantsSQL, login.User, publicViews(), migrations.Prefix); err != nil || !m.db.Private {
			return err
		}
		return execWritten(ctx, tx, revocationsSQL)
	}))
}

// takeBack sets the password again, and connects before any other explorer can change it.
func (m *loginMaker) takeBack(ctx context.Context, login *pgx.ConnConfig) (conn *pgx.Conn, err error) {
	m.turn.Lock()
	defer m.turn.Unlock()
	password, err := passwordClause(login)
	if err != nil {
		return nil, err
	}
	err = m.db.WithLock(ctx, store.LockExplorer, func(pgx.Tx) error {
		// On another connection, so that it is committed while the lock is held.
		if _, err := m.db.Pool.Exec(ctx, "ALTER"+password); err != nil {
			return err
		}
		conn, err = pgx.ConnectConfig(ctx, login)
		return err
	})
	if err != nil && conn != nil {
		_ = conn.Close(ctx)
	}
	return conn, err
}

// passwordClause follows CREATE or ALTER.
func passwordClause(login *pgx.ConnConfig) (string, error) {
	verifier, err := scramVerifier(login.Password)
	return fmt.Sprintf(" ROLE %s LOGIN PASSWORD '%s'", login.User, verifier), err
}

// execWritten runs the statements that a query writes.
func execWritten(ctx context.Context, tx pgx.Tx, sql string, arguments ...any) error {
	rows, _ := tx.Query(ctx, sql, arguments...) // CollectRows reports the error
	statements, err := pgx.CollectRows(rows, pgx.RowTo[string])
	for i := 0; err == nil && i < len(statements); i++ {
		_, err = tx.Exec(ctx, statements[i])
	}
	return err
}

// scramVerifier hashes a password as the server would (RFC 5802), which keeps it out of the server's log.
func scramVerifier(password string) (string, error) {
	const iterations = 4096
	salt := []byte(rand.Text())
	salted, err := pbkdf2.Key(sha256.New, password, salt, iterations, sha256.Size)
	key := func(name string) []byte {
		mac := hmac.New(sha256.New, salted)
		mac.Write([]byte(name))
		return mac.Sum(nil)
	}
	stored, encode := sha256.Sum256(key("Client Key")), base64.StdEncoding.EncodeToString
	return fmt.Sprintf("SCRAM-SHA-256$%d:%s$%s:%s", iterations, encode(salt), encode(stored[:]), encode(key("Server Key"))), err
}
