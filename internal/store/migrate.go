package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	migratepgx "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/golang-migrate/migrate/v4/source"
	"github.com/golang-migrate/migrate/v4/source/iofs"
	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/cgtdb/cgtdb/migrations"
)

// versionsIn lists the versions of a set of migrations in order, after 0 for the empty database.
func versionsIn(files fs.FS) []int {
	versions := []int{0}
	names, _ := fs.Glob(files, "*.up.sql")
	for _, name := range names {
		if m, err := source.Parse(name); err == nil {
			versions = append(versions, int(m.Version))
		}
	}
	slices.Sort(versions)
	return versions
}

// LatestVersion is the schema version that this program migrates to.
func LatestVersion() int { return slices.Max(versionsIn(migrations.Files)) }

// readState returns what the version table says, or 0 if there is no schema.
// It also refuses a schema that this program must not touch.
func (s *Store) readState(ctx context.Context) (version int, dirty bool, err error) {
	var ours bool
	err = s.Pool.QueryRow(ctx, `
		SELECT version, dirty, EXISTS (SELECT FROM pg_class WHERE relname BETWEEN $1 AND $2) FROM schema_migrations`,
		pgx.QueryExecModeSimpleProtocol, migrations.Prefix, migrations.Prefix+"~").Scan(&version, &dirty, &ours)
	switch {
	case errors.Is(err, pgx.ErrNoRows) || SQLState(err) == pgerrcode.UndefinedTable:
		return 0, false, nil
	case SQLState(err) == pgerrcode.UndefinedColumn || err == nil && !ours && !dirty:
		return 0, false, errors.New("the table schema_migrations in this database belongs to another program: give cgtdb a database of its own")
	case err == nil && version > LatestVersion():
		return 0, false, fmt.Errorf("the database has schema version %d, newer than this cgtdb knows (%d): upgrade cgtdb", version, LatestVersion())
	}
	return version, dirty, err
}

func riverMigrator(pool *pgxpool.Pool) (*rivermigrate.Migrator[pgx.Tx], error) {
	return rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
}

func (s *Store) queueIsCurrent(ctx context.Context) bool {
	migrator, err := riverMigrator(s.Pool)
	if err != nil {
		return false
	}
	var applied int
	err = s.Pool.QueryRow(ctx, `SELECT max(version) FROM river_migration WHERE line = 'main'`,
		pgx.QueryExecModeSimpleProtocol).Scan(&applied)
	known := migrator.AllVersions()
	// A login that cannot see the queue has no use for a newer one.
	return err == nil && applied >= known[len(known)-1].Version || IsReadOnly(err)
}

// IsReadOnly reports whether an error means that the login may not write.
func IsReadOnly(err error) bool {
	code := SQLState(err)
	return errors.Is(err, errNotOwner) || code == pgerrcode.InsufficientPrivilege || code == pgerrcode.ReadOnlySQLTransaction ||
		code == pgerrcode.InvalidSchemaName // no schema in the search path is open to this login
}

func (s *Store) migrateIfAllowed(ctx context.Context) error {
	from, err := s.Migrate(ctx)
	if !IsReadOnly(err) {
		return err
	}
	now, dirty, stateErr := s.readState(ctx)
	if IsReadOnly(stateErr) {
		return nil // a login that was granted the views alone
	}
	if stateErr == nil && !dirty {
		from = now // the owner may have been migrating meanwhile
	}
	if from == 0 {
		return &explained{"the database has no cgtdb tables, and this login cannot create them: " +
			"run `cgtdb db migrate` as the database's owner", err}
	}
	if from < LatestVersion() {
		s.notify(fmt.Sprintf("the database has schema version %d of %d, and this login cannot migrate it: some views may be missing",
			from, LatestVersion()))
	}
	return nil
}

// Migrate brings the schema and the job queue's tables up to date, and returns
// the schema version that it found. With nothing to do, it costs two small
// queries and takes no lock. It may be killed at any point, and run by many
// processes at once.
func (s *Store) Migrate(ctx context.Context) (from int, err error) {
	from, dirty, err := s.readState(ctx)
	switch {
	case err != nil:
		return 0, err
	case dirty:
		from = versionBefore(migrations.Files, from)
	case from == LatestVersion() && s.queueIsCurrent(ctx):
		return from, nil
	}
	for try := 0; ; try++ {
		err := s.migrateTo(ctx, migrations.Files, LatestVersion())
		if SQLState(err) != pgerrcode.LockNotAvailable {
			return from, err
		}
		if try == 0 {
			s.notify("waiting to migrate the schema until other sessions end their open transactions")
		}
		if err := sleep(ctx, time.Second); err != nil { // readers go on meanwhile
			return from, err
		}
	}
}

func versionBefore(files fs.FS, version int) int {
	versions := versionsIn(files)
	i, _ := slices.BinarySearch(versions, version)
	return versions[max(i-1, 0)]
}

// migrateTo moves the schema up or down to a version of files.
func (s *Store) migrateTo(ctx context.Context, files fs.FS, target int) error {
	pool, err := s.lockedSession(ctx)
	if err != nil {
		return err
	}
	defer pool.Close()
	migrator, err := riverMigrator(pool)
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("cannot create the job queue: %w", err)
	}
	err = runFiles(pool, files, target)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err == nil {
		return nil
	}
	err = withoutSQL(err)
	if isLeftOver(err) {
		return fmt.Errorf("cannot migrate the database: %w; if an older dump was restored over it, "+
			"restore that into an empty database, as docs/database.md shows", err)
	}
	return fmt.Errorf("cannot migrate the database: %w", err)
}

// isLeftOver reports whether a migration failed because one of cgtdb's own objects was there already.
func isLeftOver(err error) bool {
	duplicates := []string{pgerrcode.DuplicateFunction, pgerrcode.DuplicateObject, pgerrcode.DuplicateTable}
	return slices.Contains(duplicates, SQLState(err)) && strings.Contains(err.Error(), migrations.Prefix)
}

// lockedSession returns a pool of one session, which holds LockMigrate. Were
// the lock held by another, a killed client would lose it while the server was
// still running its last statement.
func (s *Store) lockedSession(ctx context.Context) (*pgxpool.Pool, error) {
	config := s.Pool.Config()
	config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
	config.ConnConfig.OnNotice = func(_ *pgconn.PgConn, notice *pgconn.Notice) {
		if notice.Code == pgerrcode.Warning { // a migration's own word to the user
			s.notify("note: " + notice.Message)
		}
	}
	var forget func() bool
	config.AfterConnect = func(connectCtx context.Context, conn *pgx.Conn) error {
		if err := watchClient(connectCtx, conn); err != nil {
			return err
		}
		// Every new reader of a view would queue behind a migration that waited for an old one.
		const lock = `SET statement_timeout = 0; SELECT pg_advisory_lock(%d); SET lock_timeout = 250`
		if _, err := conn.Exec(connectCtx, fmt.Sprintf(lock, LockMigrate)); err != nil {
			return err
		}
		if err := actAsOwner(connectCtx, conn); err != nil {
			return err
		}
		// golang-migrate takes no context, so cancelling means hanging up on it.
		socket := conn.PgConn().Conn()
		forget = context.AfterFunc(ctx, func() { _ = socket.Close() })
		return nil
	}
	config.BeforeClose = func(*pgx.Conn) { forget() }
	return pgxpool.NewWithConfig(ctx, config)
}

func runFiles(pool *pgxpool.Pool, files fs.FS, target int) error {
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	// WithInstance keeps its connection when it fails to create this table, and
	// the pool would then never close.
	if _, err := db.ExecContext(context.Background(),
		`CREATE TABLE IF NOT EXISTS schema_migrations (version bigint NOT NULL PRIMARY KEY, dirty boolean NOT NULL)`); err != nil {
		return err
	}
	driver, err := migratepgx.WithInstance(db, &migratepgx.Config{})
	if err != nil {
		return err
	}
	defer driver.Close()
	version, dirty, err := driver.Version()
	if err != nil {
		return err
	}
	if latest := slices.Max(versionsIn(files)); version > latest {
		return fmt.Errorf("a newer cgtdb has just migrated it to version %d: upgrade cgtdb", version)
	}
	// Only an earlier release sets the flag. Each file clears it as it commits, so this one was rolled back.
	if dirty {
		version = versionBefore(files, version)
		if version == 0 {
			version = database.NilVersion
		}
		if err := driver.SetVersion(version, false); err != nil {
			return err
		}
	}
	from, err := iofs.New(files, ".")
	if err != nil {
		return err
	}
	m, err := migrate.NewWithInstance("iofs", from, "pgx5", &atomicDriver{Driver: driver})
	if err != nil {
		return err
	}
	if target == 0 {
		err = m.Down()
	} else {
		err = m.Migrate(uint(target))
	}
	if errors.Is(err, migrate.ErrNoChange) {
		return nil
	}
	return err
}

// An atomicDriver changes the version in the same transaction as the file. The library commits it
// beforehand, so a file that failed would lock out the release that made the database.
type atomicDriver struct {
	database.Driver
	next int
}

func (d *atomicDriver) SetVersion(version int, _ bool) error {
	d.next = version
	return nil
}

func (d *atomicDriver) Run(file io.Reader) error {
	const record = `DELETE FROM schema_migrations; INSERT INTO schema_migrations SELECT %d, false WHERE %[1]d > 0;`
	// This is what a function gets by SET search_path FROM CURRENT.
	const ownSchema = `SELECT set_config('search_path', relnamespace::regnamespace || ', pg_temp', true) ` +
		`FROM pg_class WHERE oid = 'schema_migrations'::regclass;`
	return d.Driver.Run(io.MultiReader(strings.NewReader(fmt.Sprintf(record, d.next)+ownSchema), file))
}

// withoutSQL digs the cause out of golang-migrate's error, which quotes the whole file and does not unwrap.
func withoutSQL(err error) error {
	if e, ok := errors.AsType[database.Error](err); ok && e.OrigErr != nil {
		if e.Line > 0 {
			return fmt.Errorf("line %d: %w", e.Line, e.OrigErr)
		}
		return e.OrigErr
	}
	if e, ok := errors.AsType[*database.Error](err); ok && e.OrigErr != nil {
		return e.OrigErr
	}
	return err
}
