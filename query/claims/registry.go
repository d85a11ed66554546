package claims

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver/input"
)

// register stores the shipped claims.
func register(ctx context.Context, db *store.Store) error {
	var rows []tables.Claim
	for _, c := range shipped() {
		rows = append(rows, c.row())
	}
	return tables.ShipClaims(ctx, db.Pool, rows)
}

func isShipped(name string) bool {
	return slices.ContainsFunc(shipped(), func(c Claim) bool { return c.Name == name })
}

func (c Claim) row() tables.Claim {
	return tables.Claim{Name: c.Name, Statement: c.Statement, Source: c.Source, Ruleset: c.Ruleset, Query: c.Query, TimeLimit: c.TimeLimit}
}

// A Record is a claim as it is stored, with the result of its last check.
type Record struct {
	Name, Statement, Source, Ruleset, Query string
	Shipped                                 bool
	TimeLimit                               time.Duration
	Status, Checked, Note                   string
	CheckedAt                               *time.Time
	Version                                 string // that checked it
	Evidence                                []Counterexample
}

// List returns the named claims, or all, in order of name. It works for a login that may only read.
func List(ctx context.Context, db *store.Store, names ...string) ([]Record, error) {
	if err := register(ctx, db); err != nil && !store.IsReadOnly(err) {
		return nil, err
	}
	return records(ctx, db, names)
}

func records(ctx context.Context, db *store.Store, names []string) ([]Record, error) {
	rows, _ := db.Pool.Query(ctx, `
		SELECT claim, statement, source, coalesce(ruleset, ''), coalesce(query, ''), shipped, coalesce(time_limit, '0'),
		       status, coalesce(checked, ''), coalesce(note, ''), checked_at,
		       coalesce(to_jsonb(c) ->> 'version', ''), -- a reader cannot migrate a schema that lacks the column
		       (SELECT json_agg(e ORDER BY rank) FROM counterexamples e WHERE e.claim = c.claim)
		FROM claims c ORDER BY claim`)
	all, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Record])
	if err != nil || len(names) == 0 {
		return all, err
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(r Record) bool { return r.Name == name }) {
			return nil, input.Errorf("no claim is named %.70q; 'cgtdb claims' lists them", name)
		}
	}
	return slices.DeleteFunc(all, func(r Record) bool { return !slices.Contains(names, r.Name) }), nil
}

// load returns the stored claims with their means of search, in the order in which to check them.
func load(ctx context.Context, db *store.Store, names []string) ([]Claim, error) {
	stored, err := records(ctx, db, names)
	if err != nil {
		return nil, err
	}
	turns, err := tables.ClaimsInTurn(ctx, db.Pool)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(stored, func(a, b Record) int { return slices.Index(turns, a.Name) - slices.Index(turns, b.Name) })
	own := shipped()
	all := make([]Claim, len(stored))
	for i, r := range stored {
		at := slices.IndexFunc(own, func(c Claim) bool { return c.Name == r.Name })
		if at >= 0 && r.Shipped {
			all[i] = own[at]
			continue
		}
		all[i], err = FromSQL(r.Name, r.Query)
		if err != nil {
			return nil, err
		}
		all[i].Ruleset, all[i].TimeLimit = r.Ruleset, r.TimeLimit
	}
	return all, nil
}

// validName leaves the length to Add: a counted class of all letters would take milliseconds to compile at every start.
var validName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.+-]*$`)

// Add checks a user's claim and stores it with the result. It refuses one that cannot be checked.
func Add(ctx context.Context, db *store.Store, claim Claim) error {
	if !validName.MatchString(claim.Name) || utf8.RuneCountInString(claim.Name) > 63 {
		return input.Errorf("%.70q cannot name a claim: use up to 63 letters, digits and _ . + -, beginning with a letter or digit", claim.Name)
	}
	text := claim.Query + claim.Statement + claim.Source
	if strings.ContainsRune(text, 0) || !utf8.ValidString(text) {
		return input.Errorf("the claim is not UTF-8 text")
	}
	if strings.TrimSpace(claim.Query) == "" {
		return input.Errorf("the query is empty")
	}
	var err error
	claim.Ruleset, err = rulesetOf(ctx, db, claim)
	if err != nil {
		return err
	}
	if err := register(ctx, db); err != nil {
		return err
	}
	claim.Source = cmp.Or(claim.Source, "cgtdb claims add")
	claim.Statement = cmp.Or(claim.Statement, "This finds no counterexample: "+strings.Join(strings.Fields(claim.Query), " "))
	return db.WithLock(ctx, store.LockClaims, func(tx pgx.Tx) error {
		added, err := tables.AddClaim(ctx, tx, claim.row())
		if err != nil {
			return err
		}
		if !added {
			return input.Errorf("a claim is named %s already: choose another name, or remove that one", claim.Name)
		}
		s, err := search(ctx, db, claim, "")
		if err != nil {
			return err
		}
		return s.record(ctx, tx, claim.Name)
	})
}

// rulesetOf returns the one that a new claim is given, or else the one that its query names, if any.
func rulesetOf(ctx context.Context, db *store.Store, claim Claim) (string, error) {
	if claim.Ruleset != "" {
		ruleset, err := db.Rulesets.Lookup(claim.Ruleset)
		if err != nil {
			return "", err
		}
		return ruleset.Info().Name, nil
	}
	conn, err := db.Pool.Acquire(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Release()
	limited, cancel := claim.withinTimeLimit(ctx)
	defer cancel()
	return reach.Read(limited, conn.Conn().PgConn(), claim.Query).NamedRuleset(db.Rulesets), nil
}

// Remove deletes a user's claim and its evidence.
func Remove(ctx context.Context, db *store.Store, name string) error {
	found, err := List(ctx, db, name)
	if err != nil {
		return err
	}
	if found[0].Shipped && isShipped(name) {
		return input.Errorf("%s comes with cgtdb and cannot be removed", name)
	}
	return tables.RemoveClaim(ctx, db.Pool, name)
}
