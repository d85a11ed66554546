package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	// stepsPerUnit makes a unit of work take about as long as one in Go: see docs/performance.md.
	stepsPerUnit = 12
	// chargeEvery is the steps after which a call that has not returned is charged.
	chargeEvery = 1 << 12
	// A call about one position gets a tenth of the work limit, so that a loop that builds a list is
	// stopped before it fills the memory. The script's first run and a call of positions get it all.
	tenthOfLimit, wholeLimit = 10, 1
	// deepestCalls stops a recursion without end before its stack is large.
	deepestCalls = 10_000
)

// A meter is a solver's Starlark thread, whose steps it charges to that solver's budget.
type meter struct {
	solver      *solver.Solver
	thread      *starlark.Thread
	isLong      bool  // the call has been charged on its way, so it may be what spends the budget
	stopped     error // why the call was cancelled
	left        int64 // work, for this call
	lastCharged time.Time
}

const meterKey = "meter"

func meterOf(s *solver.Solver) *meter {
	m := solver.Cache[meter](s)
	if m.thread != nil {
		return m
	}
	m.solver = s
	m.thread = &starlark.Thread{
		OnMaxSteps: func(*starlark.Thread) { m.interrupt() },
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("a script is one file, and reads no other")
		},
	}
	m.thread.SetLocal(meterKey, m)
	m.thread.SetMaxExecutionSteps(chargeEvery)
	return m
}

// begin starts a call, which may use the work limit divided by divisor.
func (m *meter) begin(divisor int64) {
	m.thread.Uncancel()
	m.thread.Steps, m.isLong, m.stopped = 0, false, nil
	m.left = m.solver.Budget().Limits().Work / divisor
}

func (m *meter) interrupt() {
	m.stopped = input.Catch(func() error {
		m.chargeLong(m.takeSteps() + m.slowness())
		if m.thread.CallStackDepth() > deepestCalls {
			return fmt.Errorf("calls are nested more than %d deep", deepestCalls)
		}
		return nil
	})
	if m.stopped != nil {
		m.thread.Cancel("stopped")
	}
}

// takeSteps returns the work of the steps that have not been charged.
func (m *meter) takeSteps() int64 {
	steps := m.thread.Steps
	m.thread.Steps = 0
	return int64(steps+stepsPerUnit/2) / stepsPerUnit
}

// slowness is the further work of steps that have taken far longer than steps do, as they will in copying
// an ever longer list. Its bound keeps a pause of the whole process from ending a call.
func (m *meter) slowness() (work int64) {
	const (
		slow          = 5 * time.Millisecond // between two charges
		perUnit       = time.Microsecond
		fewestCharges = 200 // that can use up the work limit
	)
	now := time.Now()
	took := now.Sub(m.lastCharged)
	m.lastCharged = now
	if !m.isLong || took < slow {
		return 0
	}
	return min(int64(took/perUnit), m.solver.Budget().Limits().Work/fewestCharges)
}

// chargeLong charges a call that has not returned.
func (m *meter) chargeLong(work int64) {
	budget := m.solver.Budget()
	m.isLong = true
	m.left -= work
	if m.left < 0 {
		input.Fail(&input.LimitError{Limit: "work", Max: budget.Limits().Work})
	}
	budget.Look(int(work))
}

// end returns the call's error, with the reason if it was stopped. A limit that a short call happens
// to pass is not the script's doing, and unwinds as it would in Go.
func (m *meter) end(err error) error {
	if err == nil {
		m.solver.Budget().Look(int(m.takeSteps()))
		return nil
	}
	failure, inScript := errors.AsType[*starlark.EvalError](err)
	if !inScript {
		return err
	}
	cause := cmp.Or(m.stopped, failure.Unwrap(), err)
	_, pastLimit := errors.AsType[*input.LimitError](cause)
	if pastLimit && !m.isLong || isInterruption(cause) {
		input.Fail(cause)
	}
	return &mistake{stack: failure.CallStack, cause: cause}
}

func isInterruption(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// A mistake is an error in a script, with its place.
type mistake struct {
	place, call string
	stack       starlark.CallStack
	cause       error
}

func (m *mistake) Error() string {
	text := strings.TrimPrefix(m.cause.Error(), "fail: ")
	if limit, pastLimit := errors.AsType[*input.LimitError](m.cause); pastLimit {
		text = fmt.Sprintf("still running at its share of the %s limit of %d; if this is no endless loop, raise --max-%[1]s", limit.Limit, limit.Max)
	}
	if m.call != "" {
		text = m.call + ": " + text
	}
	return m.place + ": " + text
}

func (m *mistake) Unwrap() error { return m.cause }

// isRefusal reports whether the script has called fail.
func (m *mistake) isRefusal() bool { return len(m.stack) > 0 && m.stack.At(0).Name == "fail" }

// explain gives an error the innermost line of the script, and the call that it was in.
func (sc *script) explain(err error, call func() string) error {
	if err == nil {
		return nil
	}
	limit, pastLimit := errors.AsType[*input.LimitError](err)
	if pastLimit && sc.shipped { // which has no endless loop to look for
		return limit
	}
	m, ok := errors.AsType[*mistake](err)
	if !ok {
		m = &mistake{cause: err}
	}
	m.call = call()
	name, _, _ := strings.Cut(m.call, "(")
	m.place = sc.Place(name)
	for _, frame := range m.stack {
		if frame.Pos.Line > 0 && frame.Pos.Filename() == sc.file {
			m.place = frame.Pos.String()
		}
	}
	return &input.Error{Err: m}
}

// A function is one that a script defines for the engine to call. Its zero value is one left out.
type function struct {
	script       *script
	name         string
	body         starlark.Callable
	limitDivisor int64 // see meter.begin
}

// function returns a global. The parameters are for the message if it is no function.
func (sc *script) function(name string, parameters ...string) function {
	value, defined := sc.globals[name]
	if !defined {
		return function{}
	}
	body, ok := value.(starlark.Callable)
	if !ok {
		sc.fail(name, "%s must be a function, as in def %[1]s(%s), not %s", name, strings.Join(parameters, ", "), brief(value))
	}
	return function{sc, name, body, tenthOfLimit}
}

func (f function) isDefined() bool { return f.body != nil }

// call passes the result to read, whose error is the script's mistake as much as any in the call.
func (f function) call(s *solver.Solver, read func(starlark.Value) error, args ...starlark.Value) {
	m := meterOf(s)
	m.begin(f.limitDivisor)
	result, err := starlark.Call(m.thread, f.body, args, nil)
	err = m.end(err)
	if err == nil {
		err = read(result)
	}
	if err != nil {
		input.Fail(f.script.explain(err, func() string { return f.spellCall(args) }))
	}
}

func (f function) spellCall(args starlark.Tuple) string {
	shown := make([]string, len(args))
	for i, arg := range args {
		shown[i] = shortened(arg.String())
	}
	return f.name + "(" + strings.Join(shown, ", ") + ")"
}

// each reads the items of a list, a tuple, a set or a range.
func each(s *solver.Solver, list starlark.Value, read func(starlark.Value) error) error {
	items, ok := list.(starlark.Iterable)
	if list == starlark.None {
		return errors.New("it returns None, and not a list; is a return missing?")
	} else if !ok {
		return fmt.Errorf("it must return a list, not %s", brief(list))
	}
	s.Budget().Look(starlark.Len(list) / 4) // before a huge range is begun
	iterator := items.Iterate()
	defer iterator.Done()
	var item starlark.Value
	for iterator.Next(&item) {
		if err := read(item); err != nil {
			return err
		}
	}
	return nil
}

// brief names a value with its type.
func brief(value starlark.Value) string {
	if value == starlark.None {
		return "None"
	}
	return "the " + value.Type() + " " + shortened(value.String())
}

func shortened(text string) string {
	const longest = 80
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "..."
}
