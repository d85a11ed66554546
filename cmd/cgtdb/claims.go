package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/claims"
	"github.com/cgtdb/cgtdb/solver/input"
)

func claimsCommand() *cli.Command {
	return &cli.Command{
		Name:  "claims",
		Usage: "list, check, add and remove conjectures",
		Description: describe(`Lists each claim with its status and its smallest counterexample. A claim is refuted, holds
within the range that was checked, or is unchecked. CSV and JSON have every field.`,
			`cgtdb claims check`,
			`cgtdb claims show greene-conjecture-2`),
		Flags:  []cli.Flag{formatFlag()},
		Action: withStore(func(c *cli.Context, db *store.Store) error { return printClaims(c, db) }),
		Subcommands: []*cli.Command{
			{
				Name:      "check",
				Usage:     "search the stored positions for counterexamples",
				ArgsUsage: "[NAME...]",
				Description: describe(`Checks the named claims, or all, but skips one if nothing that it reads has changed. A claim
whose check fails keeps its last result; the others are still checked, and the exit status is 1.`,
					`cgtdb claims check`,
					`cgtdb claims check greene-conjecture-1 --format json`),
				Flags:  []cli.Flag{&cli.BoolFlag{Name: "force", Usage: "skip no claim"}, formatFlag()},
				Action: withStore(checkClaims),
			},
			{
				Name:        "show",
				Usage:       "print a claim with all its evidence and its query",
				ArgsUsage:   "NAME",
				Description: describe(`The views claims and counterexamples hold the same as rows.`, `cgtdb claims show greene-conjecture-2`),
				Before:      oneClaimName,
				Action:      withStore(showClaim),
			},
			addClaimCommand(),
			{
				Name:        "remove",
				Usage:       "remove an added claim and its evidence",
				ArgsUsage:   "NAME",
				Description: describe(`The claims that come with cgtdb stay.`, `cgtdb claims remove no-lrc`),
				Before:      oneClaimName,
				Action: withStore(func(c *cli.Context, db *store.Store) error {
					return claims.Remove(c.Context, db, c.Args().First())
				}),
			},
		},
	}
}

func addClaimCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "store a query whose rows are counterexamples",
		ArgsUsage: "NAME --sql QUERY | NAME -f FILE",
		Description: describe(`Any columns will do; g and x are kept as games. With a column expected, each g is a game to
solve, and a counterexample if its outcome is another. The query runs read-only, at once and
at every later check, and is refused if it fails. See docs/claims.md.`,
			`cgtdb claims add no-lrc --sql "SELECT position AS g FROM positions WHERE outcome = 'LRC'"`,
			`cgtdb claims add doubles --sql "SELECT position || '+' || position AS g, 'P' AS expected FROM positions WHERE size < 7"`),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "sql", Usage: "the `QUERY`"},
			&cli.StringFlag{Name: "file", Aliases: []string{"f"}, Usage: "read the query from `FILE`, or - for standard input"},
			&cli.StringFlag{Name: "statement", Usage: "what the claim says, in `WORDS`"},
			&cli.StringFlag{Name: "source", Usage: "`WHO` says it"},
			&cli.StringFlag{Name: "ruleset", Usage: "the `NAME` of the ruleset that it is about", DefaultText: "the one that the query names"},
			&cli.DurationFlag{Name: "time-limit", Value: time.Minute, Usage: "stop each check of it after `TIME`, such as 90s or 10m"},
			formatFlag(),
		},
		Before: oneClaimName,
		Action: addClaim,
	}
}

func oneClaimName(c *cli.Context) error {
	if c.NArg() != 1 {
		return input.Errorf("give one claim's name, not %d; see '%s --help'", c.NArg(), c.Command.HelpName)
	}
	return nil
}

func addClaim(c *cli.Context) (err error) {
	if c.IsSet("sql") == c.IsSet("file") {
		return input.Errorf("give either --sql QUERY or -f FILE; see 'cgtdb claims add --help'")
	}
	if c.Duration("time-limit") < time.Millisecond {
		return input.Errorf("--time-limit must be at least 1ms, not %s", c.Duration("time-limit"))
	}
	sql := c.String("sql")
	if c.IsSet("file") {
		sql, err = readSQLFile(c, c.String("file"))
		if err != nil {
			return err
		}
	}
	claim, err := claims.FromSQL(c.Args().First(), sql)
	if err != nil {
		return err
	}
	claim.Statement = cmp.Or(c.String("statement"), claim.Statement)
	claim.Source = cmp.Or(c.String("source"), claim.Source)
	claim.Ruleset = cmp.Or(c.String("ruleset"), claim.Ruleset)
	if scripts.IsPath(c.String("ruleset")) {
		claim.Ruleset, err = chosenName(c)
		if err != nil {
			return err
		}
	}
	claim.TimeLimit = c.Duration("time-limit")
	return withStore(func(c *cli.Context, db *store.Store) error {
		bar := progress.Start(c.App.ErrWriter, "checking "+claim.Name, "claims", 1)
		err := claims.Add(c.Context, db, claim)
		bar.Done()
		if err != nil {
			return err
		}
		return printClaims(c, db, claim.Name)
	})(c)
}

func checkClaims(c *cli.Context, db *store.Store) error {
	bar := progress.Start(c.App.ErrWriter, "checking", "claims", 0)
	failures, err := claims.Check(c.Context, db, claims.Options{Only: c.Args().Slice(), Force: c.Bool("force"), Bar: bar})
	bar.Done()
	if err != nil {
		return err
	}
	if err := printClaims(c, db, c.Args().Slice()...); err != nil || len(failures) == 0 {
		return err
	}
	for _, f := range failures {
		warn(c, "%s: %v", f.Claim, store.Explain(f.Err))
	}
	return fmt.Errorf("%s could not be checked", progress.Counted(len(failures), "claim"))
}

func printClaims(c *cli.Context, db *store.Store, names ...string) error {
	records, err := claims.List(c.Context, db, names...)
	if err != nil {
		return err
	}
	brief := outputFormat(c).Syntax == query.Table
	columns := query.TextColumns("claim", "statement", "source", "status", "checked", "checked_at", "note", "ruleset", "g", "x", "detail",
		"convention", "replayed_outcome", "version")
	if brief {
		columns = query.TextColumns("claim", "status", "summary")
	}
	out := newRows(c, columns...)
	for _, r := range records {
		first := claims.Counterexample{Ruleset: r.Ruleset}
		if len(r.Evidence) > 0 {
			first = r.Evidence[0]
		}
		if brief {
			out.Text(r.Name).Text(r.Status).Text(summarise(r))
		} else {
			out.Text(r.Name).Text(r.Statement).Text(r.Source).Text(r.Status).TextOrNull(r.Checked).TextOrNull(checkedAt(r)).
				TextOrNull(r.Note).TextOrNull(first.Ruleset).TextOrNull(first.G).TextOrNull(first.X).TextOrNull(first.Detail).
				TextOrNull(string(first.Convention)).TextOrNull(first.Outcome).TextOrNull(r.Version)
		}
		if err := out.End(); err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil {
		return err
	}
	noteOldChecks(c, records)
	return nil
}

// noteOldChecks doubts what holds by a release that did not derive the reach of a query.
func noteOldChecks(c *cli.Context, records []claims.Record) {
	if slices.ContainsFunc(records, func(r claims.Record) bool { return r.Status == claims.Holds && r.Version == "" }) {
		note(c, "note: an earlier release, which could say holds on too little, made the last check: run 'cgtdb claims check'")
	}
}

// summarise gives the one thing to know beside a claim's status.
func summarise(r claims.Record) string {
	if len(r.Evidence) > 0 {
		return r.Evidence[0].String()
	}
	if r.Status == claims.Holds && r.Note != "" {
		return r.Note + "; " + r.Checked
	}
	return cmp.Or(r.Note, r.Checked, r.Statement)
}

func checkedAt(r claims.Record) string {
	if r.CheckedAt == nil {
		return ""
	}
	return r.CheckedAt.UTC().Format(time.RFC3339)
}

func showClaim(c *cli.Context, db *store.Store) error {
	records, err := claims.List(c.Context, db, c.Args().First())
	if err != nil {
		return err
	}
	r := records[0]
	var text strings.Builder
	for _, field := range [][2]string{
		{"claim", r.Name}, {"statement", r.Statement}, {"source", r.Source}, {"ruleset", r.Ruleset},
		{"status", r.Status}, {"checked", r.Checked}, {"checked at", checkedAt(r)}, {"note", r.Note},
	} {
		if field[1] != "" {
			fmt.Fprintf(&text, "%-12s%s\n", field[0], field[1])
		}
	}
	if len(r.Evidence) > 0 {
		text.WriteString("\nCounterexamples:\n")
	}
	for i, e := range r.Evidence {
		fmt.Fprintf(&text, "%3d. %s\n", i+1, e)
	}
	if r.Query != "" {
		fmt.Fprintf(&text, "\n%s\n", strings.TrimSpace(r.Query))
	}
	_, err = fmt.Fprint(c.App.Writer, text.String())
	noteOldChecks(c, records)
	return err
}
