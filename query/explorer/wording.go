package explorer

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/solver/input"
)

// explain gives an error its status, and words for a reader who has typed no command.
func (e *Explorer) explain(r *request, err error) (status int, text string) {
	const canBeRaised = "which whoever runs it can raise"
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.status, refused.text
	}
	_, isMistake := errors.AsType[*input.Error](err) // which may wrap a limit, as an endless loop does
	if limit, ok := errors.AsType[*input.LimitError](err); ok && !isMistake {
		return http.StatusUnprocessableEntity, fmt.Sprintf("the game is past this explorer's %s limit of %d, %s", limit.Limit, limit.Max, canBeRaised)
	}
	_, isUnreachable := errors.AsType[*pgconn.ConnectError](err)
	isOutOfTime := errors.Is(err, context.DeadlineExceeded) && !isUnreachable // solving stops before the request does
	switch {
	case input.IsBad(err):
		return http.StatusBadRequest, withoutFlags(err.Error())
	case r.Err() != nil, isOutOfTime, store.SQLState(err) == pgerrcode.QueryCanceled:
		return http.StatusUnprocessableEntity, fmt.Sprintf("stopped at this explorer's time limit of %s, %s", e.config.TimeLimit, canBeRaised)
	}
	err = store.Explain(err)
	e.config.Logger.Error("cannot answer", "path", r.path, "error", err)
	return http.StatusInternalServerError, withoutFlags(err.Error())
}

// rewordings turn the advice that other packages give at the command line into what holds on a page.
var rewordings = []struct {
	advice *regexp.Regexp
	onPage string
}{
	{regexp.MustCompile(`; (raise it with|if this is no endless loop, raise) --max-\w+`), ""},
	{regexp.MustCompile(`, or [\w ]+ with --outcome-only`), ""},
	{regexp.MustCompile(`[:;] what was committed is safe, and running the command again resumes`), ""},
	{regexp.MustCompile(`--(ruleset|convention|player) `), "the $1 "},
}

// quotedCommand is a whole command to run, whose flags must stay.
var quotedCommand = regexp.MustCompile(`'cgtdb [^']*'`)

// withoutFlags rewords a message so that it names no flag by itself: a page has nowhere to type one.
func withoutFlags(message string) string {
	reworded, done := "", 0
	for _, command := range quotedCommand.FindAllStringIndex(message, -1) {
		reworded += reword(message[done:command[0]]) + message[command[0]:command[1]]
		done = command[1]
	}
	return reworded + reword(message[done:])
}

func reword(prose string) string {
	for _, r := range rewordings {
		prose = r.advice.ReplaceAllString(prose, r.onPage)
	}
	return prose
}

// cursorMention finds the cursor through which the console reads, in the server's complaints about a query.
var cursorMention = regexp.MustCompile(`DECLARE (\w+ )*?CURSOR( \.\.\.)?`)

// withoutCursor blames the query for what the server says of its cursor.
func withoutCursor(failure *pgconn.PgError) *pgconn.PgError {
	reworded := *failure
	reworded.Message = cursorMention.ReplaceAllString(failure.Message, "a query")
	return &reworded
}
