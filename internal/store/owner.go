package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

var errNotOwner = errors.New("only the database's owner can migrate it")

// ownerSQL names the role that is to own what a migration makes, if this login may act as it.
// That is the owner of the tables if there are any, and else of the database. Failing both, it is a
// login that was given the schema by name. PostgreSQL 14 lets PUBLIC create tables, which is not enough.
const ownerSQL = `
WITH existing AS (SELECT relowner FROM pg_class WHERE oid = to_regclass('schema_migrations')),
candidates (rank, role) AS (
    SELECT 1, relowner FROM existing
    UNION ALL
    SELECT 2, datdba FROM pg_database
    WHERE datname = current_database() AND has_schema_privilege(datdba, current_schema, 'CREATE') AND NOT EXISTS (TABLE existing)
    UNION ALL
    SELECT 3, (SELECT oid FROM pg_roles WHERE rolname = current_user)
    FROM pg_namespace, aclexplode(coalesce(nspacl, acldefault('n', nspowner)))
    WHERE nspname = current_schema AND privilege_type = 'CREATE' AND NOT EXISTS (TABLE existing)
      AND CASE WHEN grantee <> 0 THEN pg_has_role(grantee, 'USAGE') END
)
SELECT role::regrole::text FROM candidates WHERE pg_has_role(role, 'USAGE') ORDER BY rank LIMIT 1`

// actAsOwner keeps a reader, or a passing superuser, from becoming the owner of the tables.
func actAsOwner(ctx context.Context, conn *pgx.Conn) error {
	var owner string
	err := conn.QueryRow(ctx, ownerSQL).Scan(&owner)
	if errors.Is(err, pgx.ErrNoRows) {
		return errNotOwner
	}
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, `SET ROLE `+owner)
	return err
}
