package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A commandLine is a list of words sorted into commands, flags and arguments.
// The library cannot do that for us: it stops at the first argument, and takes -1/2 for a flag.
type commandLine struct {
	path      []*cli.Command // the program, its command and any subcommand
	flags     []givenFlag
	arguments []string
	help      bool
}

type givenFlag struct {
	name       string
	words      []string
	lacksValue bool // the words end where its value should be
}

func readCommandLine(app *cli.App, words []string) commandLine {
	line := commandLine{path: []*cli.Command{{Name: app.Name, Flags: app.Flags, Subcommands: app.Commands}}}
	for i := 0; i < len(words); i++ {
		word := words[i]
		name, _, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-"), "=")
		flag := line.find(name)
		subcommand := line.command().Command(word)
		switch {
		case word == "--":
			line.arguments = append(line.arguments, words[i+1:]...)
			return line
		case word == "--help", word == "-h", word == "help" && len(line.path) == 1:
			line.help = true
		case strings.HasPrefix(word, "-") && flag != nil, strings.HasPrefix(word, "--") && isFlagName(name):
			given := givenFlag{name: name, words: []string{word}}
			needsValue := takesValue(flag) && !hasValue
			if needsValue && i+1 < len(words) {
				i++
				given.words = append(given.words, words[i])
			} else {
				given.lacksValue = needsValue
			}
			line.flags = append(line.flags, given)
		case subcommand != nil && len(line.arguments) == 0:
			line.path = append(line.path, subcommand)
		default:
			line.arguments = append(line.arguments, word)
		}
	}
	return line
}

// isFlagName tells a mistyped flag from a game such as --1 or a query that begins with a comment.
func isFlagName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789-_") == ""
}

func takesValue(flag cli.Flag) bool {
	valued, ok := flag.(cli.DocGenerationFlag)
	return ok && valued.TakesValue()
}

func (l commandLine) command() *cli.Command { return l.path[len(l.path)-1] }

// owner returns the place in the path of the innermost command with a flag, or -1.
func (l commandLine) owner(name string) int {
	for i, command := range slices.Backward(l.path) {
		if ownFlag(command, name) != nil {
			return i
		}
	}
	return -1
}

// find also looks in the commands that may follow, since a flag can stand before its command.
func (l commandLine) find(name string) cli.Flag {
	if i := l.owner(name); i >= 0 {
		return ownFlag(l.path[i], name)
	}
	return flagBelow(l.command(), name)
}

func ownFlag(command *cli.Command, name string) cli.Flag {
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

func flagBelow(command *cli.Command, name string) cli.Flag {
	for _, sub := range command.Subcommands {
		if flag := cmp.Or(ownFlag(sub, name), flagBelow(sub, name)); flag != nil {
			return flag
		}
	}
	return nil
}

// arrange checks a command line and puts it in the order that the library reads:
// each command followed by its own flags, and the arguments last.
func arrange(app *cli.App, words []string) ([]string, error) {
	line := readCommandLine(app, words)
	if err := line.check(); err != nil {
		return nil, input.Errorf("%w; see '%s --help'", err, strings.Join(commandNames(line.path), " "))
	}
	var arranged []string
	for i, command := range line.path {
		arranged = append(arranged, command.Name)
		for _, flag := range line.flags {
			if line.owner(flag.name) == i && !line.help {
				arranged = append(arranged, inDecimal(line.find(flag.name), flag.words)...)
			}
		}
	}
	if line.help {
		return append(arranged, "--help"), nil
	}
	return append(append(arranged, "--"), line.arguments...), nil
}

func (l commandLine) check() error {
	command := l.command()
	if len(command.Subcommands) > 0 && len(l.arguments) > 0 {
		return input.Errorf("unknown command %.40q: the commands are %s", l.arguments[0], strings.Join(commandNames(command.Subcommands), ", "))
	}
	if l.help {
		return nil
	}
	for _, flag := range l.flags {
		if l.owner(flag.name) < 0 {
			return input.Errorf("unknown flag --%s", flag.name)
		}
		if flag.lacksValue {
			return input.Errorf("%s needs a value", flag.words[0])
		}
	}
	if err := l.refuseRepeats(); err != nil {
		return err
	}
	if command.ArgsUsage == "" && len(l.arguments) > 0 {
		return input.Errorf("unexpected argument %.40q", l.arguments[0])
	}
	for _, flag := range command.Flags {
		given := func(g givenFlag) bool { return slices.Contains(flag.Names(), g.name) }
		if required, ok := flag.(cli.RequiredFlag); ok && required.IsRequired() && !slices.ContainsFunc(l.flags, given) {
			return input.Errorf("--%s is required", flag.Names()[0])
		}
	}
	return nil
}

// singleFlags are, by command, those of which it would be dangerous to heed only the last.
var singleFlags = map[string][]string{"remove": {"ruleset", "above-size", "run"}, "import": {"sql", "family"}}

func (l commandLine) refuseRepeats() error {
	given := map[string]bool{}
	for _, flag := range l.flags {
		if given[flag.name] && slices.Contains(singleFlags[l.command().Name], flag.name) {
			return input.Errorf("--%s is given twice, and %s takes one at a time", flag.name, l.command().Name)
		}
		given[flag.name] = true
	}
	return nil
}

var leadingZeros = regexp.MustCompile(`(^|=)([+-]?)0[0_]*(\d[\d_]*)$`)

// inDecimal drops the leading zeros of an integer flag's value. The library would take them for octal,
// since it heeds a flag's Base only in the environment.
func inDecimal(flag cli.Flag, words []string) []string {
	switch flag.(type) {
	case *cli.IntFlag, *cli.Int64Flag:
		last := len(words) - 1
		return append(words[:last:last], leadingZeros.ReplaceAllString(words[last], "$1$2$3"))
	}
	return words
}

func commandNames(commands []*cli.Command) []string {
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
	}
	return names
}
