package explorer

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

type galleryPage struct {
	Ruleset    string  `json:"ruleset"`
	Size       int     `json:"size"`
	Components int     `json:"components"`
	Outcome    *string `json:"outcome"`
	Total      int64   `json:"total"`
	Complete   bool    `json:"complete"`
	pager
	Positions []card `json:"positions"`
	source
	Convention solver.Convention `json:"convention"`
	// Listed is null unless the enumeration lacks some connected positions. It then names those that it has.
	Listed *string `json:"listed"`

	// Groups are the size's stored numbers of components.
	Groups []group `json:"-"`
}

// A card is a stored position in a list.
type card struct {
	game
	Outcome    string            `json:"outcome"`
	Birthday   *int64            `json:"birthday"`
	Convention solver.Convention `json:"convention"`
}

const cardColumns = "ruleset, position, outcome, birthday, convention"

const (
	galleryLength = 48
	// maxSorted is the largest group that is sorted for each page. A larger one comes as it is stored.
	maxSorted = 40_000
)

func (p *galleryPage) Title() string { return fmt.Sprintf("%s of size %d", p.Ruleset, p.Size) }

func (p *galleryPage) rulesetShown() string { return p.Ruleset }

func (e *Explorer) gallery(r *request) (page, error) {
	ruleset, err := r.ruleset()
	if err != nil {
		return nil, err
	}
	info := ruleset.Info()
	p := &galleryPage{Ruleset: info.Name, Convention: info.Convention, Listed: orNull(info.Listed), Positions: []card{}}
	if r.Get("size") == "" {
		return nil, input.Errorf("a gallery needs a size")
	}
	p.Size, err = r.number("size", 0, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	p.Components, err = r.number("components", 1, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	p.Outcome, err = e.outcomeAskedFor(r, info)
	if err != nil {
		return nil, err
	}
	where, arguments := "ruleset = $1 AND size = $2", []argument{text(p.Ruleset), number(p.Size)}
	p.Groups, err = collect[group](e, r, &p.source, "SELECT ruleset, size, components, positions, complete\nFROM coverage WHERE "+where+" ORDER BY components", arguments...)
	if err != nil {
		return nil, err
	}
	for _, g := range p.Groups {
		if g.Components == p.Components {
			p.Total, p.Complete = g.Positions, g.Complete
		}
	}
	p.Groups = slices.DeleteFunc(p.Groups, func(g group) bool { return g.Positions == 0 })
	order := " ORDER BY position"
	if p.Total > maxSorted {
		order = ""
	}
	where += " AND components = $3"
	arguments = append(arguments, number(p.Components))
	if p.Outcome != nil {
		where += " AND outcome = $4"
		arguments = append(arguments, text(*p.Outcome))
		totals, err := collect[struct{ N int64 }](e, r, &p.source, "SELECT coalesce(sum(positions), 0)::bigint AS positions\nFROM census WHERE "+where, arguments...)
		if err != nil {
			return nil, err
		}
		p.Total = totals[0].N
	}
	p.pager, err = pagerOf(r, p.Total, galleryLength, func(page string) string { return p.Address(p.Components, page) })
	if err != nil {
		return nil, err
	}
	// Asking for no more rows than there are lets the scan stop at the last.
	p.Positions, err = collect[card](e, r, &p.source, fmt.Sprintf("SELECT %s\nFROM positions WHERE %s%s\nLIMIT %d OFFSET %d",
		cardColumns, where, order, min(galleryLength, p.Total-p.skipped()), p.skipped()), arguments...)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// outcomeAskedFor refuses a text that is no outcome class, since its empty gallery would pass for a result.
func (e *Explorer) outcomeAskedFor(r *request, info solver.Info) (*string, error) {
	asked := r.Get("outcome")
	if asked == "" {
		return nil, nil
	}
	if info.Convention.Traits().ByStarter {
		outcome, ok := info.Convention.ParseOutcome(asked, info.Players)
		if !ok {
			return nil, input.Errorf("%.40q is not an outcome class of %s under %s", asked, info.Name, info.Convention)
		}
		return new(string(outcome)), nil
	}
	// Any other convention spells its outcomes as it likes, so only what is stored can tell.
	rows, _ := e.pool.Query(r, `SELECT DISTINCT outcome FROM census WHERE ruleset = $1 ORDER BY outcome`, info.Name) // CollectRows reports the error
	stored, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return nil, err
	}
	if !slices.Contains(stored, asked) {
		return nil, refuse(http.StatusNotFound, "no stored position of %s, of any size, has the outcome %.40q under %s", info.Name, asked, info.Convention)
	}
	return &asked, nil
}

// Address leads to a page of the size's positions with so many components.
func (p *galleryPage) Address(components int, page string) string {
	return link("/gallery", "ruleset", p.Ruleset, "size", strconv.Itoa(p.Size), "components", strconv.Itoa(components),
		"outcome", orEmpty(p.Outcome), "page", page)
}

// Contents says in words what is counted.
func (p *galleryPage) Contents() string {
	noun := "positions"
	if p.Total == 1 {
		noun = "position"
	}
	if p.Components == 1 {
		return "connected " + noun
	}
	return fmt.Sprintf("%s in %d parts", noun, p.Components)
}
