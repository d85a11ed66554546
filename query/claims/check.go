package claims

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
)

// The statuses of a claim.
const (
	Refuted   = "refuted"
	Holds     = "holds"
	Unchecked = "unchecked"
)

// Options say what to check. The zero Options check every claim quietly.
type Options struct {
	Only  []string      // names of claims
	Force bool          // check a claim again even if nothing that it reads has changed
	Bar   *progress.Bar // counts claims
}

// A Failure is a claim whose check did not finish. It keeps its earlier status, with the reason as its note.
type Failure struct {
	Claim string
	Err   error
}

// Check searches for counterexamples and commits each claim's result as it is found.
// One claim's failure does not stop the others: an error means that the database or ctx did.
func Check(ctx context.Context, db *store.Store, options Options) (failures []Failure, err error) {
	if err := register(ctx, db); err != nil {
		return nil, err
	}
	all, err := load(ctx, db, options.Only)
	if err != nil {
		return nil, err
	}
	options.Bar.SetTotal(int64(len(all)))
	ahead := newLookAhead(db, all, options.Force)
	stopLookingAhead := ahead.startAfter(ctx, lookAheadAfter)
	defer stopLookingAhead()
	start := time.Now()
	for i, claim := range all {
		earlier := time.Since(start)
		options.Bar.SetLabel("checking " + claim.Name)
		failure, err := checkAndRecord(ctx, db, claim, ahead.take(i), options.Force)
		tookMostOfTheTime := time.Since(start) > 2*earlier
		if ctx.Err() != nil && tookMostOfTheTime {
			postpone(ctx, db, claim)
		}
		if err != nil {
			return failures, err
		}
		if failure != nil {
			failures = append(failures, Failure{claim.Name, failure})
		}
		options.Bar.Add(1)
	}
	return failures, nil
}

// postpone keeps a slow claim from using up every night's time. If it fails, the order stays as it is.
func postpone(ctx context.Context, db *store.Store, claim Claim) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = tables.PostponeClaim(ctx, db.Pool, claim.Name)
}

// checkAndRecord holds the lock from before the search, so that no result overwrites a later one.
// An early search, which may be nil, is recorded in place of a new one if nothing that it read has changed.
func checkAndRecord(ctx context.Context, db *store.Store, claim Claim, early *Search, force bool) (failure, err error) {
	err = db.WithLock(ctx, store.LockClaims, func(tx pgx.Tx) error {
		last, err := tables.LastFingerprint(ctx, tx, claim.row())
		if errors.Is(err, pgx.ErrNoRows) {
			return nil // the name was removed, or given to another query, while the lock was awaited
		} else if err != nil {
			return err
		}
		if force {
			last = ""
		}
		if early != nil {
			last = early.basis.fingerprint
		}
		var s *Search
		s, failure = search(ctx, db, claim, last)
		switch {
		case failure != nil:
			return tables.NoteFailure(ctx, tx, claim.Name, "the last check failed: "+store.Explain(failure).Error())
		case s.unchanged && early != nil:
			return early.record(ctx, tx, claim.Name)
		case s.unchanged:
			return nil
		}
		return s.record(ctx, tx, claim.Name)
	})
	return failure, cmp.Or(ctx.Err(), err)
}

// search checks one claim, unless what it reads has the last check's fingerprint. It records nothing.
func search(ctx context.Context, db *store.Store, claim Claim, last string) (*Search, error) {
	s := &Search{ctx: ctx, db: db}
	return s, abort.Catch(func() { s.run(claim, last) })
}

func (s *Search) run(claim Claim, last string) {
	s.Solver = s.solverOf(cmp.Or(claim.Ruleset, s.db.Rulesets.Default().Info().Name))
	stored := abort.Must(query.Reaches(s.ctx, s.db.Pool))
	s.reaches = slices.DeleteFunc(slices.Clone(stored), func(r query.Reach) bool { return r.Ruleset != s.Info().Name })
	if claim.Query != "" || claim.classes != nil {
		s.surveys = abort.Must(query.ReadSurveys(s.ctx, s.db.Pool))
	}
	awaitsImport := claim.isShippedQuery && len(s.reaches) == 0
	switch {
	case claim.Search != nil || awaitsImport:
		s.checkSearch(claim, last)
	case claim.Query != "":
		s.checkQuery(claim, reach.Database{DB: s.db.Pool, Rulesets: s.db.Rulesets, Stored: stored, Surveys: &s.surveys}, last)
	default:
		abort.On(errors.New("another release of cgtdb stored this claim, and this one cannot check it"))
	}
	if s.unchanged {
		return
	}
	if claim.classes != nil {
		s.searchSurveys(claim)
	}
	s.replayExamples()
	if claim.Confirm != nil {
		claim.Confirm(s)
	}
	s.replayEvidence()
}

// A basis is what a result rests on.
type basis struct {
	rulesets []string // nil for any
	// fingerprint changes whenever the result might. It is empty if nothing can tell.
	fingerprint string
}

// basisOf must be called before the sources are read. The facts are all else that goes into the result.
func (s *Search) basisOf(claim Claim, sources tables.Sources, facts ...string) basis {
	revision := abort.Must(sources.Revision(s.ctx, s.db.Pool))
	if claim.classes != nil && len(sources.Rulesets) > 0 { // a size may have been finished since they were listed
		facts = append(facts, s.surveyedSizes()...)
	}
	facts = append(facts, revision, version.String(), claim.Statement, claim.Ruleset, claim.Query)
	return basis{append([]string{}, sources.Rulesets...), fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", facts)))}
}

// checkSearch checks a claim that the solver searches. Many such searches read no stored row.
// While nothing of the ruleset is stored, it only says so.
func (s *Search) checkSearch(claim Claim, last string) {
	withoutRows := s.basisOf(claim, tables.Sources{})
	withRows := s.basisOf(claim, tables.Sources{Rulesets: []string{claim.Ruleset}}, fmt.Sprint(s.reaches))
	s.unchanged = last == withoutRows.fingerprint || last == withRows.fingerprint
	if s.unchanged {
		return
	}
	if s.Require(claim.Needs, 1) && len(s.reaches) == 0 {
		s.Lacks("no position of %s is stored: see 'cgtdb import --help'", claim.Ruleset)
	}
	if len(s.reaches) > 0 {
		claim.Search(s)
	}
	s.basis = withoutRows
	if s.readRows || len(s.reaches) == 0 {
		s.basis = withRows
	}
}

func (s *Search) status() string {
	switch {
	case len(s.evidence) > 0:
		return Refuted
	case len(s.covered) > 0 && len(s.lacking) == 0:
		return Holds
	}
	return Unchecked
}

func (s *Search) record(ctx context.Context, tx pgx.Tx, name string) error {
	result := tables.Check{Status: s.status(), Checked: joinNotes(s.covered), Reads: s.basis.rulesets, Fingerprint: s.basis.fingerprint}
	notes := s.remarks
	if result.Status == Unchecked && len(s.lacking) > 0 {
		notes = append(notes, s.lacking[len(s.lacking)-1]) // a search's own needs are the most exact
	}
	result.Note = joinNotes(notes)
	for _, e := range s.evidence {
		result.Evidence = append(result.Evidence, tables.Counterexample(e))
	}
	return tables.RecordCheck(ctx, tx, name, result)
}
