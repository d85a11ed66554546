package explorer

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A request is a page's parameters. As a context it ends at the time limit.
type request struct {
	context.Context
	url.Values
	path     string
	rulesets solver.Registry
	// spellingNotes are about the games that were typed.
	spellingNotes []string
}

// parseQuery is url.ParseQuery, but keeps a semicolon, which SQL and named subgames have.
func parseQuery(raw string) (url.Values, error) {
	values, err := url.ParseQuery(strings.ReplaceAll(raw, ";", "%3B"))
	if err != nil {
		return nil, input.Errorf("the address is malformed: %w", err)
	}
	for name := range values {
		if text := values.Get(name); !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return nil, input.Errorf("the parameter %.40q is not text in UTF-8", name)
		}
	}
	return values, nil
}

// number reads a parameter that is a whole number, if it is given.
func (r *request) number(name string, otherwise, least, most int) (int, error) {
	if r.Get(name) == "" {
		return otherwise, nil
	}
	n, err := strconv.Atoi(r.Get(name))
	if err != nil || n < least || n > most {
		return 0, input.Errorf("%s must be a number from %d to %d, not %.40q", name, least, most, r.Get(name))
	}
	return n, nil
}

func (r *request) rulesetName() string {
	return cmp.Or(r.Get("ruleset"), r.rulesets.Default().Info().Name)
}

func (r *request) ruleset() (solver.Ruleset, error) {
	return r.rulesets.Lookup(r.rulesetName())
}

// convention returns the one that the request names, or nothing: a literal game's default may not be its ruleset's.
func (r *request) convention(ruleset solver.Ruleset) (solver.Convention, error) {
	if r.Get("convention") == "" {
		return "", nil
	}
	return solver.ParseConvention(ruleset, r.Get("convention"))
}

// solving gives the builder of a page a solver of the request's ruleset.
func (e *Explorer) solving(limits input.Limits, build func(*request, *solver.Solver) (page, error)) func(*request) (page, error) {
	return func(r *request) (page, error) {
		s, release, err := e.solverOf(r, r.rulesetName(), limits)
		if err != nil {
			return nil, err
		}
		defer release()
		e.noteSpellings(r, s.Ruleset())
		return build(r, s)
	}
}

// solverOf returns a new solver, as soon as there is room for one.
func (e *Explorer) solverOf(r *request, name string, limits input.Limits) (s *solver.Solver, release func(), err error) {
	ruleset, err := e.rulesets.Lookup(name)
	if err != nil {
		return nil, nil, err
	}
	release, err = e.solvers.take(r, "solvers")
	if err != nil {
		return nil, nil, err
	}
	return solver.New(ruleset, limits), release, nil
}

// withShareOfTime ends a piece of work once it has had a share of the time that is left, so that the page can still be made.
func withShareOfTime(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	left := time.Until(deadline)
	return context.WithTimeout(ctx, time.Duration(share*float64(left)))
}

// optionalLimits are for work that a page can do without, and so should not wait for.
func (e *Explorer) optionalLimits() input.Limits {
	limits := e.config.Limits
	limits.Work = min(limits.Work, 3_000_000)
	return limits
}

// link returns the address of a page, given pairs of parameters and values. It omits empty values.
func link(path string, pairs ...string) string {
	separator := "?"
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			path += separator + pairs[i] + "=" + strings.ReplaceAll(url.QueryEscape(pairs[i+1]), "+", "%20")
			separator = "&"
		}
	}
	return path
}
