//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/pgserver"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
)

// A privateServer is one that the program itself starts, with its solver service.
type privateServer struct {
	t   *testing.T
	dir string
}

func (p privateServer) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(p.t.Context(), program, args...)
	command.Env = append(os.Environ(), "CGTDB_DATABASE_URL=", "CGTDB_DATA_DIR="+p.dir)
	return command
}

func (p privateServer) output(program string, args ...string) string {
	p.t.Helper()
	var stderr strings.Builder
	command := p.command(program, args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		p.t.Fatalf("%s %q: %v: %s", program, args, err, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

func (p privateServer) sql(query string) string {
	p.t.Helper()
	_, rows, _ := strings.Cut(p.output("cgtdb", "sql", "--format", "csv", "--raw", query), "\n")
	return strings.ReplaceAll(rows, "\r", "")
}

func (p privateServer) solverPID() int {
	return abort.Must(strconv.Atoi(string(abort.Must(os.ReadFile(filepath.Join(p.dir, "solver.lock"))))))
}

func (p privateServer) awaitNoSolver() {
	lock := flock.New(filepath.Join(p.dir, "solver.lock"))
	abort.Must(lock.TryLockContext(p.t.Context(), 10*time.Millisecond))
	abort.On(lock.Close())
}

// freezeSolver waits for the stop, since on a busy machine the service can still answer after the signal.
func (p privateServer) freezeSolver() {
	p.t.Helper()
	pid := p.solverPID()
	abort.On(syscall.Kill(pid, syscall.SIGSTOP))
	for {
		state := p.output("ps", "-o", "state=", "-p", strconv.Itoa(pid))
		if strings.HasPrefix(state, "T") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// firstLine starts a command that serves until the test ends, and returns what it prints when it is ready.
func firstLine(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	stdout := abort.Must(command.StdoutPipe())
	abort.On(command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	return strings.TrimSpace(abort.Must(bufio.NewReader(stdout).ReadString('\n')))
}

// A query on sums, one on values and one on moves, with the number of rows that each gives.
var solverQueries = map[string]int{
	`SELECT position FROM positions
	 WHERE ruleset = 'rhombination' AND size <= 12 AND outcome = 'RLC' AND outcome(position || '+' || position) = 'RLC'`: 4,
	`SELECT value FROM forms WHERE players = 2 AND game(value) > game('0') AND game(value) < game('1/4')`: 3,
	`SELECT p.position FROM positions p WHERE ruleset = 'rhombination' AND size = 8
	 AND NOT EXISTS (SELECT FROM moves(p.position) m WHERE m.player = 'L' AND m.to_components > 1)`: 9,
}

// The steps share one server, since making one takes seconds.
func TestThePrivateServersSolver(t *testing.T) {
	t.Parallel()
	p := privateServer{t, testdb.DataDir(t)}
	p.output("cgtdb", "import", "--max-size", "12")
	p.output("cgtdb", "import", "--ruleset", "domineering", "--max-size", "9")
	db := abort.Must(store.Open(t.Context(), store.Config{DataDir: p.dir}))
	defer db.Close()
	psql := filepath.Join(abort.Must(pgserver.Installed(t.Context())), "psql")
	console := firstLine(t, p.command("cgtdb", "serve", "--listen", "127.0.0.1:0", "--time-limit", "5m"))
	inConsole := func(query string) int {
		response, err := http.Get(console + "sql.json?q=" + url.QueryEscape(query))
		abort.On(err)
		defer response.Body.Close()
		var result struct{ Rows []json.RawMessage }
		abort.On(json.NewDecoder(response.Body).Decode(&result))
		return len(result.Rows)
	}
	testdb.Exec(t, db, `CREATE ROLE student LOGIN PASSWORD 'secret'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO student`)
	student := testdb.With(testdb.With(db.URL, "user", "student"), "password", "secret")

	t.Log("a reader's psql, the console and a claim can all call it")
	for query, want := range solverQueries {
		got := p.output(psql, "-XAtc", "SELECT count(*) FROM ("+query+") q", student)
		if got != strconv.Itoa(want) || inConsole(query) != want {
			t.Errorf("%s\nhas %s rows in psql and %d in the console, not %d", query, got, inConsole(query), want)
		}
		claim := p.output("cgtdb", "claims", "add", "rows-"+got, "--sql", query)
		if !strings.Contains(claim, "refuted") {
			t.Errorf("%s\nas a claim is %s", query, claim)
		}
	}
	doubled := p.sql(`SELECT position FROM positions WHERE ruleset = 'rhombination' AND size BETWEEN 2 AND 12
		AND outcome = 'RLC' AND outcome(position || '+' || position) = 'RLC' ORDER BY size`)
	if doubled != "<>/></<>\n.><./.<>./<><>/.<>./.><." {
		t.Errorf("the boards in P whose double is in P are %q", doubled)
	}

	t.Log("a kill fails the query, and the next command starts it again")
	first := p.solverPID()
	var failure strings.Builder
	long := p.command(psql, "-XAtc", `SELECT count(outcome(repeat('<>', 1 + n % 2))) FROM generate_series(1, 2000000) n`, student)
	long.Stdout, long.Stderr = &failure, &failure
	abort.On(long.Start())
	testdb.Await(t, db, `SELECT FROM pg_stat_activity WHERE usename = 'student' AND state = 'active' AND now() > query_start + '0.3 s'`)
	abort.On(syscall.Kill(first, syscall.SIGKILL))
	if long.Wait() == nil || !strings.Contains(failure.String(), "the solver service does not answer") {
		t.Errorf("the query gave %s", &failure)
	}
	p.output("cgtdb", "status")
	if got := p.output(psql, "-XAtc", `SELECT outcome('0')`, student); got != "RLC" {
		t.Errorf("after the next command, the outcome is %q", got)
	}

	t.Log("so does the console's next query")
	abort.On(syscall.Kill(p.solverPID(), syscall.SIGKILL))
	p.awaitNoSolver()
	if inConsole(`SELECT * FROM moves('<>')`) != 1 {
		t.Error("the console has no solver")
	}

	p.freezeSolver()
	if inConsole(`SELECT * FROM moves('<>')`) != 1 {
		t.Error("the console does not replace a frozen solver")
	}

	t.Log("it is kept by the same build, and replaced by another, unnoticed by a session that has called it")
	conn := abort.Must(db.OwnConn(t.Context()))
	defer conn.Close(t.Context())
	abort.Must(conn.Exec(t.Context(), `SELECT outcome('0')`))
	kept := p.solverPID()
	p.output("cgtdb", "db", "url")
	if p.solverPID() != kept {
		t.Error("the same build replaced the service")
	}
	rebuilt := filepath.Join(t.TempDir(), "cgtdb")
	p.output("cp", abort.Must(exec.LookPath("cgtdb")), rebuilt)
	p.output(rebuilt, "db", "url")
	if p.solverPID() == kept {
		t.Error("another build kept the service")
	}
	abort.Must(conn.Exec(t.Context(), `SELECT outcome('<>')`))

	t.Log("one that is run by hand stands in for it, with other limits")
	firstLine(t, p.command("cgtdb", "solver", "--max-work", "1000"))
	refusal, _ := p.command("cgtdb", "sql", `SELECT * FROM solve('4x4', 'domineering')`).CombinedOutput()
	if !strings.Contains(string(refusal), "past the work limit of 1000") {
		t.Errorf("the query gave %s", refusal)
	}

	t.Log("it ends with the server, however that ends")
	p.output("cgtdb", "db", "stop")
	p.awaitNoSolver()
	p.sql(`SELECT outcome('0')`)
	abort.On(syscall.Kill(abort.Must(abort.Must(pgserver.New(p.dir)).PID()), syscall.SIGINT))
	p.awaitNoSolver()
}

// TestLinkingAnotherServer follows docs/solver.md.
func TestLinkingAnotherServer(t *testing.T) {
	t.Parallel()
	db := testdb.Open(t)
	_, reader := testdb.Login(t, db)
	cgtdb := func(password string, args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "cgtdb", args...)
		command.Env = append(os.Environ(), "CGTDB_DATABASE_URL="+db.URL, passwordVariable+"="+password)
		return command
	}
	address := firstLine(t, cgtdb("sécret", "solver", "--listen", "127.0.0.1:0"))
	for _, step := range []struct {
		command *exec.Cmd
		status  int
		says    string
	}{
		{cgtdb("", "solver", "--listen", "127.0.0.1:0"), exitUsage, "needs a password"},
		{cgtdb("sécret", "solver"), exitUsage, "give --listen"},
		{cgtdb("", "sql", "SELECT outcome('0')"), exitFailed, "cgtdb db link-solver"},
		{cgtdb("sécret", "db", "link-solver", "nowhere"), exitUsage, "HOST:PORT"},
		{cgtdb("sécret", "db", "link-solver", address, "--database", reader), exitFailed, "only a superuser"},
		{cgtdb("a guess", "db", "link-solver", address), exitFailed, "wrong password"},
		{cgtdb("sécret", "db", "link-solver", address), exitDone, "linked"},
		{cgtdb("", "sql", "SELECT outcome('0')", "--database", reader), exitDone, "RLC"},
		{cgtdb("", "sql", "SELECT outcome('<<')"), exitUsage, `column 2`},
	} {
		said, _ := step.command.CombinedOutput()
		if step.command.ProcessState.ExitCode() != step.status || !strings.Contains(string(said), step.says) {
			t.Errorf("%q exits with %d: %s", step.command.Args[1:], step.command.ProcessState.ExitCode(), said)
		}
	}
}
