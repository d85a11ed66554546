package store

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// net/url refuses or changes much that libpq reads, such as ^ or + in a password, or a socket as the host.
var (
	// urlParts cuts postgres://me:secret@db/x?a=1 into postgres://, me, @, db/x and a=1, and so drops the password.
	urlParts = regexp.MustCompile(`(?s)^(postgres(?:ql)?://)(?:([^:@/]*)(?::[^@/]*)?(@))?([^?]*)\??(.*)$`)
	// keyAndValue finds a setting of the other kind of string, such as password='a b'.
	keyAndValue = regexp.MustCompile(`(?s)[^\s=]+\s*=\s*(?:'(?:[^'\\]|\\.)*'|(?:[^\s\\]|\\.)*)`)
)

// cutURL parts a URL into what precedes its ?, less any password, and its settings.
func cutURL(connection string) (base, settings string, isURL bool) {
	parts := urlParts.FindStringSubmatch(connection)
	if parts == nil {
		return "", "", false
	}
	return strings.Join(parts[1:5], ""), parts[5], true
}

// parseConnection takes hostaddr for the host too if there is no other. pgx would use a socket, and so no TLS.
func parseConnection(connection string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(connection)
	if err != nil {
		return nil, err
	}
	address := config.ConnConfig.RuntimeParams["hostaddr"]
	isSocket := strings.HasPrefix(config.ConnConfig.Host, "/")
	if address == "" || !isSocket {
		return config, nil
	}
	return pgxpool.ParseConfig(withHost(connection, address))
}

func withHost(connection, host string) string {
	_, settings, isURL := cutURL(connection)
	switch {
	case !isURL:
		return connection + " host=" + host
	case settings == "":
		return strings.TrimSuffix(connection, "?") + "?host=" + url.QueryEscape(host)
	}
	return strings.TrimSuffix(connection, "&") + "&host=" + url.QueryEscape(host)
}

// forPrograms respells a connection string for one of PostgreSQL's own programs. It lacks the passwords, which
// any user could read in the program's arguments, and the settings that only pgx or the server would take.
func forPrograms(connection string, config *pgconn.Config) string {
	isLeftOut := func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		_, isServers := config.RuntimeParams[name]
		return isServers && name != "options" || secretOrPgxOwn.MatchString(name)
	}
	base, query, isURL := cutURL(connection)
	if !isURL {
		settings := keyAndValue.FindAllString(connection, -1)
		return strings.Join(slices.DeleteFunc(settings, isLeftOut), " ")
	}
	settings := slices.DeleteFunc(strings.Split(query, "&"), isLeftOut)
	return base + "?" + strings.Join(settings, "&")
}

// secretOrPgxOwn finds names such as sslpassword, pool_max_conns and statement_cache_capacity.
var secretOrPgxOwn = regexp.MustCompile(`password$|^pool_|_cache_capacity$|^default_query_exec_mode$`)
