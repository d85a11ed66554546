package query

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/solver/input"
)

// Blame turns the server's complaint about the SQL itself into bad input, with its place
// and hint on one line. Other errors come back as they are.
func Blame(sql string, err error) error {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || !isMistake(failure.Code) {
		return err
	}
	text := failure.Message
	if failure.Position > 0 {
		text = fmt.Sprintf("%s: %s", place(sql, int(failure.Position)), text)
	}
	advice := strings.TrimSpace(failure.Detail + " " + failure.Hint)
	if advice != "" {
		text += ". " + advice
	}
	return input.Errorf("SQL: %s", strings.Join(strings.Fields(text), " "))
}

func isMistake(code string) bool {
	return pgerrcode.IsSyntaxErrororAccessRuleViolation(code) && code != pgerrcode.InsufficientPrivilege ||
		pgerrcode.IsDataException(code) || pgerrcode.IsCardinalityViolation(code) ||
		pgerrcode.IsFeatureNotSupported(code) || code == pgerrcode.ReadOnlySQLTransaction || code == pgerrcode.RaiseException ||
		code == pgerrcode.ProgramLimitExceeded
}

// place words a position that the server counts in characters, from 1.
func place(sql string, position int) string {
	characters := []rune(sql)
	before := strings.Split(string(characters[:min(position-1, len(characters))]), "\n")
	column := fmt.Sprintf("column %d", utf8.RuneCountInString(before[len(before)-1])+1)
	if !strings.Contains(sql, "\n") {
		return column
	}
	return fmt.Sprintf("line %d, %s", len(before), column)
}
