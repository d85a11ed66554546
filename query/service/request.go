package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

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

func parseRequest(types *pgtype.Map, text string) (request, error) {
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

// maxReplyBytes bounds a reply. A short text such as 1000x1000 can have a long spelling.
const maxReplyBytes = 32 << 20

var errLongReply = errors.New("the answer is past the length limit of a call, which is 32 MB")

// answer returns the reply to a request, or nil if ctx ended first.
func (s *service) answer(ctx context.Context, r request) (reply []byte) {
	// One query's fault must not end every other session's.
	defer func() {
		if cause := recover(); cause != nil {
			s.Logger.Error("the solver failed", "cause", cause, "stack", string(debug.Stack()))
			reply = failureReply(fmt.Errorf("the solver failed: %.200v", cause))
		}
	}()
	reply, err := r.question.answer(call{ctx, r, s.workers}, []byte("="))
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
	_, isPastLimit := errors.AsType[*input.LimitError](err)
	switch {
	case isPastLimit:
		failure.Code = pgerrcode.ProgramLimitExceeded
		failure.Detail += " In SQL the limits are those of 'cgtdb solver'."
	case errors.Is(err, errLongReply):
		failure.Code = pgerrcode.ProgramLimitExceeded
	case input.IsBad(err):
		failure.Code = pgerrcode.InvalidParameterValue
	}
	reply, _ := json.Marshal(failure) // strings cannot fail
	return reply
}
