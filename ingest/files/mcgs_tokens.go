package files

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/cgtdb/cgtdb/solver/input"
)

// An mcgsKind is a kind of token, named by the mark that opens it.
type mcgsKind string

const (
	mcgsComment  mcgsKind = "/*"
	mcgsSection  mcgsKind = "["
	mcgsGame     mcgsKind = "(" // a game without spaces needs no brackets
	mcgsCommands mcgsKind = "{"
)

var closingMarks = map[mcgsKind]string{mcgsComment: "*/", mcgsSection: "]", mcgsGame: ")", mcgsCommands: "}"}

var commentEnd = regexp.MustCompile(`\*/([\s\pZ\x00\x1a]|$)`)

// cut splits a text at the mark that closes the token. A comment may quote its own, as in '*/'.
func (k mcgsKind) cut(text string) (inside, after string, isClosed bool) {
	if k != mcgsComment {
		return strings.Cut(text, closingMarks[k])
	}
	end := commentEnd.FindStringIndex(text)
	if end == nil {
		return text, "", false
	}
	return text[:end[0]], text[end[1]:], true
}

type mcgsToken struct {
	kind mcgsKind
	line int    // where it begins
	text string // without its marks, and with single spaces
	err  error  // why it cannot be read
}

// mcgsTokens splits a test file of MCGS into tokens, which take no notice of lines.
type mcgsTokens struct {
	lines *lineReader
	rest  line // what is left of the current one
}

// next returns io.EOF after the last token.
func (t *mcgsTokens) next() (token mcgsToken, err error) {
	for trim(t.rest.text) == "" || t.rest.tooLong {
		if t.rest.tooLong {
			return t.overlong(t.rest.number), nil
		}
		t.rest, err = t.lines.next()
		if err != nil {
			return token, err
		}
		if strings.HasPrefix(t.rest.text, "```") { // the fence round text that was copied out of Markdown
			t.rest.text = ""
		}
	}
	text := trim(t.rest.text)
	for kind := range closingMarks {
		if inside, ok := strings.CutPrefix(text, string(kind)); ok {
			t.rest.text = inside
			return t.enclosed(kind)
		}
	}
	end := strings.IndexFunc(text, func(r rune) bool { return isPadding(r) || r == '{' })
	if end < 0 {
		end = len(text)
	}
	t.rest.text = text[end:]
	return mcgsToken{kind: mcgsGame, line: t.rest.number, text: text[:end]}, nil
}

// enclosed reads up to the mark that closes a token.
func (t *mcgsTokens) enclosed(kind mcgsKind) (token mcgsToken, err error) {
	token = mcgsToken{kind: kind, line: t.rest.number}
	var text strings.Builder
	for {
		inside, after, isClosed := kind.cut(t.rest.text)
		text.WriteString(inside + " ")
		t.rest.text = after
		if t.rest.tooLong || t.lines.overflows(text.Len()) {
			return t.overlong(token.line), nil
		}
		if isClosed {
			token.text = strings.Join(strings.FieldsFunc(text.String(), isPadding), " ")
			return token, nil
		}
		t.rest, err = t.lines.next()
		if errors.Is(err, io.EOF) {
			token.err = input.Errorf("a %s is never closed by %s", kind, closingMarks[kind])
			return token, nil
		} else if err != nil {
			return token, err
		}
	}
}

// overlong gives up the current line.
func (t *mcgsTokens) overlong(number int) mcgsToken {
	t.rest = line{}
	return mcgsToken{line: number, err: t.lines.lengthError()}
}
