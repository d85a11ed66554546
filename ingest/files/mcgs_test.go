package files

import (
	"strings"
	"testing"
)

const mcgsVersion = "{version 1.7}\n"

var mcgsSamples = []sample{
	{
		name: "the four classes", text: mcgsVersion + "[domineering]\n..|.. {B win, W win}\n.|. {W loss,B win}\n.. {B loss, W win}\n. {B loss, W loss}\n",
		rows: []string{
			"3 ../.. ruleset=domineering outcome=N", "4 ./. ruleset=domineering outcome=L",
			"5 .. ruleset=domineering outcome=R", "6 . ruleset=domineering outcome=P",
		},
	},
	{name: "no version", text: "[domineering]\n..|.. {B win, W win}\n", rows: []string{"2 ../.. ruleset=domineering outcome=N"}},
	{
		name: "one starter, or none", text: mcgsVersion + "[clobber_1xn] XO {W win} OX {B, W} XX{}\n",
		rows: []string{"2 xo ruleset=clobber outcome=Right wins moving first", "2 ox ruleset=clobber", "2 xx ruleset=clobber"},
	},
	{
		name: "a sum with comments", text: mcgsVersion + "/*_ hidden '*/'\nboard\n*/ [clobber] /* two\n parts */ X.|OO\n[clobber_1xn] (XO)\n{B\n loss}\n{W loss}",
		rows: []string{
			"5 x./oo+xo ruleset=clobber label=two parts outcome=Left loses moving first", "9 0 ruleset=tree:2 outcome=Right loses moving first",
		},
	},
	{
		name: "values", rows: []string{"2 (3)+(-1)+(-3/8)+*2+{2|-1/2}+{1|0}+v2*+0*+^3 ruleset=tree:2"},
		text: mcgsVersion + "[integer_game] 3 -1 [dyadic_rational] (-3 / 8) [nimber] 2 [switch_game] (2 -1 / 2) 1,0 [up_star] (* -2) * 3 {B}",
	},
	{
		name: "other games", text: mcgsVersion + "[impartial domineering] ..|.. {N 0}\n[kayles] 3 4 {N 2, B win}\n" +
			"[toppling_dominoes] X#O {N}\n[gen_toads] 1,1,1,0:X.O {B}\n[amazons] X.|#O {B}\n[nogo_1xn] X.O {B}\n",
		rows: []string{
			"2 ../.. ruleset=cram grundy=0", "3 3+4 ruleset=octal:0.77 outcome=Left wins moving first grundy=2",
			"4 xeo ruleset=toppling", "5 t.f ruleset=toads", "6 x./#o ruleset=amazons", "7 x.o ruleset=nogo",
		},
	},
	{
		name: "other results", text: mcgsVersion + "[nogo] .. {thermograph L: (1, -1) (0, 0) R: (-1, -1) (0, 0), winning moves B 1 2}",
		rows: []string{"2 .. ruleset=nogo other=thermograph L: (1, -1) (0, 0) R: (-1, -1) (0, 0), winning moves B 1 2"},
	},
	{
		name: "games that cgtdb lacks", text: mcgsVersion + "[elephants] X.O {B win}\n[impartial clobber] XO {N 1}\n" +
			"[gen_toads] 1,2,1,0:X.O {B}\n[clobber] XO [nogo] .. {B}\n.. {B}\n",
		rows: []string{
			"2 bad: cgtdb has no ruleset for the game [elephants]", "3 bad: cgtdb has no ruleset for the game [impartial clobber]",
			"4 bad: cgtdb reads only such games of [gen_toads] as 1,1,1,0:", "5 bad: the sum has games of both [clobber] and [nogo]", "6 .. ruleset=nogo",
		},
	},
	{
		name: "mistakes", text: mcgsVersion + "XO {B}\n[domineering] 2x2 {B}\n.. {B wins}\n.. {N 1, N 2}\n[nogo .. {B} [nogo]\n[nogo] ..\n",
		rows: []string{
			"2 bad: no section", "3 bad: cgtdb reads only such games of [domineering]", `4 bad: "B wins" is no command`,
			"5 bad: the commands expect both", "6 bad: a section is the name of a game", "7 bad: the file ends without a command",
		},
	},
	{name: "an open comment", text: mcgsVersion + "/* a\n[nogo] .. {B}\n", rows: []string{"2 bad: a /* is never closed"}},
	{name: "a sum in brackets is no section", ruleset: "tree", text: "[1_L+1_C]\n{0||}\n", rows: []string{"1 [1_L+1_C]", "2 {0||}"}},
}

func TestMCGSFiles(t *testing.T) { checkAll(t, mcgsSamples) }

func TestAnOverlongSumOfMCGSIsOneBadRow(t *testing.T) {
	sample{
		name: "long", options: Options{MaxLength: 100}, text: mcgsVersion + "[nogo]\n" + strings.Repeat("..\n", lineSlack) + "{B} . {B}",
		rows: []string{"3 bad: the line is past the length limit", "65539 . ruleset=nogo"},
	}.check(t)
}

func FuzzMCGS(f *testing.F) {
	for _, s := range mcgsSamples {
		f.Add(strings.TrimPrefix(s.text, mcgsVersion))
	}
	options := expecting(f, "", Options{MaxLength: 1000})
	f.Fuzz(func(t *testing.T, text string) { checkAnyFile(t, []byte(mcgsVersion+text), options) })
}
