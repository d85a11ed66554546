//go:build unix

package pgserver

import (
	"os"
	"os/exec"
	"strconv"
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

func (a account) runAs(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	if a.needsRoot() {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(a.uid), Gid: uint32(a.gid)}
	}
}

// become gives up root's rights for the account's, for good.
func (a account) become() error {
	if !a.needsRoot() {
		return nil
	}
	if err := syscall.Setgroups(nil); err != nil {
		return err
	}
	if err := syscall.Setgid(a.gid); err != nil {
		return err
	}
	return syscall.Setuid(a.uid)
}

// detach keeps the terminal's Ctrl-C and hang-up from reaching the server, and the server from
// keeping what our parent left open: the lock of `flock FILE cgtdb nightly`, say, or a pipe.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr.Setsid = true
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
}

func alive(process *os.Process) bool { return process.Signal(syscall.Signal(0)) == nil }
