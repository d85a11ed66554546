package explorer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/store"
	"github.com/cgtdb/cgtdb/internal/version"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A page is what one address shows.
type page interface{ Title() string }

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
		if err == nil { // an import may have brought a script, or a removal taken one
			err = scripts.Refresh(ctx, e.rulesets, e.pool)
		}
		answer(w, &request{ctx, values, r.URL.Path, e.rulesets}, err)
	})
}

// explain gives an error its status and its words.
func (e *Explorer) explain(r *request, err error) (status int, text string) {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.status, refused.text
	}
	_, isMistake := errors.AsType[*input.Error](err) // which may wrap a limit, as an endless loop does
	if limit, ok := errors.AsType[*input.LimitError](err); ok && !isMistake {
		return http.StatusUnprocessableEntity, fmt.Sprintf("the game is past this explorer's %[1]s limit of %[2]d, which cgtdb serve --max-%[1]s raises", limit.Limit, limit.Max)
	}
	failure, fromServer := errors.AsType[*pgconn.PgError](err)
	switch {
	case input.IsBad(err):
		return http.StatusBadRequest, err.Error()
	case r.Err() != nil, fromServer && failure.Code == pgerrcode.QueryCanceled:
		return http.StatusUnprocessableEntity, fmt.Sprintf("stopped at the time limit of %s, which cgtdb serve --time-limit raises", e.config.TimeLimit)
	}
	err = store.Explain(err)
	e.config.Logger.Error("cannot answer", "path", r.path, "error", err)
	return http.StatusInternalServerError, err.Error()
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
}

func (e *Explorer) writeHTML(w http.ResponseWriter, r *request, name string, p page, problem error) {
	f, status := frame{Name: name, Page: p, Version: version.String()}, http.StatusOK
	if problem != nil {
		status, f.Problem = e.explain(r, problem)
	}
	if p == nil {
		f.Name, f.Title, f.Page = "problem", cmp.Or(problemTitles[status], "Something went wrong"), problemPage{r.Get("ruleset"), r.Get("game")}
	} else {
		f.Title, f.Twin = p.Title(), strings.TrimSuffix("/"+name+".json?"+strings.ReplaceAll(r.Encode(), "+", "%20"), "?")
	}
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

// A problemPage stands in for a page that could not be made, and offers its game for mending.
type problemPage struct{ Ruleset, Game string }

func (problemPage) Title() string { return "" }
