package store_test

import (
	"io"
	"net"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/abort"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/testdb"
	"github.com/cgtdb/cgtdb/solver/input"
)

// onLoopback passes connections on to the server of a URL, and returns their port.
func onLoopback(t *testing.T, url string) string {
	config := abort.Must(pgconn.ParseConfig(url))
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	listener := abort.Must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := new(net.Dialer).DialContext(t.Context(), network, address)
			if err != nil {
				return
			}
			go pass(client, server)
			go pass(server, client)
		}
	}()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func TestTheSettingsOfLibpqApply(t *testing.T) {
	t.Parallel()
	url := testdb.URL(t)
	url = testdb.With(url, "port", onLoopback(t, url))
	for name, value := range map[string]string{
		"hostaddr": "127.0.0.1", "keepalives": "1", "keepalives_idle": "30", "keepalives_interval": "10", "keepalives_count": "5",
		"gssencmode": "disable", "sslcompression": "0", "fallback_application_name": "census",
	} {
		url = testdb.With(url, name, value)
	}
	for _, host := range []string{"nowhere.invalid", "/nowhere"} {
		db, err := store.Connect(t.Context(), store.Config{URL: testdb.With(url, "host", host)})
		if err != nil {
			t.Fatalf("with the host %s: %v", host, err)
		}
		if name := testdb.Lines(t, db, `SHOW application_name`)[0]; !strings.HasPrefix(name, "census ") {
			t.Errorf("the session is named %s", name)
		}
		db.Close()
	}
}

func TestAnAddressAloneKeepsItsTLS(t *testing.T) {
	for _, url := range []string{"host=/tmp hostaddr=127.0.0.1 sslmode=require", "postgres:///db?host=/tmp&hostaddr=127.0.0.1&sslmode=require"} {
		config := abort.Must(store.PoolConfig(url)).ConnConfig
		if config.Host != "127.0.0.1" || config.TLSConfig == nil {
			t.Errorf("%s reaches %s, with TLS: %t", url, config.Host, config.TLSConfig != nil)
		}
	}
}

func TestASettingThatCannotApplyIsNamed(t *testing.T) {
	for setting, want := range map[string]string{
		"gssencmode=require":            "gssencmode asks",
		"sslcrl=revoked.pem":            "sslcrl asks",
		"keepalives_idle=soon":          "keepalives_idle must be a whole number",
		"hostaddr=db.example":           "hostaddr must be numeric",
		"host=a,b,c hostaddr=127.0.0.1": "has 3 hosts",
	} {
		_, err := store.PoolConfig("host=a " + setting)
		if !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", setting, err)
		}
	}
}
