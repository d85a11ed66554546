package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgtype"
)

const (
	// replyWithin bounds the wait for a reply, and so the time that a cancel takes.
	replyWithin = 100 * time.Millisecond
	// dropAfter is how long a request is worked on once its caller has stopped asking for it.
	dropAfter = 500 * time.Millisecond

	loginWithin     = 10 * time.Second
	maxLoginBytes   = 4 << 10
	maxRequestBytes = 16 << 20
)

// A session is one connection, from one session of the database.
type session struct {
	*service
	client *pgproto3.Backend
	ahead  []*headStart
}

func (s *service) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	c := &session{service: s, client: pgproto3.NewBackend(eager(conn), conn)}
	if err := c.greet(conn); err != nil {
		if !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
			s.Logger.Warn("refused a connection", "from", conn.RemoteAddr(), "error", err)
		}
		return
	}
	text, err := c.receive()
	for err == nil {
		text, err = c.handle(ctx, text)
	}
}

func (c *session) greet(conn net.Conn) error {
	if err := conn.SetDeadline(time.Now().Add(loginWithin)); err != nil {
		return err
	}
	c.client.SetMaxBodyLen(maxLoginBytes)
	if err := c.awaitStartup(conn); err != nil {
		return err
	}
	if err := c.login.check(c.client); err != nil {
		c.client.Send(&pgproto3.ErrorResponse{Severity: "FATAL", Code: pgerrcode.InvalidPassword, Message: err.Error()})
		return errors.Join(err, c.client.Flush())
	}
	c.client.SetMaxBodyLen(maxRequestBytes)
	c.client.Send(&pgproto3.AuthenticationOk{})
	c.client.Send(&pgproto3.ParameterStatus{Name: "client_encoding", Value: "UTF8"})
	for name, value := range c.Parameters {
		c.client.Send(&pgproto3.ParameterStatus{Name: name, Value: value})
	}
	c.client.Send(&pgproto3.BackendKeyData{SecretKey: make([]byte, 4)})
	c.client.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
	return errors.Join(c.client.Flush(), conn.SetDeadline(time.Time{}))
}

// awaitStartup declines each offer of encryption.
func (c *session) awaitStartup(conn net.Conn) error {
	for {
		message, err := c.client.ReceiveStartupMessage()
		if err != nil {
			return err
		}
		switch message.(type) {
		case *pgproto3.StartupMessage:
			return nil
		case *pgproto3.CancelRequest:
			return io.EOF
		}
		if _, err := fmt.Fprint(conn, "N"); err != nil {
			return err
		}
	}
}

func (c *session) receive() (text string, err error) {
	message, err := c.client.Receive()
	if err != nil {
		return "", err
	}
	query, ok := message.(*pgproto3.Query)
	if !ok {
		return "", io.EOF
	}
	return query.String, nil
}

var oneCell = &pgproto3.RowDescription{Fields: []pgproto3.FieldDescription{
	{Name: []byte("reply"), DataTypeOID: pgtype.TextOID, DataTypeSize: -1, TypeModifier: -1},
}}

// exchange sends a reply, and returns what the caller sends next.
func (c *session) exchange(reply []byte) (next string, err error) {
	c.client.Send(oneCell)
	c.client.Send(&pgproto3.DataRow{Values: [][]byte{reply}})
	c.client.Send(&pgproto3.CommandComplete{CommandTag: []byte("SELECT 1")})
	c.client.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
	if err := c.client.Flush(); err != nil {
		return "", err
	}
	return c.receive()
}

// handle answers a request, and returns the next. It solves on this goroutine, since waking another
// takes longer than most games do. Only a slow game needs a second, to talk to the caller meanwhile.
func (c *session) handle(ctx context.Context, text string) (next string, err error) {
	solving, drop := context.WithCancel(ctx)
	defer drop()
	solved, talked := make(chan struct{}), make(chan struct{})
	var talkErr error
	next = "wait"
	slow := time.AfterFunc(replyWithin, func() {
		defer close(talked)
		next, talkErr = c.keepWaiting(solved, drop)
	})
	reply := c.replyTo(solving, text)
	if !slow.Stop() {
		close(solved)
		<-talked
	}
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case talkErr != nil || next != "wait": // its query was cancelled
		return next, talkErr
	case reply == nil: // it was dropped, but the caller was only slow to come back
		return text, nil
	}
	return c.exchange(reply)
}

// keepWaiting keeps the caller waiting until the request is solved, or dropped because the caller no longer
// waits. It returns what the caller sent last, which has no reply yet.
func (c *session) keepWaiting(solved <-chan struct{}, drop func()) (last string, err error) {
	for {
		unasked := time.AfterFunc(dropAfter, drop)
		last, err = c.exchange([]byte(workingMark))
		unasked.Stop()
		if err != nil || last != "wait" {
			drop()
			return last, err
		}
		select {
		case <-solved:
			return last, nil
		case <-time.After(replyWithin):
		}
	}
}
