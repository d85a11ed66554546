package files

import "testing"

const kaylesBFile = "# Kayles\n0 0\n1 1\n\n2\t2 # two\n  3   3  \n"

func TestBFiles(t *testing.T) {
	asBFile := Options{Layout: BFile}
	const bad = " bad: a line of a b-file is a heap and its nim value"
	checkAll(t, []sample{
		{name: "terms", options: asBFile, text: kaylesBFile, rows: []string{"2 0 grundy=0", "3 1 grundy=1", "5 2 grundy=2", "6 3 grundy=3"}},
		{name: "mistakes", options: asBFile, text: "4\n4 1 0\n-1 0\nn a(n)\n5 4\n", rows: []string{"1" + bad, "2" + bad, "3" + bad, "4" + bad, "5 5 grundy=4"}},
		{name: "a workbook", options: asBFile, text: workbook(t, cells{4, 1}), refusal: "--layout b-file is for text"},
		{name: "no layout", ruleset: "nim:2", text: kaylesBFile, refusal: "choose with --layout b-file or --layout lines"},
		{name: "two terms", ruleset: "nim:2", text: "4 1\n5 4\n", refusal: "choose with --layout b-file or --layout lines"},
		{name: "a heading", ruleset: "nim:2", text: "n a(n)\n4 1\n5 4\n", refusal: "choose with --layout b-file or --layout lines"},
		{name: "a table", ruleset: "nim:2", text: "position\tgrundy\n4\t1\n5\t4\n", rows: []string{"2 4 grundy=1", "3 5 grundy=4"}},
		{name: "heaps", ruleset: "nim:2", options: Options{Layout: Lines}, text: "1 1\n2 2\n3 3\n", rows: []string{"1 1 1", "2 2 2", "3 3 3"}},
		{name: "other pairs", ruleset: "nim:2", text: "1 2\n3 5\n4 7\n", rows: []string{"1 1 2", "2 3 5", "3 4 7"}},
	})
}

func FuzzBFile(f *testing.F) {
	f.Add([]byte(kaylesBFile))
	options := expecting(f, "nim:2", Options{Layout: BFile, MaxLength: 1000})
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, row := range checkAnyFile(t, data, options) {
			if row.Err == nil && (!isDigits(row.Position) || row.Stated.Grundy == "") {
				t.Fatalf("%q is no heap with a nim value", brief(row))
			}
		}
	})
}
