package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver/input"
)

// commands lists the commands in the order of the help.
func commands() []*cli.Command {
	return []*cli.Command{
		// Without a database.
		solveCommand(),
		enumerateCommand(),
		compareCommand(),
		drawCommand(),
		rulesetsCommand(),

		// Filling the database.
		importCommand(),
		surveyCommand(),
		workerCommand(),
		cancelCommand(),
		nightlyCommand(),

		// Reading the database.
		sqlCommand(),
		analyzeCommand(),
		serveCommand(),
		claimsCommand(),
		exportCommand(),

		// Looking after it.
		removeCommand(),
		verifyCommand(),
		statusCommand(),
		dbCommand(),
		solverCommand(),

		completionCommand(),
	}
}

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

func newApp() *cli.App {
	app := &cli.App{
		Name:  "cgtdb",
		Usage: "a database of solved combinatorial games",
		Description: describe(`Flags may stand before or after arguments. Results go to standard output, and notes to
standard error. The exit status is 0 when done, 1 on failure, and 2 for bad usage or input.`,
			`cgtdb solve '<>/></<>'`,
			`cgtdb import`,
			`cgtdb sql 'SELECT outcome, count(*) FROM positions GROUP BY 1 ORDER BY 1'`),
		Commands: commands(),
		// The library's own version flag would take -v, which is a game.
		Flags:  append(databaseFlags(), quietFlag(), &cli.BoolFlag{Name: "version", Usage: "print the version", DisableDefaultText: true}),
		Before: obeyQuiet,
		Action: func(c *cli.Context) error {
			if c.Bool("version") {
				_, err := fmt.Fprintln(c.App.Writer, "cgtdb", version.String())
				return err
			}
			return cli.ShowAppHelp(c)
		},
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // run chooses the exit status
	}
	setDefaults(app.Commands)
	return app
}

// setDefaults gives every command the behaviour that all share.
func setDefaults(commands []*cli.Command) {
	for _, command := range commands {
		command.HideHelpCommand = true // or "solve h" would print help
		command.OnUsageError = usageError
		for _, flag := range command.Flags {
			if flag, ok := flag.(*cli.BoolFlag); ok {
				flag.DisableDefaultText = true
			}
		}
		setDefaults(command.Subcommands)
	}
}

func usageError(c *cli.Context, err error, _ bool) error {
	text := strings.Replace(err.Error(), " flag -", " flag --", 1)
	return input.Errorf("%s; see '%s --help'", strings.TrimSuffix(text, ": parse error"), c.Command.HelpName)
}

// describe makes a command's long help from its text and at least one example that works.
func describe(text string, examples ...string) string {
	return text + "\n\nExamples:\n  " + strings.Join(examples, "\n  ")
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := newApp()
	app.Reader, app.Writer, app.ErrWriter = stdin, stdout, stderr
	if len(args) > 0 && args[0] == completeWord {
		_, _ = io.WriteString(stdout, strings.Join(append(complete(app, args[1:]), ""), "\n"))
		return exitDone
	}
	args, err := arrange(app, args)
	if err == nil {
		err = input.Catch(func() error { return app.RunContext(ctx, args) })
	}
	status := exitFailed
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	case input.IsBad(err):
		status = exitUsage
	}
	_, _ = fmt.Fprintln(stderr, "cgtdb:", store.Explain(err))
	return status
}
