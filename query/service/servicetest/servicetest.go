// Package servicetest gives a test's database a solver service. It is not public API.
package servicetest

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net"
	"sync"
	"testing"

	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/query/service"
	"github.com/cgtdb/cgtdb/solver/input"
)

// Link starts a service in this process, on loopback and with a password, and links db to it.
// It runs until stop is called or the test ends.
func Link(t testing.TB, db *store.Store, limits input.Limits) (address store.SolverAddress, stop func()) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address.Password = rand.Text() + ` '\`
	address.Host, address.Port, _ = net.SplitHostPort(listener.Addr().String())
	builtin := db.Rulesets
	withScripts := scripts.Of(builtin)
	if withScripts != nil { // a service reads those itself
		builtin = withScripts.Registry
	}
	config := service.Config{Rulesets: builtin, DatabaseURL: db.URL, Limits: limits, Password: address.Password, Logger: slog.New(slog.DiscardHandler)}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := service.Serve(ctx, listener, config); err != nil {
			t.Errorf("the solver service: %v", err)
		}
	})
	stop = func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	if err := db.LinkSolver(t.Context(), address); err != nil {
		t.Fatalf("cannot link the solver service: %v", err)
	}
	return address, stop
}
