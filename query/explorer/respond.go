package explorer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A page is what one address shows.
type page interface{ Title() string }

// A redirectingPage may send a browser on to another.
type redirectingPage interface{ destination() string }

// A refusal is an error with an HTTP status of its own.
type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string { return r.text }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// handlePage serves a page at /name and its twin at /name.json. Beside an error, build may
// return the page so far, so that the reader can mend what he typed.
func (e *Explorer) handlePage(name string, build func(*request) (page, error)) {
	path := "/" + name
	if name == "home" {
		path = "/{$}"
	}
	e.handle(path, func(w http.ResponseWriter, r *request, err error) {
		var p page
		if err == nil {
			err = input.Catch(func() (err error) {
				p, err = build(r)
				return err
			})
		}
		if redirect, ok := p.(redirectingPage); ok && redirect.destination() != "" {
			w.Header().Set("Location", redirect.destination())
			w.WriteHeader(http.StatusSeeOther)
			return
		}
		e.writeHTML(w, r, name, p, err)
	})
	e.handleDownload("/"+name+".json", func(w http.ResponseWriter, r *request) error {
		p, err := build(r)
		if err == nil {
			writeJSON(w, http.StatusOK, p)
		}
		return err
	})
}

// handleDownload serves what is not HTML. If send fails, it must have written nothing.
func (e *Explorer) handleDownload(path string, send func(http.ResponseWriter, *request) error) {
	e.handle(path, func(w http.ResponseWriter, r *request, err error) {
		if err == nil {
			err = input.Catch(func() error { return send(w, r) })
		}
		switch {
		case err == nil:
		case strings.HasSuffix(r.path, ".json"):
			status, text := e.explain(r, err)
			writeJSON(w, status, map[string]string{"error": text})
		default:
			e.writeHTML(w, r, "", nil, err)
		}
	})
}

func (e *Explorer) handle(pattern string, answer func(w http.ResponseWriter, r *request, malformed error)) {
	e.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), e.config.TimeLimit)
		defer cancel()
		values, err := parseQuery(r.URL.RawQuery)
		if err == nil {
			err = e.refreshRulesets(ctx)
		}
		answer(w, &request{Context: ctx, Values: values, path: r.URL.Path, rulesets: e.rulesets}, err)
	})
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // boards are made of < and >
	encoder.SetIndent("", " ")
	_ = encoder.Encode(value) // the reader has gone
}

// A frame is what the layout needs around a page.
type frame struct {
	Name, Title, Twin, Problem, Version string
	Page                                page
	Search                              searchBox
	SpellingNotes                       []string
}

// standIn returns a page that has what was typed, in place of one that could not be made.
func (e *Explorer) standIn(r *request) (name string, p page) {
	switch r.path {
	case "/sql", "/sql.csv":
		return "sql", e.standInConsole(r)
	case "/compare":
		return "compare", e.newComparePage(r)
	case "/search":
		return "search", newSearchPage(r)
	}
	return "problem", problemPage{}
}

func (e *Explorer) writeHTML(w http.ResponseWriter, r *request, name string, p page, problem error) {
	f, status := frame{Name: name, Page: p, Version: version.String(), SpellingNotes: r.spellingNotes}, http.StatusOK
	if problem != nil {
		status, f.Problem = e.explain(r, problem)
	}
	if p == nil {
		f.Name, f.Page = e.standIn(r)
	} else {
		f.Twin = strings.TrimSuffix("/"+name+".json?"+strings.ReplaceAll(r.Encode(), "+", "%20"), "?")
	}
	f.Title = cmp.Or(f.Page.Title(), problemTitles[status], "Something went wrong")
	f.Search = e.searchBoxOf(r, f.Page)
	// Rendered whole first, so that a failure cannot pass for a short page.
	var html bytes.Buffer
	if err := e.templates[f.Name].ExecuteTemplate(&html, "layout.html", f); err != nil {
		e.config.Logger.Error("cannot render", "path", r.path, "error", err)
		http.Error(w, "the page could not be rendered", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // the reader has gone
}

var problemTitles = map[int]string{
	http.StatusBadRequest: "That cannot be answered", http.StatusNotFound: "Not found",
	http.StatusUnprocessableEntity: "That is too much work", http.StatusServiceUnavailable: "Not available",
}

// A problemPage stands in for a page that could not be made. Its game is in the search box, for mending.
type problemPage struct{}

func (problemPage) Title() string { return "" }
