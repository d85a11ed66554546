package explorer

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/cgtdb/cgtdb/docs"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/query/reach"
	"github.com/cgtdb/cgtdb/solver/input"
)

type sqlPage struct {
	Query string `json:"query"`
	*result
	// Reach has the notes of cgtdb sql: how far what the query reads is complete, and what it lacks.
	Reach []string `json:"reach,omitempty"`
	// Lacks has those of them that keep an empty result from proving anything.
	Lacks []string `json:"lacks,omitempty"`
	// Without a query, the twin has the schema and the cookbook instead.
	Schema    []view        `json:"schema,omitempty"`
	Cookbook  []docs.Recipe `json:"cookbook,omitempty"`
	Off       string        `json:"off,omitempty"`
	Functions []function    `json:"functions,omitempty"`
}

func (*sqlPage) Title() string { return "SQL console" }

// Ran reports whether there is a result to show.
func (p *sqlPage) Ran() bool { return p.result != nil }

// Complete returns the notes that are not among Lacks.
func (p *sqlPage) Complete() []string {
	return slices.DeleteFunc(slices.Clone(p.Reach), func(line string) bool { return slices.Contains(p.Lacks, line) })
}

func (e *Explorer) sql(r *request) (page, error) {
	p := &sqlPage{Query: r.Get("q")}
	asked := strings.TrimSpace(p.Query) != ""
	if !asked || r.path == "/sql" {
		if err := e.addReference(r, p); err != nil {
			return p, err
		}
	}
	if !asked {
		if e.console.off != nil {
			p.Off = e.console.whyOff()
		}
		return p, nil
	}
	// Read before the query, so that an import meanwhile cannot make the page promise too much.
	reaches, err := query.Reaches(r, e.pool)
	if err != nil {
		return p, err
	}
	found := &result{maxRows: e.config.MaxRows, Rows: [][]cell{}}
	if err := e.console.run(r, p.Query, found.maxRows+1, found); err != nil && !errors.Is(err, errFull) {
		return p, err
	}
	report, err := reach.Database{DB: e.pool, Rulesets: e.rulesets, Stored: reaches}.Report(r, found.plan, "")
	if err != nil {
		return p, err
	}
	p.result, p.Reach, p.Lacks = found, report.Notes(), report.Lacks()
	return p, e.illustrate(r, found, p.Query, report.Sources.Rulesets)
}

// addReference adds what stands beside the query.
func (e *Explorer) addReference(r *request, p *sqlPage) (err error) {
	p.Cookbook = docs.Cookbook()
	p.Schema, err = e.schema(r)
	if err != nil {
		return err
	}
	p.Functions, err = e.functions(r)
	return err
}

// standInConsole keeps a query that failed, with as much beside it as the database still gives.
func (e *Explorer) standInConsole(r *request) *sqlPage {
	p := &sqlPage{Query: r.Get("q")}
	_ = e.addReference(r, p) // the page reports the first failure
	return p
}

const (
	maxDownloadRows  = 1_000_000
	maxDownloadBytes = 256 << 20
)

// A download is a result on its way to a temporary file.
type download struct {
	file    *os.File
	rows    *query.Writer
	written int64
}

func (d *download) begin(fields []pgconn.FieldDescription) {
	columns := make([]query.Column, len(fields))
	for i, field := range fields {
		columns[i] = query.Column{Name: field.Name, Kind: query.KindOf(field.DataTypeOID)}
	}
	d.rows = query.NewWriter(d, query.Format{Syntax: query.CSV}, columns)
}

const useCommand = "the command cgtdb sql can write it to a file"

func (d *download) row(cells [][]byte) error {
	if d.rows.Rows() == maxDownloadRows {
		return input.Errorf("the result has over %s rows: %s", humanize.Comma(maxDownloadRows), useCommand)
	}
	return d.rows.ServerRow(cells)
}

func (d *download) Write(data []byte) (int, error) {
	d.written += int64(len(data))
	if d.written > maxDownloadBytes {
		return 0, input.Errorf("the result is over %d MB: %s", maxDownloadBytes>>20, useCommand)
	}
	return d.file.Write(data)
}

// sqlFile sends nothing until it has the whole result, and then states its length:
// a query that fails gives an error page, and a transfer that breaks a failed download.
func (e *Explorer) sqlFile(w http.ResponseWriter, r *request) error {
	file, err := os.CreateTemp("", "cgtdb-*.csv")
	if err != nil {
		return err
	}
	if os.Remove(file.Name()) != nil { // unlinked at once where the system allows, so that no crash leaves it behind
		defer os.Remove(file.Name())
	}
	defer file.Close()
	d := &download{file: file}
	err = e.console.run(r, r.Get("q"), maxDownloadRows+1, d)
	if err == nil {
		err = d.rows.Close()
	}
	if err != nil {
		status, text := e.explain(r, err)
		return &refusal{status, fmt.Sprintf("nothing was downloaded: %s", text)}
	}
	attach(w, "query.csv", "text/csv; charset=utf-8")
	w.Header().Set("Content-Length", strconv.FormatInt(d.written, 10))
	_, _ = io.Copy(w, io.NewSectionReader(file, 0, d.written)) // the browser sees that it is short
	return nil
}
