package store

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// net/url refuses or changes much that libpq reads, such as ^ or + in a password, or a socket as the host.
var (
	// urlParts finds the scheme, the user without his password, the host and database, and the settings.
	urlParts = regexp.MustCompile(`(?s)^(postgres(?:ql)?://)(?:([^:@/]*)(?::[^@/]*)?(@))?([^?]*)\??(.*)$`)
	// keyAndValue finds a setting of the other kind of string, such as password='a b'.
	keyAndValue = regexp.MustCompile(`(?s)[^\s=]+\s*=\s*(?:'(?:[^'\\]|\\.)*'|(?:[^\s\\]|\\.)*)`)
)

// withHostOfAddress names hostaddr as the host too if there is no other. pgx would use a socket, and so no TLS.
func withHostOfAddress(connection string, config *pgconn.Config) string {
	address := config.RuntimeParams["hostaddr"]
	parts := urlParts.FindStringSubmatch(connection)
	switch {
	case address == "" || !strings.HasPrefix(config.Host, "/"):
		return connection
	case parts == nil:
		return connection + " host=" + address
	case parts[5] == "":
		return strings.TrimSuffix(connection, "?") + "?host=" + url.QueryEscape(address)
	}
	return strings.TrimSuffix(connection, "&") + "&host=" + url.QueryEscape(address)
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
	parts := urlParts.FindStringSubmatch(connection)
	if parts == nil {
		settings := keyAndValue.FindAllString(connection, -1)
		return strings.Join(slices.DeleteFunc(settings, isLeftOut), " ")
	}
	settings := slices.DeleteFunc(strings.Split(parts[5], "&"), isLeftOut)
	return strings.Join(parts[1:5], "") + "?" + strings.Join(settings, "&")
}

var secretOrPgxOwn = regexp.MustCompile(`password$|^pool_|_cache_capacity$|^default_query_exec_mode$`)
