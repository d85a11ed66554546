package files

import (
	"slices"
	"strings"
	"testing"
)

var jsonSamples = []sample{
	{
		name: "cgt-tools", options: Options{GridRuleset: "domineering"},
		text: `{"grid":"..#|...","temperature":"1/2"}` + "\n" + `{"grid":"<>"}`,
		rows: []string{"1 ..#|... ruleset=domineering temperature=1/2", "2 <>"},
	},
	{name: "numbers keep their digits", text: `{"game":12345678901234567890,"label":null}`, rows: []string{"1 12345678901234567890"}},
	{name: "escapes", text: `{"Position":"\u003c\u003e\/><", "label":["a"]}`, rows: []string{`1 <>/>< label=["a"]`}},
	{
		name: "bad lines", text: `{"board":"<>"` + "\n3\n" + `{"shape":"<>"}` + "\n" + `{"board":["<>"]}` + "\n" + `{"board":">"}`,
		rows: []string{
			"1 bad: the line is not JSON", "2 bad: the line is not a JSON object", "3 bad: no column is named position",
			"4 bad: the position is a JSON array", "5 >",
		},
	},
	{name: "Python's NaN", text: `{"board":"<>","label":"NaN \"NaN","mean":NaN,"value":-Infinity}`, rows: []string{`1 <> label=NaN "NaN value=-Infinity`}},
	{name: "an array", text: `[{"board":"<>"},{"board":">"}]`, rows: []string{"1 <>", "1 >"}},
	{
		name: "an indented array", text: "\ufeff\n[\n {\n  \"board\": \"<>\"\n },\n 3,\n {\n  \"board\": \">\"\n }\n]\n",
		rows: []string{"3 <>", "6 bad: the line is not a JSON object", "7 >"},
	},
	{name: "an array cut short", text: "[{\"board\":\"<>\"},\n{\"board\":\">\"}", refusal: "cut short after line 2"},
	{name: "a broken array", text: `[{"board":"<>"} {"board":">"}]`, refusal: "broken at or after line 1"},
	{name: "two arrays", text: `[{"board":"<>"}] [{"board":">"}]`, refusal: "the file goes on"},
	{name: "an array of texts", text: `["<>"]`, refusal: "not JSON Lines"},
	{name: "an indented object", text: "{\n  \"board\": \"<>\"\n}\n", refusal: "not JSON Lines"},
}

func TestJSONLines(t *testing.T) { checkAll(t, jsonSamples) }

func TestOnlyTheObjectsOfAnArrayHaveALengthLimit(t *testing.T) {
	options := Options{MaxLength: 100}
	many := "[" + strings.Repeat(`{"board":"<>"},`, lineSlack/4) + `{"board":"<>"}]`
	sample{name: "many", options: options, text: many, rows: slices.Repeat([]string{"1 <>"}, lineSlack/4+1)}.check(t)
	long := `[{"board":"` + strings.Repeat("<>", lineSlack) + `"}]`
	sample{name: "long", options: options, text: long, refusal: "past the length limit of 100"}.check(t)
}

func FuzzJSONArray(f *testing.F) {
	f.Add(`board":"<>"},` + "\n" + `{"board":">","mean":1}]`)
	options := expecting(f, "", Options{MaxLength: 1000})
	f.Fuzz(func(t *testing.T, text string) { checkAnyFile(t, []byte(`[{"`+text), options) })
}
