//go:build unix

package service

import (
	"errors"
	"io"
	"net"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

// spinFor is how long a session looks for the next request before it sleeps. A query sends them some
// 20 microseconds apart, and waking a sleeping core can take longer than that.
const spinFor = 100 * time.Microsecond

// isSpinning lets one session spin at a time. With more at work, the cores are awake anyway.
var isSpinning atomic.Bool

// An eagerReader polls a connection for a moment before it waits for it.
type eagerReader struct {
	conn net.Conn
	raw  syscall.RawConn
}

func eager(conn net.Conn) io.Reader {
	socket, ok := conn.(syscall.Conn)
	if !ok || runtime.NumCPU() == 1 {
		return conn
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return conn
	}
	return eagerReader{conn, raw}
}

func (r eagerReader) Read(p []byte) (int, error) {
	n := r.poll(p)
	if n > 0 {
		return n, nil
	}
	return r.conn.Read(p) // it also reports the end of the stream, and any error
}

func (r eagerReader) poll(p []byte) (n int) {
	if !isSpinning.CompareAndSwap(false, true) {
		return 0
	}
	defer isSpinning.Store(false)
	_ = r.raw.Control(func(fd uintptr) {
		for began := time.Now(); time.Since(began) < spinFor; {
			var err error
			n, err = syscall.Read(int(fd), p)
			if !errors.Is(err, syscall.EAGAIN) {
				return
			}
		}
	})
	return n
}
