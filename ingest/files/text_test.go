package files

import "testing"

var textSamples = []sample{
	{name: "empty"},
	{name: "comments", text: "-- a\n>/< -- b\n  -- c\n</>\n", rows: []string{"2 >/<", "4 </>"}},
	{name: "a difference is no comment", ruleset: "tree:2", text: "1--1\n2 --1\n", rows: []string{"1 1--1", "2 2 --1"}},
	{name: "a comment parts boards", text: ">\n<\n-- next\n<\n>\n", rows: []string{"1 >/<", "4 </>"}},
	{name: "indented board", text: "  <>\n  ><\n\n<>\n", rows: []string{"1 <>/><", "4 <>"}},
	{name: "Markdown fence", text: "```\n<>\n><\n```\n", rows: []string{"2 <>/><"}},
	{name: "boards beside a list", text: ">/<\n</>\n\n<>\n><\n", rows: []string{"1 >/<", "2 </>", "4 <>/><"}},
	{name: "rows that make no board are a list", text: "<>\n<>\n", rows: []string{"1 <>", "2 <>"}},
	{
		name: "a mistake in a drawn board", text: "<>\n><\n\n<>\n<>\n",
		rows: []string{"1 <>/><", "4 bad: lines 4 to 5 are not one board"},
	},
	{name: "a stray line", text: "<>\nhexagon\n", rows: []string{"1 bad: lines 1 to 2 are read as one board, but line 2 is no row"}},
	{name: "gaps drawn with spaces", text: " <>\n<><>\n\n<>\n", rows: []string{"1 bad: lines 1 to 2 are indented unevenly", "4 <>"}},
	{name: "--layout lines", options: Options{Layout: Lines}, text: "<>\n><\n", rows: []string{"1 <>", "2 ><"}},
	{name: "squares", ruleset: "domineering", text: "..\n.#\n\n#.\n..\n", rows: []string{"1 ../.#", "4 #./.."}},
	{name: "strips of squares", ruleset: "domineering", text: ".\n..\n...\n", rows: []string{"1 .", "2 ..", "3 ..."}},
	{name: "a list saved by a spreadsheet", text: "\"{0,*||}\",,\n>/<,,\n,,\n", rows: []string{"1 {0,*||}", "2 >/<"}},
	{name: "commas of a game", text: "{0,*||}\n(1,2,3)\n", rows: []string{"1 {0,*||}", "2 (1,2,3)"}},
	{name: "typeset minus", ruleset: "tree:2", text: "\u22121/2\n", rows: []string{"1 \u22121/2"}},
	{name: "an ellipsis for three cells", ruleset: "domineering", text: "…\n…\n\n.#.\n…\n", rows: []string{"1 .../...", "4 .#./..."}},
	{name: "cells without a header", text: ">/<\n</>\tb\n", rows: []string{"1 >/<", "2 bad: the line has several cells"}},
	{name: "cells that are no heaps", ruleset: "nim:2", text: "4\t1\n8,\t1\n", rows: []string{"1 bad: the line has several cells", "2 8,\t1"}},
	{
		name: "cells that are no one value", ruleset: "tree:2", text: "1\t*\n2\t½\n",
		rows: []string{"1 bad: the line has several cells", "2 bad: the line has several cells"},
	},
	{name: "a board from a spreadsheet", ruleset: "domineering", text: "#\t.\n.\t.\n", rows: []string{"1 #\t./.\t."}},
	{name: "joined with cat", text: "\ufeff>/<\n\ufeff</>\n", rows: []string{"1 >/<", "2 </>"}},
}

func TestText(t *testing.T) { checkAll(t, textSamples) }
