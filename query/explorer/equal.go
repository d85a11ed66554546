package explorer

import "fmt"

// equalLength is the number of equal positions on a page.
const equalLength = 24

// An equalList is a page of the stored positions that have one form, the smallest first.
type equalList struct {
	// Total is null if the list would take too long.
	Total *int64 `json:"total"`
	pager

	Cards []card `json:"-"`
}

// More reports whether positions are stored that come after this page.
func (l equalList) More() bool { return l.Total == nil || l.Page < l.Pages }

// An equalQuery asks for the positions of a form.
type equalQuery struct {
	formID string
	// except is the zero game, or one that is stored with the form and is not to be listed.
	except  game
	address func(page string) string
}

// equalPositions gives up before the request does, since a value can have millions of positions and a page can do without them.
func (e *Explorer) equalPositions(r *request, s *source, q equalQuery) (equalList, error) {
	ctx, cancel := withShareOfTime(r, 0.75)
	defer cancel()
	sooner := *r
	sooner.Context = ctx
	list, err := e.listEqual(&sooner, s, q)
	if err != nil && ctx.Err() != nil {
		return equalList{Cards: []card{}}, nil
	}
	return list, err
}

func (e *Explorer) listEqual(r *request, s *source, q equalQuery) (list equalList, err error) {
	where, arguments := "form_id = $1", []argument{text(q.formID)}
	counts, err := collect[struct{ N int64 }](e, r, s, "SELECT count(*) FROM positions WHERE "+where, arguments...)
	if err != nil {
		return list, err
	}
	total := counts[0].N
	if q.except != (game{}) {
		total--
		where += " AND (ruleset, position) <> ($2, $3)"
		arguments = append(arguments, text(q.except.Ruleset), text(q.except.Position))
	}
	list.Total = &total
	list.pager, err = pagerOf(r, total, equalLength, q.address)
	if err != nil {
		return list, err
	}
	list.Cards, err = collect[card](e, r, s, fmt.Sprintf(`SELECT %s
FROM positions WHERE %s
ORDER BY size, components, ruleset, position LIMIT %d OFFSET %d`, cardColumns, where, equalLength, list.skipped()), arguments...)
	return list, err
}

// Rulesets names those of the cards.
func (l equalList) Rulesets() (names []string) {
	for _, c := range l.Cards {
		names = append(names, c.Ruleset)
	}
	return names
}
