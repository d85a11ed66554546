package main

import (
	"os/exec"
	"strings"
	"testing"
)

// The words go through bash and the printed script, as they do at a prompt. _ is the cursor.
func TestCompletionInBash(t *testing.T) {
	for typed, want := range map[string]string{
		"enu_":                        "enumerate",
		"db _":                        "url stop migrate link-solver backup restore",
		"solve --ruleset = domin_":    "domineering domineering3d", // bash parts the words at =
		"solve --format =_":           "table csv json",
		"solve --ruleset = nim --fo_": "--form --format",
		"solve --ruleset=cut_":        "--ruleset=cutblock --ruleset=cutcake", // and zsh and fish do not
		"solve 0 --fo_":               "--form --format",
		"solve --format _":            "table csv json",
		"draw --format t_":            "text tikz",
		"--ruleset domin_":            "domineering domineering3d",
		"solve --convention la_":      "last-move lattice",
		"solve --reflect _":           "L C R",
		"completion z_":               "zsh",
		"export --out _":              "", // the shell offers files
		"sql --database nowhere_":     "",
	} {
		const script = `eval "$(cgtdb completion bash)"; COMP_WORDS=(cgtdb "$@"); COMP_CWORD=$#; _cgtdb cgtdb; echo "${COMPREPLY[*]}"`
		words := strings.Split(strings.TrimSuffix(typed, "_"), " ")
		got, err := exec.CommandContext(t.Context(), "bash", append([]string{"-c", script, "bash"}, words...)...).CombinedOutput()
		if err != nil || string(got) != want+"\n" {
			t.Errorf("%s: got %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestCompletionOfACommandUnderTheHomeDirectory(t *testing.T) {
	const script = `eval "$(cgtdb completion bash)"; HOME=$(dirname "$(command -v cgtdb)")
		COMP_WORDS=('~/cgtdb' enu); COMP_CWORD=1; _cgtdb '~/cgtdb'; echo "${COMPREPLY[*]}"`
	got, err := exec.CommandContext(t.Context(), "bash", "-c", script).CombinedOutput()
	if err != nil || string(got) != "enumerate\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
