package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/cgtdb/cgtdb/solver/input"
)

// A request is one call of an SQL function, or one batch of an array.
type request struct {
	question            question
	ruleset, convention string
	arguments           []pgtype.Text
}

// typeMaps are slow to make, and not safe for concurrent use.
var typeMaps = sync.Pool{New: func() any { return pgtype.NewMap() }}

func parseRequest(text string) (request, error) {
	types := typeMaps.Get().(*pgtype.Map)
	defer typeMaps.Put(types)
	var words pgtype.FlatArray[pgtype.Text]
	err := types.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(text), &words)
	if err != nil || len(words) < 4 {
		return request{}, fmt.Errorf("%.40q is no request: call the solver through its SQL functions", text)
	}
	name, arguments := words[0].String, words[3:]
	q, known := questions[name]
	if !known || len(arguments) < q.arguments {
		return request{}, fmt.Errorf("the solver service does not know the question %.40q: upgrade cgtdb where the service runs", name)
	}
	return request{question: q, ruleset: words[1].String, convention: words[2].String, arguments: arguments}, nil
}

const (
	// maxReplyBytes bounds a reply. A short text such as 1000x1000 can have a long spelling.
	maxReplyBytes    = 32 << 20
	usualAnswerBytes = 128
)

// No answer begins with one of these control characters.
const (
	failureMark = "\x15"
	workingMark = "\x16"
)

var errLongReply = errors.New("the answer is past the length limit of a call, which is 32 MB")

// replyTo returns the reply to a request, or nil if ctx ended first.
func (c *session) replyTo(ctx context.Context, text string) []byte {
	words, isAnnounced := strings.CutPrefix(text, aheadMark)
	if isAnnounced {
		c.startAhead("{" + words)
		return []byte{}
	}
	reply := c.takeAhead(ctx, text)
	if reply != nil {
		return reply
	}
	return c.answer(ctx, text)
}

func (s *service) answer(ctx context.Context, text string) (reply []byte) {
	// One query's fault must not end every other session's.
	defer func() {
		if cause := recover(); cause != nil {
			s.Logger.Error("the solver failed", "cause", cause, "stack", string(debug.Stack()))
			reply = failureReply(fmt.Errorf("the solver failed: %.200v", cause))
		}
	}()
	r, err := parseRequest(text)
	if err != nil {
		return failureReply(err)
	}
	reply, err = r.question.answer(call{ctx, r, s.workers}, make([]byte, 0, usualAnswerBytes*len(r.arguments)))
	switch {
	case ctx.Err() != nil:
		return nil
	case err != nil:
		return failureReply(err)
	}
	return reply
}

// A gameError says which of a query's many games an error is about.
type gameError struct {
	error
	detail string
}

func (e gameError) Unwrap() error { return e.error }

func failureReply(err error) []byte {
	failure := struct {
		Code    string `json:"code"`
		Message string `json:"message"`
		Detail  string `json:"detail"`
	}{Code: pgerrcode.InternalError, Message: err.Error()}
	if about, ok := errors.AsType[gameError](err); ok {
		failure.Detail = about.detail
	}
	limit, isPastLimit := errors.AsType[*input.LimitError](err)
	switch {
	case isPastLimit && limit.Hint != "":
		failure.Code = pgerrcode.ProgramLimitExceeded
		failure.Detail += " In SQL the limits are those of 'cgtdb solver', and outcome() can skip the form."
	case isPastLimit:
		failure.Code = pgerrcode.ProgramLimitExceeded
		failure.Detail += " In SQL the limits are those of 'cgtdb solver'."
	case errors.Is(err, errLongReply):
		failure.Code = pgerrcode.ProgramLimitExceeded
	case input.IsBad(err):
		failure.Code = pgerrcode.InvalidParameterValue
	}
	object, _ := json.Marshal(failure) // strings cannot fail
	return append([]byte(failureMark), object...)
}
