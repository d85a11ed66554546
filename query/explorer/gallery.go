package explorer

import (
	"fmt"
	"math"
	"strconv"

	"github.com/cgtdb/cgtdb/solver/input"
)

type galleryPage struct {
	Ruleset    string  `json:"ruleset"`
	Size       int     `json:"size"`
	Components int     `json:"components"`
	Outcome    *string `json:"outcome"`
	Total      int64   `json:"total"`
	Complete   bool    `json:"complete"`
	Page       int     `json:"page"`
	Pages      int     `json:"pages"`
	Positions  []card  `json:"positions"`
	source
}

// A card is a stored position in a list.
type card struct {
	game
	Outcome  string `json:"outcome"`
	Birthday *int64 `json:"birthday"`
}

const (
	galleryLength = 48
	// maxSorted is the largest group that is sorted for each page. A larger one comes as it is stored.
	maxSorted = 40_000
)

func (p *galleryPage) Title() string { return fmt.Sprintf("%s of size %d", p.Ruleset, p.Size) }

func (e *Explorer) gallery(r *request) (page, error) {
	ruleset, err := r.ruleset()
	if err != nil {
		return nil, err
	}
	p := &galleryPage{Ruleset: ruleset.Info().Name, Outcome: orNull(r.Get("outcome")), Positions: []card{}}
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
	where, arguments := "ruleset = $1 AND size = $2 AND components = $3", []argument{text(p.Ruleset), number(p.Size), number(p.Components)}
	groups, err := collect[group](e, r, &p.source, "SELECT ruleset, size, components, positions, complete\nFROM coverage WHERE "+where, arguments...)
	if err != nil {
		return nil, err
	}
	order := " ORDER BY position"
	for _, g := range groups {
		p.Total, p.Complete = g.Positions, g.Complete
		if g.Positions > maxSorted {
			order = ""
		}
	}
	if p.Outcome != nil {
		where += " AND outcome = $4"
		arguments = append(arguments, text(*p.Outcome))
		totals, err := collect[struct{ N int64 }](e, r, &p.source, "SELECT coalesce(sum(positions), 0)::bigint AS positions\nFROM census WHERE "+where, arguments...)
		if err != nil {
			return nil, err
		}
		p.Total = totals[0].N
	}
	p.Pages = max(1, int((p.Total+galleryLength-1)/galleryLength))
	p.Page, err = r.number("page", 1, 1, p.Pages)
	if err != nil {
		return nil, err
	}
	// Asking for no more rows than there are lets the scan stop at the last.
	skipped := int64(p.Page-1) * galleryLength
	p.Positions, err = collect[card](e, r, &p.source, fmt.Sprintf("SELECT ruleset, position, outcome, birthday\nFROM positions WHERE %s%s\nLIMIT %d OFFSET %d",
		where, order, min(galleryLength, p.Total-skipped), skipped), arguments...)
	return p, err
}

// Turned returns the address of the page so many further on, or nothing if there is none.
func (p *galleryPage) Turned(pages int) string {
	if p.Page+pages < 1 || p.Page+pages > p.Pages {
		return ""
	}
	return link("/gallery", "ruleset", p.Ruleset, "size", strconv.Itoa(p.Size), "components", strconv.Itoa(p.Components),
		"outcome", orEmpty(p.Outcome), "page", strconv.Itoa(p.Page+pages))
}
