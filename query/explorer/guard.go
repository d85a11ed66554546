package explorer

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// contentPolicy lets a page load only the explorer's own files, and run no inline script or style.
const contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// ServeHTTP answers the requests that a reader of this explorer can have meant to send.
func (e *Explorer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	switch host := hostName(r.Host); {
	case !e.answersTo(host):
		http.Error(w, fmt.Sprintf("this explorer does not answer to the name %.80q: start it with --host NAME to allow one", host), http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "the explorer can only read: use GET", http.StatusMethodNotAllowed)
	case isEmbedded(r):
		http.Error(w, "another site may link to the explorer, but not load it", http.StatusForbidden)
	default:
		e.routes.ServeHTTP(w, r)
	}
}

func hostName(hostPort string) string {
	if host, _, err := net.SplitHostPort(hostPort); err == nil {
		hostPort = host
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(hostPort, "[]"), "."))
}

// answersTo keeps out a site that points its own name at this machine (DNS rebinding).
func (e *Explorer) answersTo(host string) bool {
	if address, err := netip.ParseAddr(host); host == "localhost" || err == nil && address.IsLoopback() {
		return true
	}
	return host != "" && slices.ContainsFunc(e.config.Hosts, func(allowed string) bool { return hostName(allowed) == host })
}

// isEmbedded reports whether another site's page sent the request unseen, as for an image or a script.
// It could not read the answer, but it could keep the database busy.
func isEmbedded(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
}
