//go:build !unix

package service

import (
	"io"
	"net"
)

func eager(conn net.Conn) io.Reader { return conn }
