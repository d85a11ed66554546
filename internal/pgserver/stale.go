package pgserver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// removeStaleLocks removes the server's lock files if the process that they name is
// certainly not the server: a zombie, or another program that got the number after a
// reboot. PostgreSQL would refuse to start for as long as that process lives. It has a
// second check, by shared memory, against any sessions that outlived their server.
func (s *Server) removeStaleLocks() {
	pid, err := s.PID()
	if err != nil {
		return
	}
	if _, err := os.Stat("/proc/self/cwd"); err != nil {
		return // no way to tell
	}
	cluster, err := os.Stat(s.cluster())
	if err != nil {
		return
	}
	// A server works in its cluster's directory, and a zombie has none.
	working, err := os.Stat(filepath.Join("/proc", strconv.Itoa(pid), "cwd"))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(working, cluster) {
		_ = os.Remove(filepath.Join(s.socketDir(), socket+".lock"))
		_ = os.Remove(s.pidFile())
	}
}
