package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver/input"
)

func databaseFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name: "database", EnvVars: []string{"CGTDB_DATABASE_URL"},
			Usage: "the `URL` of a PostgreSQL database", DefaultText: "a private server",
		},
		&cli.StringFlag{
			Name: "data-dir", EnvVars: []string{"CGTDB_DATA_DIR"},
			Usage: "the `DIR` where the private server lives",
		},
		withLeast(store.LeastConnections, cli.IntFlag{
			Name: "connections", Base: 10, EnvVars: []string{"CGTDB_CONNECTIONS"}, Usage: "open at most `N` connections to the database",
			DefaultText: fmt.Sprintf("%d, or on the private server enough for every core", store.DefaultConnections),
		}),
		&cli.DurationFlag{
			Name: "frozen-after", EnvVars: []string{"CGTDB_FROZEN_AFTER"}, Value: store.DefaultFrozenAfter,
			Usage: "take its locks from a cgtdb process that is frozen for this `DURATION`",
			Action: func(_ *cli.Context, d time.Duration) error {
				if d < store.LeastFrozenAfter || d > 24*time.Hour {
					return input.Errorf("--frozen-after must be from %s to 24h, not %s", store.LeastFrozenAfter, d)
				}
				return nil
			},
		},
	}
}

func formatFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "format", Value: string(query.Table), Usage: "print rows in this `FORMAT`: table, csv or json",
		Action: func(_ *cli.Context, name string) error { return query.CheckSyntax(name) },
	}
}

// outputFormat returns the format that --format names, which the flag has already checked.
func outputFormat(c *cli.Context) query.Format {
	return query.Format{Syntax: query.Syntax(c.String("format")), Raw: c.Bool("raw")}
}

// newRows returns a writer of rows to standard output, in the format of --format.
func newRows(c *cli.Context, columns ...query.Column) *query.Writer {
	return query.NewWriter(c.App.Writer, outputFormat(c), columns)
}

// atLeast is the Action of an integer flag with a least value.
func atLeast[N int | int64](name string, least N) func(*cli.Context, N) error {
	return func(_ *cli.Context, n N) error {
		if n < least {
			return input.Errorf("--%s must be at least %d, not %d", name, least, n)
		}
		return nil
	}
}

// withLeast gives an integer flag its least value.
func withLeast(least int, flag cli.IntFlag) cli.Flag {
	flag.Action = atLeast(flag.Name, least)
	return &flag
}

// withRange gives an integer flag its least and greatest values.
func withRange(least, most int, flag cli.IntFlag) cli.Flag {
	flag.Action = func(_ *cli.Context, n int) error {
		if n < least || n > most {
			return input.Errorf("--%s must be from %d to %d, not %d", flag.Name, least, most, n)
		}
		return nil
	}
	return &flag
}

func limitFlags() []cli.Flag { return limitFlagsFrom(input.DefaultLimits()) }

func limitFlagsFrom(defaults input.Limits) []cli.Flag {
	return slices.Concat([]cli.Flag{
		withLeast(1, cli.IntFlag{Name: "max-length", Value: defaults.Length, Usage: "refuse a game whose text is longer than `N` bytes"}),
		withRange(1, input.MaxDepth, cli.IntFlag{Name: "max-depth", Value: defaults.Depth, Usage: "refuse a game nested or born deeper than `N`"}),
	}, workLimitFlags(defaults))
}

func workLimitFlags(defaults input.Limits) []cli.Flag {
	return []cli.Flag{
		countFlag("max-work", defaults.Work, "refuse a game whose form takes more than `N` steps"),
		countFlag("max-search", defaults.Search, "refuse a game whose pruned search visits more than `N` positions"),
	}
}

// countFlag takes a positive number, which may need 64 bits.
func countFlag(name string, value int64, usage string) cli.Flag {
	return &cli.Int64Flag{Name: name, Value: value, Usage: usage, Action: atLeast[int64](name, 1)}
}

// limits returns what limitFlags were set to. A command without those flags gets the defaults.
func limits(c *cli.Context) input.Limits {
	return input.NewBudget(input.Limits{
		Length: c.Int("max-length"),
		Depth:  c.Int("max-depth"),
		Work:   c.Int64("max-work"),
		Search: c.Int64("max-search"),
	}).Limits()
}
