package explorer_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/cgtdb/cgtdb/query/explorer"
)

func TestGuards(t *testing.T) {
	s := serve(t, database(t), explorer.Config{NoConsole: true, Hosts: []string{"games.example", ":8080"}})
	send := func(method, host string, headers ...string) *httptest.ResponseRecorder {
		request, recorder := httptest.NewRequest(method, "/", nil), httptest.NewRecorder()
		request.Host = host
		for i := 0; i < len(headers); i += 2 {
			request.Header.Set(headers[i], headers[i+1])
		}
		s.ServeHTTP(recorder, request)
		return recorder
	}
	for status, hosts := range map[int][]string{
		http.StatusOK:        {"localhost", "LOCALHOST:8080", "127.0.0.1:8080", "[::1]:8080", "games.example", "games.example.:443"},
		http.StatusForbidden: {"", "other.example", "localhost.other.example", "127.0.0.1.other.example:8080", "192.0.2.1"},
	} {
		for _, host := range hosts {
			if got := send(http.MethodGet, host).Code; got != status {
				t.Errorf("host %q: status %d, want %d", host, got, status)
			}
		}
	}
	if got := send(http.MethodPost, "localhost").Code; got != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", got)
	}
	for destination, status := range map[string]int{"document": http.StatusOK, "image": http.StatusForbidden, "iframe": http.StatusForbidden} {
		if got := send(http.MethodGet, "localhost", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", destination).Code; got != status {
			t.Errorf("from another site as %s: status %d, want %d", destination, got, status)
		}
	}
	if policy := send(http.MethodGet, "localhost").Header().Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
		t.Errorf("the content policy is %q", policy)
	}
}
