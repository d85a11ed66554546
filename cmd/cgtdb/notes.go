package main

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/solver"
)

func quietFlag() cli.Flag {
	return &cli.BoolFlag{Name: "quiet", Usage: "print no notes and no progress", DisableDefaultText: true}
}

// A quietWriter takes the place of standard error under --quiet, and drops what it is given.
type quietWriter struct{ stderr io.Writer }

func (quietWriter) Write(text []byte) (int, error) { return len(text), nil }

func obeyQuiet(c *cli.Context) error {
	if c.Bool("quiet") {
		c.App.ErrWriter = quietWriter{c.App.ErrWriter}
	}
	return nil
}

// stderr returns standard error itself, even under --quiet.
func stderr(c *cli.Context) io.Writer {
	if quiet, ok := c.App.ErrWriter.(quietWriter); ok {
		return quiet.stderr
	}
	return c.App.ErrWriter
}

// note writes a line to standard error, unless --quiet is given.
func note(c *cli.Context, format string, args ...any) {
	_, _ = fmt.Fprintf(c.App.ErrWriter, format+"\n", args...)
}

// warn is like note, for what --quiet must not drop: the cause of a failure, a danger or a question.
func warn(c *cli.Context, format string, args ...any) {
	_, _ = fmt.Fprintf(stderr(c), format+"\n", args...)
}

// newLogger returns the log of a service. Under --quiet it has only warnings and errors.
func newLogger(c *cli.Context) *slog.Logger {
	least := slog.LevelInfo
	if c.Bool("quiet") {
		least = slog.LevelWarn
	}
	return slog.New(slog.NewTextHandler(stderr(c), &slog.HandlerOptions{Level: least}))
}

// asker returns a function that puts a question of yes or no. The end of the input is a no.
func asker(c *cli.Context) func(question string) (agreed bool, err error) {
	answers := bufio.NewScanner(interruptible(c.Context, c.App.Reader))
	return func(question string) (bool, error) {
		warn(c, "%s [y/N]", question)
		answers.Scan()
		answer := strings.ToLower(strings.TrimSpace(answers.Text()))
		return answer == "y" || answer == "yes", c.Err()
	}
}

// noteListed follows any "complete" of a ruleset whose enumeration keeps to certain positions.
func noteListed(c *cli.Context, r solver.Ruleset) {
	info := r.Info()
	if info.Listed != "" {
		note(c, "note: the enumeration of %s has only %s", info.Name, info.Listed)
	}
}
