package store_test

import (
	"fmt"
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
	for _, url := range []string{
		"host=/tmp hostaddr=127.0.0.1 sslmode=require",
		"postgres:///db?host=/tmp&hostaddr=127.0.0.1&sslmode=require",
		"postgres://me:a^b@%2Ftmp/db?hostaddr=127.0.0.1&sslmode=require",
	} {
		config := abort.Must(store.PoolConfig(url)).ConnConfig
		if config.Host != "127.0.0.1" || config.TLSConfig == nil {
			t.Errorf("%s reaches %s, with TLS: %t", url, config.Host, config.TLSConfig != nil)
		}
	}
}

func TestAProgramsArgumentsHoldNoPassword(t *testing.T) {
	for connection, want := range map[string]string{
		"postgres://me:secret@db/x":                                  "postgres://me@db/x?",
		"postgres://me:se^cret?@%2Ftmp/x?pool_max_conns=9":           "postgres://me@%2Ftmp/x?",
		"postgres://a:1,b:2/x?password=secret&options=-c%20a.b%3Dc+": "postgres://a:1,b:2/x?options=-c%20a.b%3Dc+",
		"postgres:///x?search_path=public&keepalives=1":              "postgres:///x?keepalives=1",
		"host=db password=secret dbname='my games'":                  "host=db dbname='my games'",
		`password = 'se\'c r=et' host=db sslpassword=se\ cret`:       "host=db",
	} {
		config := abort.Must(store.PoolConfig(connection))
		got := store.ForPrograms(connection, &config.ConnConfig.Config)
		if got != want {
			t.Errorf("%s becomes %s, want %s", connection, got, want)
		}
	}
}

func TestABackupTakesEitherKindOfConnectionString(t *testing.T) {
	url := testdb.MigratedURL(t)
	config := abort.Must(pgconn.ParseConfig(url))
	keyed := fmt.Sprintf("host='%s' port=%d user='%s' password='%s' dbname='%s' pool_max_conns=9",
		config.Host, config.Port, config.User, config.Password, config.Database)
	for _, connection := range []string{keyed, testdb.With(url, "lock_timeout", "1min")} {
		db := abort.Must(store.Connect(t.Context(), store.Config{URL: connection}))
		var backup strings.Builder
		err := db.Backup(t.Context(), &backup)
		db.Close()
		if err != nil || !strings.HasPrefix(backup.String(), "PGDMP") {
			t.Errorf("the backup begins %.10q: %v", backup.String(), err)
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
