package service

import (
	"context"
	"slices"
	"time"
)

// aheadMark begins a request that is only announced. The service works on it while the database
// reads earlier answers, and so an array is solved on two cores.
const aheadMark = "{ahead,"

// maxAhead is how many announced requests a session keeps: the next, and the one after.
const maxAhead = 2

// A headStart is the work on an announced request. Losing it loses only time.
type headStart struct {
	text    string
	done    chan struct{}
	reply   []byte // once done is closed; nil if the work was dropped
	drop    context.CancelFunc
	unasked *time.Timer
}

func (c *session) startAhead(text string) {
	if len(c.ahead) == maxAhead {
		c.nextAhead().drop()
	}
	var earlier *headStart
	if len(c.ahead) > 0 {
		earlier = c.ahead[len(c.ahead)-1]
	}
	ctx, drop := context.WithCancel(context.Background())
	start := &headStart{text: text, done: make(chan struct{}), drop: drop, unasked: time.AfterFunc(dropAfter, drop)}
	c.ahead = append(c.ahead, start)
	go func() {
		defer close(start.done)
		if earlier != nil { // side by side, two workers would each have to learn the same parts
			<-earlier.done
		}
		start.reply = c.answer(ctx, text)
	}()
}

// nextAhead removes the oldest head start, which the caller must then drop.
func (c *session) nextAhead() *headStart {
	start := c.ahead[0]
	c.ahead = slices.Delete(c.ahead, 0, 1)
	start.unasked.Stop()
	return start
}

// takeAhead returns the reply to a request if that was announced, and else nil.
// What was announced before it is of a query that has ended.
func (c *session) takeAhead(ctx context.Context, text string) []byte {
	for len(c.ahead) > 0 {
		start := c.nextAhead()
		if start.text == text {
			return start.await(ctx)
		}
		start.drop()
	}
	return nil
}

func (start *headStart) await(ctx context.Context) []byte {
	defer start.drop()
	select {
	case <-start.done:
		return start.reply
	case <-ctx.Done():
		return nil
	}
}
