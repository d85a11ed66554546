package query

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Only its name says that a column holds values: 0, * and 1/2 could as well be a board or a label.
var valueWords = []string{"value", "values", "temperature", "mean", "stop", "weight", "estimate", "error", "conway", "nimber"}

// holdsValues holds for names such as value, left_stop and max_temperature. What a file claims is its author's text.
func holdsValues(column Column) bool {
	words := strings.FieldsFunc(strings.ToLower(column.Name), func(r rune) bool { return !unicode.IsLetter(r) })
	isValueWord := func(word string) bool { return slices.Contains(valueWords, word) }
	return slices.ContainsFunc(words, isValueWord) && !slices.Contains(words, "claimed")
}

// valueToken matches the next piece of a value as cgtdb prints it.
var valueToken = regexp.MustCompile(`^(?:\d+/\d+|\d+|\+-|Tiny\(|Miny\(|[\^v](?:<\d+>|\[\d+\])|\^\^|vv|\|+|[-+*^v,{}()])`)

// The braces make ordinary symbols of these, which TeX would space as operations and relations.
var texSymbols = map[string]string{
	"+-": `{\pm}`, "*": `{*}`, "^": `{\uparrow}`, "v": `{\downarrow}`, "^^": `{\Uparrow}`, "vv": `{\Downarrow}`,
	"{": `\{`, "Tiny(": `{+}_{`, "Miny(": `{-}_{`, "|": `\mid `,
}

// A closingBracket is a token and its TeX.
type closingBracket struct{ token, tex string }

// closingBrackets has the one that closes each opening token.
var closingBrackets = map[string]closingBracket{
	"{": {"}", `\}`}, "(": {")", ")"}, "Tiny(": {")", "}"}, "Miny(": {")", "}"},
}

// texValue sets a two-player value, or a number for each player, in the notation of Winning Ways.
// It reports false for any other text, none of which reaches TeX's mathematics.
func texValue(text string) (string, bool) {
	var tex strings.Builder
	var awaited []closingBracket // the innermost last
	for text != "" {
		token := valueToken.FindString(text)
		text = text[len(token):]
		switch token {
		case "":
			return "", false
		case "}", ")":
			last := len(awaited) - 1
			if last < 0 || awaited[last].token != token {
				return "", false
			}
			tex.WriteString(awaited[last].tex)
			awaited = awaited[:last]
		case "{", "(", "Tiny(", "Miny(":
			awaited = append(awaited, closingBrackets[token])
			tex.WriteString(texToken(token))
		default:
			tex.WriteString(texToken(token))
		}
	}
	return tex.String(), len(awaited) == 0
}

func texToken(token string) string {
	if symbol, ok := texSymbols[token]; ok {
		return symbol
	}
	if numerator, denominator, ok := strings.Cut(token, "/"); ok {
		return `\frac{` + numerator + "}{" + denominator + "}"
	}
	switch token[len(token)-1] {
	case '|':
		return `\mathrel{` + token + "}"
	case '>': // a power of up
		return texSymbols[token[:1]] + "^{" + strings.Trim(token[1:], "<>") + "}"
	case ']': // a sum of those
		return texSymbols[token[:1]] + "^{" + token[1:] + "}"
	}
	return token
}

// texDyadic sets a decimal such as 1.125 as a fraction. Others, such as averages, stay decimals.
func texDyadic(decimal string) string {
	x, ok := new(big.Rat).SetString(decimal)
	if !ok || !isDyadic(x) {
		return decimal
	}
	tex, _ := texValue(x.RatString())
	return tex
}
