package main

import (
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/cgtdb/cgtdb/solver/input"
)

// completeWord is how the scripts below call back, with the words up to the cursor.
// The library's own completion runs the command when the word is "--".
const completeWord = "__complete"

// When cgtdb suggests nothing, each script leaves the shell to complete file names. A shell hands
// over the command as it was typed, so each script expands a ~/ itself.
var completionScripts = map[string]string{
	"bash": `_cgtdb() {
    local IFS=$'\n'
    COMPREPLY=($("${1/#\~\//$HOME/}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _cgtdb cgtdb
`,
	"zsh": `#compdef cgtdb
_cgtdb() {
    local -a found
    found=(${(f)"$("${words[1]/#\~\//$HOME/}" __complete "${(@)words[2,CURRENT]}")"})
    if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _cgtdb ]]; then _cgtdb "$@"; else compdef _cgtdb cgtdb; fi
`,
	"fish": `function __cgtdb_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    set -l found ($program __complete $words[2..-1] "$current")
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete -c cgtdb -f -a '(__cgtdb_complete)'
`,
}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands and flags in a shell",
		ArgsUsage: "bash | zsh | fish",
		Description: describe("Load the script from your shell's start-up file.",
			"source <(cgtdb completion bash)", "cgtdb completion fish | source"),
		Action: func(c *cli.Context) error {
			script, ok := completionScripts[c.Args().First()]
			if !ok || c.NArg() != 1 {
				return input.Errorf("name one shell: bash, zsh or fish")
			}
			_, err := io.WriteString(c.App.Writer, script)
			return err
		},
	}
}

// complete returns the words that the last of words could become.
func complete(app *cli.App, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	last := words[len(words)-1]
	flag, value, hasValue := strings.Cut(last, "=")
	if hasValue && strings.HasPrefix(flag, "--") {
		values := complete(app, append(slices.Clone(words[:len(words)-1]), flag, value))
		for i := range values {
			values[i] = flag + "=" + values[i]
		}
		return values
	}
	// bash makes a word of each =, and then wants only the value.
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "=" })
	if last == "=" {
		last, words = "", append(words, "")
	}
	line := readCommandLine(app, words[:len(words)-1])
	var found []string
	switch {
	case len(line.flags) > 0 && line.flags[len(line.flags)-1].lacksValue:
		found = flagValues(line.command().Name, line.flags[len(line.flags)-1].name)
	case strings.HasPrefix(last, "-"):
		found = []string{"--help"}
		for _, flag := range line.command().VisibleFlags() {
			found = append(found, "--"+flag.Names()[0])
		}
	case line.command().Name == "completion":
		found = []string{"bash", "fish", "zsh"}
	case len(line.arguments) == 0:
		found = commandNames(line.command().Subcommands)
	}
	return slices.DeleteFunc(found, func(word string) bool { return !strings.HasPrefix(word, last) })
}

func flagValues(command, flag string) []string {
	switch flag {
	case "format":
		if command == "draw" {
			return []string{"text", "svg", "tikz"}
		}
		return []string{"table", "csv", "json"}
	case "reflect", "player", "starter":
		return []string{"L", "C", "R"}
	}
	var names []string
	for _, r := range registry.All() {
		switch flag {
		case "ruleset":
			family, _, _ := strings.Cut(r.Info().Name, ":") // parameters can need quotes
			names = append(names, family)
		case "convention":
			names = append(names, conventionNames(r)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
