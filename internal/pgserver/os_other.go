//go:build !unix

package pgserver

import (
	"errors"
	"os"
	"os/exec"
)

// There is no private server on these systems: serverAccount refuses to make one.

func ownerOf(string) (account, error) { return account{}, errors.ErrUnsupported }
func (account) runAs(*exec.Cmd)       {}
func detach(*exec.Cmd)                {}
func alive(*os.Process) bool          { return false }
func (account) become() error         { return errors.ErrUnsupported }
