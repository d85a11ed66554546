package tables

import (
	"context"
	"fmt"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
)

// A Snapshot is one connection's view of the database as it was between two publications.
//
// Imports go on publishing. Isolation hides what they write to the parents, but not a child that they
// attach, so a statement must read positions and forms through the templates "positions_in_snapshot"
// and "forms_in_snapshot". A removal waits, since the snapshot holds a lock on both parents.
type Snapshot struct {
	tx      pgx.Tx
	tables  string // the oids of the two parents and of their children, as an array
	workers int    // the server's processes that may share a long statement
}

// snapshotFields are those of a statement that reads a snapshot.
type snapshotFields struct {
	Tables string
	Sample
	// IsAmong says that the statement's last arguments name the only rows that it is about.
	IsAmong bool
}

func (s Snapshot) whole() snapshotFields { return snapshotFields{Tables: s.tables} }

func (s Snapshot) sampled(sample Sample) snapshotFields {
	return snapshotFields{Tables: s.tables, Sample: sample}
}

func (s Snapshot) among() snapshotFields { return snapshotFields{Tables: s.tables, IsAmong: true} }

// WithSnapshots gives read at least one connection and at most so many, which all see the same rows.
// It holds publishing back only while it opens them.
func WithSnapshots(ctx context.Context, db *store.Store, most int, read func([]Snapshot) error) error {
	// The first is not of the pool, and one of the pool stays free, so that read may use the pool too.
	most = min(most, int(db.Pool.Config().MaxConns))
	var own *pgx.Conn
	var snapshots []Snapshot
	defer func() {
		closing := context.WithoutCancel(ctx)
		for _, s := range snapshots {
			_ = s.tx.Rollback(closing) // a connection that fails to is closed
		}
		if own != nil {
			_ = own.Close(closing)
		}
	}()
	err := db.Snapshot(ctx, func(first pgx.Tx) (err error) {
		var name, tables string
		if err := first.QueryRow(ctx, sql("export_snapshot")).Scan(&name, &tables); err != nil {
			return err
		}
		own, err = db.OwnConn(ctx)
		if err != nil {
			return err
		}
		begin := own.BeginTx
		for range most {
			tx, err := begin(ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly})
			if store.SQLState(err) == pgerrcode.TooManyConnections {
				return nil // those that are open do all the work
			}
			if err != nil {
				return err
			}
			snapshots = append(snapshots, Snapshot{tx, tables, most})
			if err := exec(ctx, tx, sqlWith("join_snapshot", name)); err != nil {
				return err
			}
			begin = db.Pool.BeginTx
		}
		return nil
	})
	if err != nil {
		return err
	}
	return read(snapshots)
}

// withWorkers lets the server share the statements of read among several processes.
func (s Snapshot) withWorkers(ctx context.Context, read func() error) error {
	const setWorkers = `SET LOCAL max_parallel_workers_per_gather = %d`
	if err := exec(ctx, s.tx, fmt.Sprintf(setWorkers, s.workers)); err != nil {
		return err
	}
	if err := read(); err != nil {
		return err
	}
	return exec(ctx, s.tx, fmt.Sprintf(setWorkers, 0))
}

// A Sample is Size rows taken at random from Of.
type Sample struct {
	Size, Of int64
	// FromFewPages spares the scan of all rows. Neighbouring rows are then more likely to be taken together.
	FromFewPages bool
}

// rowsReadForEach is how many rows are read, from few pages, for each that is taken.
const rowsReadForEach = 20

// enough is a part of the rows that is almost sure to hold Size of them.
func (s Sample) enough() float64 { return float64(2*s.Size+100) / float64(s.Of) }

// PercentOfPages is the part of the pages that is read.
func (s Sample) PercentOfPages() float64 {
	if !s.FromFewPages || s.Size >= s.Of {
		return 100
	}
	return min(100, 100*rowsReadForEach*s.enough())
}

// Share is the part of those pages' rows that is shuffled.
func (s Sample) Share() float64 { return s.enough() * 100 / s.PercentOfPages() }

// inChunks reads a query through a cursor, so that the connection is free while a chunk is visited.
func inChunks[Row any](ctx context.Context, tx pgx.Tx, visit func([]Row) error, sql string, args ...any) error {
	if err := exec(ctx, tx, `DECLARE chunks NO SCROLL CURSOR FOR `+sql, args...); err != nil {
		return err
	}
	for {
		// The cursor's columns change from one call to the next, so the statement must not be cached.
		chunk, err := list[Row](ctx, tx, `FETCH 2000 FROM chunks`, pgx.QueryExecModeDescribeExec)
		if err != nil {
			return err
		}
		if len(chunk) == 0 {
			return exec(ctx, tx, `CLOSE chunks`)
		}
		if err := visit(chunk); err != nil {
			return err
		}
	}
}
