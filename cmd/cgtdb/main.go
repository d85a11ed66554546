// Command cgtdb solves combinatorial games and keeps their canonical forms, birthdays
// and outcome classes in PostgreSQL. Run "cgtdb --help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a clean stop, and a later one ends the process. One that comes
	// at once is an echo: timeout(1) signals both the process and its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
