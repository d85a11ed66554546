package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
)

// A signature ends the name of every session of one [Store], as in
//
//	cgtdb import 4711@euler #9f3c01ab
//
// It tells a reader which process to look for, and tells other processes which sessions belong together.
type signature string

// signed takes a signed name apart. No other program names its sessions so.
var signed = regexp.MustCompile(`^(.*)( (\d+)@(\S*) #[0-9a-f]{8}` + exemptMark + `?)$`)

// exemptMark ends the signature of a process that may be alive without a watch.
const exemptMark = "!"

func (s signature) isExempt() bool { return strings.HasSuffix(string(s), exemptMark) }

// The server cuts names short, and rewrites what is not ASCII.
const (
	longestName = 63
	longestHost = 20
)

var unprintable = regexp.MustCompile(`[^ -~]`)

func printable(text string, longest int) string {
	text = unprintable.ReplaceAllString(text, "?")
	return text[:min(len(text), longest)]
}

func newSignature() signature {
	host, _ := os.Hostname() // it is only shown
	host, _, _ = strings.Cut(host, ".")
	host = strings.ReplaceAll(printable(host, longestHost), " ", "?")
	return signature(fmt.Sprintf(" %d@%s #%08x", os.Getpid(), host, rand.Uint32()))
}

func (s signature) sign(label string) string {
	return printable(label, longestName-len(s)) + string(s)
}

// SessionName returns the application_name for a session that the caller opens itself.
// By it the session is ended with the store's own if this process freezes.
func (s *Store) SessionName(label string) string { return s.watch.signature.sign(label) }
