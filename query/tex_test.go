package query

import (
	"regexp"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/expected"
)

func TestTeXSetsValuesAsMathematics(t *testing.T) {
	value, temperature := Column{"value", Text}, Column{"max_temperature", Decimal}
	for _, c := range []struct {
		column     Column
		cell, want string
	}{
		{value, "+-1", `${\pm}1$`},
		{value, "Miny(2)", `${-}_{2}$`},
		{value, "2Tiny({3|1})", `$2{+}_{\{3\mid 1\}}$`},
		{value, "-9/8^^*2", `$-\frac{9}{8}{\Uparrow}{*}2$`},
		{value, "{3|v3||+-(1*)}", `$\{3\mid {\downarrow}3\mathrel{||}{\pm}(1{*})\}$`},
		{value, "{^<2>|v[3]}", `$\{{\uparrow}^{2}\mid {\downarrow}^{[3]}\}$`},
		{value, "5/6,0,1/3", `$\frac{5}{6},0,\frac{1}{3}$`},
		{temperature, "1.125", `$\frac{9}{8}$`},
		{temperature, "-1.00", `$-1$`},
		{temperature, "0.1", `$0.1$`},
		{Column{"seconds", Decimal}, "1.125", `$1.125$`},

		{value, "RBP", `\texttt{RBP}`},
		{value, "Tiny(2}", `\texttt{Tiny(2\}}`},
		{value, "$\\input\x01x", `\texttt{\$\textbackslash{}input x}`},
		{Column{"position", Text}, "1/2", `\texttt{1/2}`},
		{Column{"claimed_value", Text}, "+-1", `\texttt{+-1}`},
	} {
		lines := strings.Split(mustWrite(t, TeX, []Column{c.column}, []string{c.cell}), "\n")
		got, _, _ := strings.Cut(lines[4], ` \\`)
		if got != c.want {
			t.Errorf("the %s %s is set as %s, want %s", c.column.Name, c.cell, got, c.want)
		}
	}
}

func TestEveryValueBornByDay3IsMathematics(t *testing.T) {
	for _, row := range expected.Rows(t, "born-by-day-3.tsv") {
		if _, ok := texValue(row["cgsuite"]); !ok {
			t.Errorf("%s is left as text", row["cgsuite"])
		}
	}
}

func FuzzTeXValue(f *testing.F) {
	for _, seed := range []string{"2Tiny({3|1})", "+-{1,1*}", "{^<2>||v[3]|-9/8}", "Miny(2}"} {
		f.Add(seed)
	}
	commands := regexp.MustCompile(`\\(pm|mid|frac|mathrel|[uU]parrow|[dD]ownarrow|[{}])`)
	f.Fuzz(func(t *testing.T, text string) {
		tex, ok := texValue(text)
		rest := commands.ReplaceAllString(tex, "")
		if ok && (strings.ContainsAny(rest, `\$&%#~`) || strings.Count(rest, "{") != strings.Count(rest, "}")) {
			t.Errorf("%q is set as %s", text, tex)
		}
	})
}
