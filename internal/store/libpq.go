package store

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/solver/input"
)

// pgx takes a setting of libpq that it does not know for one of the server's, and the server refuses it.

// unheeded has the settings that cgtdb cannot act on, each with the values that ask for nothing.
var unheeded = map[string][]string{
	"gssencmode": {"disable", "prefer"}, "gssdelegation": {"0"}, "gsslib": nil,
	"sslcompression": {"0", "1"}, "sslcrl": nil, "sslcrldir": nil, "requiressl": {"0"}, "requirepeer": nil,
	"ssl_min_protocol_version": {"TLSv1", "TLSv1.1", "TLSv1.2"}, "ssl_max_protocol_version": {"TLSv1.3"},
	"load_balance_hosts": {"disable"},
}

// take removes a setting from those that go to the server.
func take(config *pgconn.Config, name string) string {
	value := config.RuntimeParams[name]
	delete(config.RuntimeParams, name)
	return value
}

func refuseUnheeded(config *pgconn.Config) error {
	for name, harmless := range unheeded {
		value := take(config, name)
		if value != "" && !slices.Contains(harmless, value) {
			return input.Errorf("cgtdb cannot do what the database URL's %s asks: leave that setting out", name)
		}
	}
	return nil
}

// newDialer probes a silent server as the keepalives settings say, and otherwise gives it up in 30 seconds.
func newDialer(config *pgconn.Config) (net.Dialer, error) {
	numbers := map[string]int{"keepalives": 1, "keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
	for name := range numbers {
		given := take(config, name)
		if given == "" {
			continue
		}
		n, err := strconv.ParseUint(given, 10, 16)
		if err != nil {
			return net.Dialer{}, input.Errorf("the database URL's %s must be a whole number from 0 to 65535", name)
		}
		numbers[name] = int(n)
	}
	if numbers["keepalives"] == 0 {
		return net.Dialer{Timeout: config.ConnectTimeout, KeepAlive: -1}, nil
	}
	probes := net.KeepAliveConfig{
		Enable:   true,
		Idle:     time.Duration(numbers["keepalives_idle"]) * time.Second,
		Interval: time.Duration(numbers["keepalives_interval"]) * time.Second,
		Count:    numbers["keepalives_count"],
	}
	return net.Dialer{Timeout: config.ConnectTimeout, KeepAliveConfig: probes}, nil
}

// heedHostaddr reaches each host at its given address. Its name then serves only to check its certificate and find its password.
func heedHostaddr(config *pgconn.Config) error {
	list := take(config, "hostaddr")
	if list == "" {
		return nil
	}
	hosts := []string{config.Host}
	for _, fallback := range config.Fallbacks {
		hosts = append(hosts, fallback.Host)
	}
	hosts = slices.Compact(hosts) // each is there with TLS and without
	addresses := strings.Split(list, ",")
	if len(hosts) > 1 && len(hosts) != len(addresses) {
		return input.Errorf("the database URL has %d hosts, and its hostaddr must have as many addresses", len(hosts))
	}
	addressesOf := map[string][]string{}
	for i, address := range addresses {
		if _, err := netip.ParseAddr(address); err != nil {
			return input.Errorf("the database URL's hostaddr must be numeric, as 127.0.0.1 is")
		}
		host := hosts[i%len(hosts)]
		addressesOf[host] = append(addressesOf[host], address)
	}
	config.LookupFunc = func(_ context.Context, host string) ([]string, error) { return addressesOf[host], nil }
	return nil
}
