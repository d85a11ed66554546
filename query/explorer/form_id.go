package explorer

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

const (
	idDigits = 32
	// maxFormsOffered is how many of the forms whose ids begin alike are listed.
	maxFormsOffered = 24
)

// Fewer digits than four would begin some id in any database. A hyphen among the first eight is a minus or an edge.
var idPrefix = regexp.MustCompile(`^[0-9a-f]{4,8}$|^[0-9a-f]{8}(-*[0-9a-f]){0,24}-?$`)

// idPrefixOf returns the digits of a form id or of its beginning.
func idPrefixOf(text string) (digits string, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits = strings.ReplaceAll(text, "-", "")
	_, err := form.ParseID(text)
	return digits, err == nil || idPrefix.MatchString(text)
}

// formsBeginning finds forms by the first digits of their ids. Those are a range of ids, which the index finds.
func (e *Explorer) formsBeginning(r *request, s *source, digits string) (forms []storedForm, more bool, err error) {
	least := digits + strings.Repeat("0", idDigits-len(digits))
	most := digits + strings.Repeat("f", idDigits-len(digits))
	forms, err = collect[storedForm](e, r, s, fmt.Sprintf(`SELECT form_id, players, birthday, outcome, value
FROM forms WHERE form_id BETWEEN $1 AND $2 ORDER BY form_id LIMIT %d`, maxFormsOffered+1), text(least), text(most))
	return forms[:min(len(forms), maxFormsOffered)], len(forms) > maxFormsOffered, err
}

// formNamed returns the one stored form that an id or its beginning stands for.
func (e *Explorer) formNamed(r *request, s *source, id string) (storedForm, error) {
	digits, ok := idPrefixOf(id)
	if !ok {
		return storedForm{}, input.Errorf("%.60q is not a form id: expected its 32 hexadecimal digits, or at least the first 4", id)
	}
	forms, _, err := e.formsBeginning(r, s, digits)
	switch {
	case err != nil:
		return storedForm{}, err
	case len(forms) == 0:
		return storedForm{}, refuse(http.StatusNotFound,
			"the form %s is not stored here. An id is a hash, so its game cannot be worked out from it: import a position that has it", strings.TrimSpace(id))
	case len(forms) > 1:
		return storedForm{}, input.Errorf("several ids begin with %s, such as %s and %s: give more digits", digits, forms[0].FormID, forms[1].FormID)
	}
	return forms[0], nil
}

// shortID is the beginning of an id, by which pages name a stored form.
func shortID(id string) string { return id[:8] }

// ShortID names the form.
func (f storedForm) ShortID() string { return shortID(f.FormID) }
