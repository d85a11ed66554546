package files

import "testing"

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
	{name: "an array", text: `[{"board":"<>"}]`, refusal: "not JSON Lines"},
	{name: "an indented object", text: "{\n  \"board\": \"<>\"\n}\n", refusal: "not JSON Lines"},
}

func TestJSONLines(t *testing.T) { checkAll(t, jsonSamples) }
