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
	types  *pgtype.Map
	clock  *time.Timer
	job    *job // the request that has no reply yet, if any
}

// A job is the work on one request.
type job struct {
	request request
	reply   chan []byte // nil is sent if the job was dropped
	drop    context.CancelFunc
	unasked *time.Timer // drops the job; it runs only while the caller is away
}

func (s *service) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	ctx, cancel := context.WithCancel(ctx) // ends the job with the session
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	c := &session{service: s, client: pgproto3.NewBackend(conn, conn), types: pgtype.NewMap(), clock: time.NewTimer(replyWithin)}
	if err := c.greet(conn); err != nil {
		if !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
			s.Logger.Warn("refused a connection", "from", conn.RemoteAddr(), "error", err)
		}
		return
	}
	for c.client.Flush() == nil {
		message, _ := c.client.Receive()
		query, ok := message.(*pgproto3.Query)
		if !ok {
			return
		}
		c.send(c.replyTo(ctx, query.String))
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
	return conn.SetDeadline(time.Time{})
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

var oneCell = &pgproto3.RowDescription{Fields: []pgproto3.FieldDescription{
	{Name: []byte("reply"), DataTypeOID: pgtype.TextOID, DataTypeSize: -1, TypeModifier: -1},
}}

func (c *session) send(reply []byte) {
	c.client.Send(oneCell)
	c.client.Send(&pgproto3.DataRow{Values: [][]byte{reply}})
	c.client.Send(&pgproto3.CommandComplete{CommandTag: []byte("SELECT 1")})
	c.client.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
}

func (c *session) replyTo(ctx context.Context, text string) []byte {
	if text == "wait" && c.job != nil {
		c.job.unasked.Stop()
		return c.await(ctx)
	}
	if c.job != nil { // its query was cancelled
		c.job.drop()
		c.job = nil
	}
	r, err := parseRequest(c.types, text)
	if err != nil {
		return failureReply(err)
	}
	c.start(ctx, r)
	return c.await(ctx)
}

func (c *session) start(ctx context.Context, r request) {
	ctx, drop := context.WithCancel(ctx)
	j := &job{request: r, reply: make(chan []byte, 1), drop: drop}
	go func() {
		defer drop()
		j.reply <- c.answer(ctx, r)
	}()
	c.job = j
}

func (c *session) await(ctx context.Context) []byte {
	c.clock.Reset(replyWithin)
	defer c.clock.Stop()
	for {
		select {
		case reply := <-c.job.reply:
			if reply == nil && ctx.Err() == nil { // the caller was only slow to come back
				c.start(ctx, c.job.request)
				continue
			}
			c.job = nil
			return reply
		case <-c.clock.C:
			c.job.unasked = time.AfterFunc(dropAfter, c.job.drop)
			return []byte("working")
		}
	}
}
