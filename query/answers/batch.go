package answers

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cgtdb/cgtdb/internal/typed"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A batch is some games that one goroutine solves while another prints them.
type batch struct {
	games []string // a blank line is "", and has no answer
	line  int      // of the first game; 0 if they are arguments

	answers  []answer
	solved   atomic.Int64 // how many answers may be read
	err      error        // what stopped it; read only once finished is closed
	notes    []string     // on how its games are spelled; likewise
	finished chan struct{}
}

func newBatch(games []string, line int) *batch {
	b, _ := spareBatches.Get().(*batch)
	room := slices.Grow(b.answers[:0], len(games))[:len(games)]
	*b = batch{games: games, line: line, answers: room, finished: make(chan struct{})}
	return b
}

// spareBatches holds those that are printed, whose room for answers would be a third of all garbage.
var spareBatches = sync.Pool{New: func() any { return new(batch) }}

func (b *batch) solve(ctx context.Context, a *answerer) {
	solved := int64(0)
	for i, game := range b.games {
		if game == "" && b.line > 0 {
			continue
		}
		err := input.Catch(func() (err error) {
			b.answers[solved], err = a.answer(ctx, game)
			return err
		})
		if err != nil {
			b.err = b.locate(i, err)
			return
		}
		b.noteSpelling(ctx, a, i)
		solved++
		b.solved.Store(solved)
	}
}

func (b *batch) noteSpelling(ctx context.Context, a *answerer, i int) {
	for _, note := range typed.Notes(ctx, a.solver, b.games[i]) {
		b.notes = append(b.notes, b.locate(i, errors.New(note)).Error())
	}
}

// locate says which game an error is about.
func (b *batch) locate(i int, err error) error {
	_, hasColumn := errors.AsType[*input.SyntaxError](err)
	switch {
	case b.line == 0 && len(b.games) == 1:
		return err
	case b.line == 0:
		return fmt.Errorf("game %d (%.40q): %w", i+1, b.games[i], err)
	case hasColumn:
		return fmt.Errorf("line %d, %w", b.line+i, err)
	}
	return fmt.Errorf("line %d: %w", b.line+i, err)
}

// A batch's text is long enough that handing it over costs nothing, and short enough that the
// answers in flight stay small. A form or a list of moves is thousands of times its game's length.
const (
	batchBytes      = 32 << 10
	smallBatchBytes = 1 << 10
)

// lineBatches cuts a stream into batches of whole lines. It yields what each read completes,
// so a program that sends one line and waits gets its answer.
func lineBatches(in io.Reader, readSize, maxLength int) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		var pending []byte
		chunk := make([]byte, readSize)
		for line := 1; ; {
			n, err := in.Read(chunk)
			pending = append(pending, chunk[:n]...)
			whole := 0
			end := bytes.LastIndexByte(chunk[:n], '\n')
			if errors.Is(err, io.EOF) {
				whole = len(pending)
			} else if end >= 0 {
				whole = len(pending) - n + end + 1
			}
			if whole > 0 {
				games := splitLines(string(pending[:whole]), line == 1)
				if !yield(newBatch(games, line)) {
					return
				}
				line += len(games)
				pending = pending[:copy(pending, pending[whole:])]
			}
			if err == nil && len(pending)-len(byteOrderMark+"\r") > maxLength {
				err = fmt.Errorf("line %d: %w", line, &input.LimitError{Limit: "length", Max: int64(maxLength)})
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(&batch{err: err, finished: make(chan struct{})}) // the error takes its place among the answers
				}
				return
			}
		}
	}
}

const byteOrderMark = "\uFEFF"

// A lone CR ends a line too. Left in a game, it would join two lines as rows or as heaps.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func splitLines(text string, first bool) []string {
	if first {
		text = strings.TrimPrefix(text, byteOrderMark)
	}
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			lines[i] = ""
		}
	}
	return lines
}
