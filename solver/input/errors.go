package input

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A SyntaxError names the place in a game's text where it stops making sense, and the cause.
type SyntaxError struct {
	Text   string // the text that was read
	Offset int    // in bytes
	Cause  string
	// Final is set if the text is plainly meant as a position, though it could be read as a literal game too.
	Final bool
}

// Syntax returns a [*SyntaxError] at a byte offset of text.
func Syntax(text string, offset int, format string, args ...any) error {
	return &SyntaxError{Text: text, Offset: offset, Cause: fmt.Sprintf(format, args...)}
}

// Within places an error about a part of text, which begins at offset, in the whole text.
func Within(text string, offset int, err error) error {
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		return &SyntaxError{Text: text, Offset: offset + syntax.Offset, Cause: syntax.Cause, Final: syntax.Final}
	}
	return err
}

func (e *SyntaxError) Error() string {
	before := e.Text[:max(0, min(e.Offset, len(e.Text)))]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	column := utf8.RuneCountInString(before[lineStart:]) + 1
	if strings.Contains(e.Text, "\n") {
		return fmt.Sprintf("line %d, column %d: %s", strings.Count(before, "\n")+1, column, e.Cause)
	}
	return fmt.Sprintf("column %d: %s", column, e.Cause)
}

// An Error is bad input that has no place in a text, such as an unknown ruleset or flag value.
type Error struct{ Err error }

// Errorf formats an [*Error] as fmt.Errorf would.
func Errorf(format string, args ...any) error { return &Error{fmt.Errorf(format, args...)} }

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// IsBad reports whether err blames the input: it wraps an error of this package.
func IsBad(err error) bool {
	return errors.As(err, new(*SyntaxError)) || errors.As(err, new(*LimitError)) || errors.As(err, new(*Error))
}
