package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/internal/testdb"
)

func TestServePrintsItsAddressAndStopsCleanly(t *testing.T) {
	database := testdb.MigratedURL(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stdout, printed := io.Pipe()
	var notes strings.Builder
	status := make(chan int)
	go func() {
		exit := run(ctx, []string{"serve", "--listen", "127.0.0.1:0", "--no-console", "--database", database}, nil, printed, &notes)
		_ = printed.Close()
		status <- exit
	}()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("no address: %s", &notes)
	}
	address := strings.TrimSpace(line)
	response, err := http.Get(address + "position.json?game=<>/></<>")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(body), `"outcome": "RLC"`) {
		t.Errorf("got %s, %v", body, err)
	}

	for listen, want := range map[string]int{response.Request.Host: exitFailed, "8080": exitUsage} {
		var stderr strings.Builder
		if got := run(ctx, []string{"serve", "--listen", listen, "--database", database}, nil, io.Discard, &stderr); got != want || !strings.Contains(stderr.String(), "--listen") {
			t.Errorf("--listen %s: status %d, %s", listen, got, &stderr)
		}
	}

	interrupt()
	if got := <-status; got != exitDone || !strings.Contains(notes.String(), "console is off") {
		t.Errorf("status %d after %q", got, &notes)
	}
}
