package explorer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
)

// A searchBox is the state in which a page shows the search box.
type searchBox struct {
	// Ruleset is empty for any.
	Ruleset, Convention, Text string
}

// A pageOfRuleset is about the games of one ruleset.
type pageOfRuleset interface{ rulesetShown() string }

func (g game) rulesetShown() string { return g.Ruleset }

// searchBoxOf keeps a page's ruleset and convention. It keeps the game too if no page could be made of it.
func (e *Explorer) searchBoxOf(r *request, p page) searchBox {
	box := searchBox{Ruleset: r.Get("ruleset"), Convention: r.Get("convention")}
	if shown, ok := p.(pageOfRuleset); ok {
		box.Ruleset = shown.rulesetShown()
	}
	if box.Ruleset != "" {
		box.Ruleset = e.infoOf(box.Ruleset).Name
	}
	switch p := p.(type) {
	case *searchPage:
		box.Text = p.Text
	case problemPage:
		box.Text = cmp.Or(r.Get("board"), r.Get("game"), r.Get("id"))
	}
	return box
}

// refreshRulesets finds out which rulesets the database has, since an import may have brought one, or a removal taken one.
func (e *Explorer) refreshRulesets(ctx context.Context) error {
	if err := scripts.Refresh(ctx, e.rulesets, e.pool); err != nil {
		return err
	}
	rows, _ := e.pool.Query(ctx, `SELECT DISTINCT ruleset FROM coverage WHERE positions > 0`) // CollectRows reports the error
	names, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	surveys, err := query.ReadSurveys(ctx, e.pool)
	if err != nil {
		return err
	}
	for _, size := range surveys.Sizes {
		names = append(names, size.Ruleset)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	e.storedRulesets.Store(&names)
	return nil
}

// A rulesetGroup is a part of a menu.
type rulesetGroup struct {
	Label    string
	Rulesets []solver.Info
}

// rulesetMenu lists the database's rulesets and then the others, the chosen one among them.
func (e *Explorer) rulesetMenu(chosen string) []rulesetGroup {
	stored := rulesetGroup{Label: "In this database"}
	names := *e.storedRulesets.Load()
	for _, name := range names {
		stored.Rulesets = append(stored.Rulesets, e.infoOf(name))
	}
	others := rulesetGroup{Label: "Solved on the spot"}
	isListed := chosen == "" || slices.Contains(names, chosen)
	for _, r := range e.rulesets.All() {
		info := r.Info()
		isListed = isListed || info.Name == chosen
		if !slices.Contains(names, info.Name) {
			others.Rulesets = append(others.Rulesets, info)
		}
	}
	if !isListed {
		others.Rulesets = append(others.Rulesets, e.infoOf(chosen))
	}
	slices.SortFunc(others.Rulesets, func(a, b solver.Info) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc([]rulesetGroup{stored, others}, func(g rulesetGroup) bool { return len(g.Rulesets) == 0 })
}

// menuRulesets returns the rulesets of the menu, in its order.
func (e *Explorer) menuRulesets(chosen string) (infos []solver.Info) {
	for _, group := range e.rulesetMenu(chosen) {
		infos = append(infos, group.Rulesets...)
	}
	return infos
}

// exampleOf is the placeholder of a field that takes a ruleset's games.
func (e *Explorer) exampleOf(ruleset string) string {
	const anyGame = "position, value, id"
	if ruleset == "" {
		return anyGame
	}
	return cmp.Or(e.infoOf(ruleset).Example, anyGame)
}

// rowsFor is the height of a field that shows a text's lines.
func rowsFor(text string) int { return min(1+strings.Count(text, "\n"), 12) }
