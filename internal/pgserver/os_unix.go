//go:build unix

package pgserver

import (
	"os"
	"os/exec"
	"syscall"
)

// ownerOf gives the owner of the directory that path names or links to.
func ownerOf(path string) (account, error) {
	var stat syscall.Stat_t
	if err := syscall.Stat(path, &stat); err != nil {
		return account{}, &os.PathError{Op: "stat", Path: path, Err: err}
	}
	return account{int(stat.Uid), int(stat.Gid)}, nil
}

func (a account) impersonate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	if a.foreign() {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(a.uid), Gid: uint32(a.gid)}
	}
}

// detach keeps the terminal's Ctrl-C and hang-up from reaching the server.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr.Setsid = true }

func alive(process *os.Process) bool { return process.Signal(syscall.Signal(0)) == nil }
