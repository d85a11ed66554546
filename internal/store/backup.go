package store

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Backup writes the whole database, as pg_dump's custom format has it.
func (s *Store) Backup(ctx context.Context, out io.Writer) error {
	return s.runClient(ctx, "pg_dump", nil, out, "--format=custom")
}

// Restore fills an empty database from a backup, in one transaction.
func (s *Store) Restore(ctx context.Context, backup io.Reader) error {
	// Over tables that exist, pg_restore would add its rows to theirs.
	const sql = `SELECT EXISTS (SELECT FROM pg_catalog.pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema'))`
	var hasTables bool
	if err := s.Pool.QueryRow(ctx, sql).Scan(&hasTables); err != nil {
		return Explain(err)
	}
	if hasTables {
		return input.Errorf("the database has tables already, and is left as it is: restore into an empty one, such as a new --data-dir")
	}
	return s.runClient(ctx, "pg_restore", backup, nil, "--single-transaction", "--no-owner", "--no-acl")
}

func (s *Store) runClient(ctx context.Context, name string, in io.Reader, out io.Writer, flags ...string) error {
	var major int
	if err := s.Pool.QueryRow(ctx, `SELECT current_setting('server_version_num')::integer / 10000`).Scan(&major); err != nil {
		return Explain(err)
	}
	program, err := pgserver.Client(ctx, name, major)
	if err != nil {
		return err
	}
	var complaint strings.Builder
	config := &s.Pool.Config().ConnConfig.Config
	command := exec.CommandContext(ctx, program, append(flags, "--no-password", "--dbname="+forPrograms(s.URL, config))...)
	command.Env = append(os.Environ(), "PGPASSWORD="+config.Password)
	command.Stdin, command.Stdout, command.Stderr = in, out, &complaint
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(complaint.String()))
	}
	return nil
}
