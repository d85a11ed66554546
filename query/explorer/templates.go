package explorer

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver/form"
)

//go:embed assets templates
var files embed.FS

// parseTemplates returns each page's template, joined to the layout and the shared parts.
func (e *Explorer) parseTemplates() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(template.FuncMap{
		"link":     link,
		"count":    humanize.Comma,
		"counted":  progress.Counted[int],
		"outcome":  e.outcomeHTML,
		"rulesets": e.rulesetMenu,
		"example":  e.exampleOf,
		"rows":     rowsFor,
		"keys":     e.playerKeys,
		"list":     func(names ...string) []string { return names },
		"excerpt":  excerptOf,
		"sentence": sentence,
		"capital":  capital,
		"thumb":    func(ruleset, position string) template.HTML { return e.picture(game{ruleset, position}, 150, 84, 0.8) },
		"tile":     func(ruleset, position string) template.HTML { return e.picture(game{ruleset, position}, 140, 96, 1.2) },
		"picture":  func(ruleset, position string) template.HTML { return e.picture(game{ruleset, position}, 360, 190, 1.3) },
		"clip":     clip,
		"game":     func(ruleset, position string) game { return game{ruleset, position} },
	}).ParseFS(files, "templates/layout.html", "templates/parts.html", "templates/setup.html"))
	pages := map[string]*template.Template{}
	names, _ := fs.Glob(files, "templates/*.html") // the pattern is well formed
	for _, name := range names {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return pages
}

func (e *Explorer) handleAssets() {
	names, _ := fs.Glob(files, "assets/*") // the pattern is well formed
	for _, name := range names {
		content, _ := files.ReadFile(name) // it was just listed
		if path.Ext(name) == ".css" {
			for player := range form.MaxPlayers {
				if rule := fmt.Appendf(nil, ".c%[1]s { --player: #%[1]s; }\n", draw.PlayerColour(form.MaxPlayers, player)); !bytes.Contains(content, rule) {
					content = append(content, rule...)
				}
			}
		}
		tag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
		e.routes.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("ETag", tag)
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
		})
	}
}

// sentence gives a message a capital and a full stop.
func sentence(text string) string { return capital(strings.TrimSuffix(text, ".")) + "." }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
