package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/migrations"
)

// A SolverAddress is where the database server finds the solver service.
type SolverAddress struct {
	Host, Port string // the host may be the directory of a Unix socket
	Password   string
}

// conninfo spells the address for libpq. Its limits end the wait for a machine that is gone.
func (a SolverAddress) conninfo() string {
	escape := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	return fmt.Sprintf("host='%s' port='%s' password='%s' user=cgtdb dbname=solver sslmode=disable gssencmode=disable "+
		"connect_timeout=10 keepalives_idle=15 keepalives_interval=5 keepalives_count=3 tcp_user_timeout=30000",
		escape(a.Host), escape(a.Port), escape(a.Password))
}

// fingerprint changes whenever the link must be made again. Any login can read it, so it owes nothing to the password.
func (a SolverAddress) fingerprint() string {
	a.Password = ""
	return fmt.Sprintf("%x", sha256.Sum256([]byte(migrations.Link+a.conninfo())))
}

// LinkSolver lets the database's SQL functions call a solver service. It takes a superuser.
// Unless the database server can log in to that service, any earlier link stays.
func (s *Store) LinkSolver(ctx context.Context, address SolverAddress) error {
	return s.WithLock(ctx, LockLink, func(tx pgx.Tx) error {
		if err := writeLink(ctx, tx, address); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `SELECT `+migrations.LinkFunction+`('', true)`)
		if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Detail != "" {
			reason, _, _ := strings.Cut(failure.Detail, "\n")
			return fmt.Errorf("the database server cannot use that solver service, so nothing is changed: %s", reason)
		}
		return err
	})
}

func writeLink(ctx context.Context, tx pgx.Tx, address SolverAddress) error {
	const settings = `SELECT set_config('cgtdb.solver', $1, true), set_config('cgtdb.link', $2, true)`
	if _, err := tx.Exec(ctx, settings, address.conninfo(), address.fingerprint()); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, migrations.Link)
	return err
}

// SetUpSolver links the private server to its solver service, and starts that. A failure is only
// noted, since all but the solver's SQL functions work without it.
func (s *Store) SetUpSolver(ctx context.Context) {
	if s.server == nil || s.server.SolverArgs == nil {
		return
	}
	err := s.linkPrivateSolver(ctx)
	if SQLState(err) == pgerrcode.UndefinedFile { // dblink is not installed, as the functions will say
		return
	}
	if err == nil {
		err = s.server.StartSolver(ctx)
	}
	s.noteSolverFailure(ctx, err)
}

func (s *Store) linkPrivateSolver(ctx context.Context) error {
	var address SolverAddress
	address.Host, address.Port = s.server.SolverAddress()
	var linked string
	const sql = `SELECT coalesce(obj_description(to_regproc($1), 'pg_proc'), '')`
	err := s.Pool.QueryRow(ctx, sql, pgx.QueryExecModeExec, migrations.LinkFunction).Scan(&linked)
	if err != nil || linked == address.fingerprint() {
		return err
	}
	return s.WithLock(ctx, LockLink, func(tx pgx.Tx) error { return writeLink(ctx, tx, address) })
}

// RecoverSolver starts the private server's solver service again if it has crashed or is frozen. A command
// that runs for long calls it before a user's query.
func (s *Store) RecoverSolver(ctx context.Context) {
	if s.server == nil {
		return
	}
	// A query's own time limit may be too short to tell that the service is frozen.
	recovering, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	s.noteSolverFailure(ctx, s.server.RecoverSolver(recovering))
}

func (s *Store) noteSolverFailure(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.notify("note: cannot start the solver service, which SQL functions such as outcome() need: " + Explain(err).Error())
	}
}
