package store

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
)

//go:embed sessions.sql
var sessionsSQL string

// A session is a row of sessions.sql.
type session struct {
	PID                      int32
	Name, Login              string
	Blockers                 []int32
	LocksJobs, Works, Wanted bool
	NoRoom                   bool
}

// A process is the sessions of one [Store], or one session of any other program.
type process struct {
	signature signature // empty for another program
	title     string    // for the user
	sessions  []int32

	watched bool // its watch is there, so it is alive
	noRoom  bool // the server would refuse it a watch
	works   bool // it takes jobs from the queue
	blocks  bool // some session waits for it
	awaited bool // this process waits for it

	locksJobs   bool // it has changed or locked rows of the queue, and not yet committed
	holdsWanted bool // it holds a lock that this process has tried
}

// processes lists who is connected, by signature or else by title.
func (w *watch) processes(ctx context.Context, conn *pgx.Conn, wantedLocks []string) (map[string]*process, error) {
	rows, _ := conn.Query(ctx, sessionsSQL, watchLabel, wantedLocks, LockWorker) // CollectRows reports the error
	sessions, err := pgx.CollectRows(rows, pgx.RowToStructByPos[session])
	if err != nil {
		return nil, err
	}
	all, owners := map[string]*process{}, map[int32]*process{}
	ownerOf := func(s session) *process {
		if owners[s.PID] == nil {
			p := processOf(s)
			key := cmp.Or(string(p.signature), p.title)
			all[key] = cmp.Or(all[key], p)
			owners[s.PID] = all[key]
			all[key].add(s, p)
		}
		return owners[s.PID]
	}
	for _, s := range sessions {
		ownerOf(s)
	}
	for _, s := range sessions {
		waiter := ownerOf(s)
		for _, pid := range s.Blockers {
			blocker := ownerOf(session{PID: pid}) // it can be in another database
			if blocker != waiter {
				blocker.blocks = true
				blocker.awaited = blocker.awaited || waiter.signature == w.signature
			}
		}
	}
	return all, nil
}

// processOf tells what one session's name says of its process.
func processOf(s session) *process {
	parts := signed.FindStringSubmatch(s.Name)
	if parts != nil {
		label, pid, host := parts[1], parts[3], parts[4]
		return &process{
			signature: signature(parts[2]), watched: label == watchLabel,
			title: fmt.Sprintf("%s (process %s on %s)", label, pid, host),
		}
	}
	if s.Login == "" {
		return &process{title: fmt.Sprintf("the server's session %d", s.PID)}
	}
	return &process{title: fmt.Sprintf("%s (session %d of user %s)", cmp.Or(s.Name, "another program"), s.PID, s.Login)}
}

// add takes in a session, and what its name says.
func (p *process) add(s session, named *process) {
	p.sessions = append(p.sessions, s.PID)
	if !named.watched {
		p.title = named.title
	}
	p.watched = p.watched || named.watched
	p.noRoom = p.noRoom || s.NoRoom
	p.locksJobs = p.locksJobs || s.LocksJobs
	p.works = p.works || s.Works
	p.holdsWanted = p.holdsWanted || s.Wanted
	p.blocks = p.blocks || s.Wanted
	p.awaited = p.awaited || s.Wanted
}

// isSilent reports whether p is a cgtdb process that could have a watch, and has none.
func (p *process) isSilent() bool {
	return p.signature != "" && !p.signature.isExempt() && !p.watched && !p.noRoom
}

// endSessions spares a process whose watch has come back, and a session that merely has an old one's number.
func (p *process) endSessions(ctx context.Context, conn *pgx.Conn) (ended bool, err error) {
	rows, _ := conn.Query(ctx, `
		SELECT pg_catalog.pg_terminate_backend(pid) FROM pg_catalog.pg_stat_activity
		WHERE pid = ANY ($1) AND right(application_name, length($2)) = $2
		  AND NOT EXISTS (SELECT FROM pg_catalog.pg_stat_activity WHERE application_name = $3)`,
		p.sessions, string(p.signature), p.signature.sign(watchLabel))
	results, err := pgx.CollectRows(rows, pgx.RowTo[bool])
	return slices.Contains(results, true), err
}
