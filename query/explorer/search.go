package explorer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A searchPage has every meaning of a text.
type searchPage struct {
	Text    string  `json:"q"`
	Ruleset *string `json:"ruleset"`
	// URL is null unless the meaning is plain. A browser is then sent there.
	URL      *string   `json:"url"`
	Readings []reading `json:"readings"`
	// Forms are the first stored forms whose ids begin with the text.
	Forms     []storedForm `json:"forms"`
	MoreForms bool         `json:"more_forms"`
	// Refusal says why the chosen ruleset does not read the text.
	Refusal *string `json:"refusal"`
	// Untried are the rulesets that could not read it within a search's share of the limits.
	Untried []string `json:"untried"`

	// Read is the text without any name of a ruleset before it.
	Read string `json:"-"`
	// Examples are shown until something is typed.
	Examples []solver.Info `json:"-"`
	// isContested is set if the text reads both with and without a ruleset's name before it.
	isContested bool
	// listsAll keeps a browser on the page, even if the meaning is plain.
	listsAll bool
	// nearest is the complaint of the ruleset that read furthest, up to the offset reached.
	nearest error
	reached int
}

func (*searchPage) Title() string { return "Search" }

func (p *searchPage) destination() string {
	if p.listsAll {
		return ""
	}
	return orEmpty(p.URL)
}

func newSearchPage(r *request) *searchPage {
	return &searchPage{
		Text: r.Get("q"), Read: r.Get("q"), Ruleset: orNull(r.Get("ruleset")),
		Readings: []reading{}, Forms: []storedForm{}, Untried: []string{}, listsAll: r.Get("all") != "",
	}
}

func (e *Explorer) search(r *request) (page, error) {
	p := newSearchPage(r)
	if p.Ruleset != nil {
		ruleset, err := r.ruleset()
		if err != nil {
			return p, err
		}
		p.Ruleset = new(ruleset.Info().Name)
	}
	if strings.TrimSpace(p.Text) == "" {
		p.Examples = e.menuRulesets("")
		return p, nil
	}
	if len(p.Text) > e.config.Limits.Length {
		return p, &input.LimitError{Limit: "length", Max: int64(e.config.Limits.Length)}
	}
	release, err := e.solvers.take(r, "solvers")
	if err != nil {
		return p, err
	}
	defer release()
	e.readEveryWay(r, p)
	e.readAfterRuleset(r, p)
	if err := e.markStored(r, p); err != nil {
		return p, err
	}
	slices.SortStableFunc(p.Readings, func(a, b reading) int { return cmp.Compare(p.rank(a), p.rank(b)) })
	prefix, isPrefix := idPrefixOf(p.Text)
	if isPrefix {
		p.Forms, p.MoreForms, err = e.formsBeginning(r, &source{}, prefix)
		if err != nil {
			return p, err
		}
	}
	if len(p.Readings)+len(p.Forms)+len(p.Untried) == 0 {
		return p, p.notFound(isPrefix)
	}
	p.URL = orNull(p.plainMeaning())
	return p, nil
}

// markStored adds the stored outcomes.
func (e *Explorer) markStored(r *request, p *searchPage) error {
	var spellings []string
	for _, read := range p.Readings {
		spellings = append(spellings, read.Position)
	}
	rows, _ := e.pool.Query(r, `SELECT `+cardColumns+` FROM positions WHERE position = ANY ($1)`, spellings) // CollectRows reports the error
	cards, err := pgx.CollectRows(rows, pgx.RowToStructByPos[card])
	if err != nil {
		return err
	}
	for i := range p.Readings {
		read := &p.Readings[i]
		at := slices.IndexFunc(cards, func(c card) bool { return c.game == read.game })
		if at >= 0 {
			read.Stored, read.Outcome = true, &cards[at].Outcome
		}
	}
	return nil
}

// rank puts the likeliest readings first.
func (p *searchPage) rank(read reading) int {
	switch {
	case read.isEmpty && slices.ContainsFunc(p.Readings, reading.isPosition):
		return 4
	case read.Ruleset == orEmpty(p.Ruleset):
		return 0
	case read.Stored:
		return 1
	case read.Position == strings.TrimSpace(p.Text):
		return 2
	}
	return 3
}

// plainMeaning returns the address of what the text must mean, or nothing if the reader has to choose.
// What the chosen ruleset refuses may be a slip, so another's reading of it is only offered.
func (p *searchPage) plainMeaning() string {
	switch {
	case len(p.Forms) == 1 && len(p.Readings) == 0:
		return link("/form", "id", p.Forms[0].FormID)
	case len(p.Forms) > 0 || len(p.Readings) == 0 || p.isContested:
		return ""
	case p.Readings[0].Ruleset == orEmpty(p.Ruleset):
		return p.Readings[0].Address
	case p.Ruleset == nil && len(p.Readings) == 1 && len(p.Untried) == 0:
		return p.Readings[0].Address
	}
	return ""
}

func (p *searchPage) notFound(isPrefix bool) error {
	switch {
	case isPrefix:
		return refuse(http.StatusNotFound, "no stored form has an id that begins with %.40q, and no ruleset reads it as a game", p.Text)
	case p.isLong() && p.Refusal != nil:
		return input.Errorf("%s does not read this, and it is too long to try in the other rulesets: %s", *p.Ruleset, *p.Refusal)
	case p.isLong():
		return input.Errorf("this is too long to try in every ruleset: choose one in the menu")
	case p.Refusal != nil:
		return input.Errorf("%s does not read this, and nor does any other ruleset: %s", *p.Ruleset, *p.Refusal)
	case p.nearest != nil:
		return input.Errorf("no ruleset reads this; %w", p.nearest)
	}
	return input.Errorf("no ruleset reads this, and it is no form id")
}
