package verify

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/cgtdb/cgtdb/internal/progress"
	"github.com/cgtdb/cgtdb/internal/scripts"
	"github.com/cgtdb/cgtdb/internal/tables"
	"github.com/cgtdb/cgtdb/solver"
)

// A storedRuleset is what the checks so far have shown of one ruleset's rows.
type storedRuleset struct {
	solver.Ruleset   // nil if the name is unknown
	name             string
	positions        int64
	undercounted     []tables.ClassCount // those with more positions than the census says
	unlikeTheirForms []string
}

// storedRuleset returns nil if the counts have not met the name.
func (a *audit) storedRuleset(name string) *storedRuleset {
	at := slices.IndexFunc(a.stored, func(r *storedRuleset) bool { return r.name == name })
	if at < 0 {
		return nil
	}
	return a.stored[at]
}

func groupName(g solver.Group) string {
	return fmt.Sprintf("size %d, components %d", g.Size, g.Components)
}

func (a *audit) groupRow(g tables.GroupCount) checkedRow {
	return checkedRow{a, "coverage", g.Ruleset, groupName(g.Group)}
}

// checkCounts counts every position.
func (a *audit) checkCounts(ctx context.Context) error {
	bar := a.start("counting positions", "groups", 0)
	defer bar.Done()
	stored, err := a.snapshot.CountClasses(ctx)
	if err != nil {
		return err
	}
	return a.compareCounts(ctx, stored, nil, bar)
}

// compareCounts sets the stored classes against coverage and the census. Of the groups that are
// uncounted, they have only a sample of the positions.
func (a *audit) compareCounts(ctx context.Context, stored []tables.ClassCount, uncounted map[tables.RulesetGroup]bool, bar *progress.Bar) error {
	classes, groups, err := a.snapshot.CompareCounts(ctx, stored)
	if err != nil {
		return err
	}
	bar.SetTotal(int64(len(groups)))
	for _, g := range groups {
		r := a.storedRuleset(g.Ruleset)
		if r == nil {
			r = &storedRuleset{name: g.Ruleset}
			a.stored = append(a.stored, r)
			if err := a.checkRuleset(ctx, "positions", r); err != nil {
				return err
			}
		}
		check, positions := a.checkGroup, g.Stored
		if uncounted[g.RulesetGroup] {
			check, positions = a.checkUncountedGroup, g.Counted
		}
		r.positions += positions
		a.summary.Positions.Stored += positions
		a.summary.Groups++
		if err := check(ctx, r, g); err != nil {
			return err
		}
		bar.Add(1)
	}
	for _, c := range classes {
		a.checkClass(c, uncounted[c.RulesetGroup])
	}
	return nil
}

func (a *audit) checkClass(c tables.ClassCount, isSample bool) {
	name := fmt.Sprintf("%s, outcome %s, birthday %s", groupName(c.Group), c.Outcome, orNull(digits(c.Birthday)))
	row := checkedRow{a, "census", c.Ruleset, name}
	switch {
	case isSample && c.Stored > c.Counted:
		row.fault("it counts %d, but the stored positions number at least %d", c.Counted, c.Stored)
	case !isSample && c.Stored != c.Counted:
		row.fault("it counts %d, but the stored positions number %d", c.Counted, c.Stored)
	}
	if c.Stored > c.Counted {
		r := a.storedRuleset(c.Ruleset)
		r.undercounted = append(r.undercounted, c)
	}
}

func digits(n *int64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(*n, 10)
}

func (a *audit) checkRuleset(ctx context.Context, view string, r *storedRuleset) error {
	row := checkedRow{a, view, r.name, "all"}
	ruleset, err := a.rulesets.Lookup(r.name)
	if err != nil {
		row.fault("%s", a.whyUnknown(r.name, err))
		return nil
	}
	r.Ruleset = ruleset
	players, convention, err := a.snapshot.StoredRuleset(ctx, r.name)
	if err != nil {
		return err
	}
	row.expect("ruleset", r.name, ruleset.Info().Name)
	row.expect("the number of players", players, strconv.Itoa(ruleset.Info().Players))
	row.expect("convention", convention, string(ruleset.Info().Convention))
	return nil
}

func (a *audit) whyUnknown(name string, err error) string {
	if _, isScript := scripts.Of(a.rulesets).Source(name); isScript {
		return "its script cannot be run: " + err.Error()
	}
	return "this release of cgtdb does not know the ruleset"
}

func (a *audit) checkGroup(ctx context.Context, r *storedRuleset, g tables.GroupCount) error {
	isMiscounted := g.Stored != g.Counted
	if isMiscounted {
		a.groupRow(g).fault("it counts %d, but the stored positions number %d", g.Counted, g.Stored)
	}
	canList, isMislisted := a.checkCompleteness(r, g, g.Stored)
	if !isMiscounted && !isMislisted && a.Sample != 0 {
		return nil
	}
	return a.checkListing(ctx, r, g, canList)
}

// checkCompleteness sets a group that is marked complete against the known count. It reports whether
// the group's enumeration is worth going through, and whether that count is another.
func (a *audit) checkCompleteness(r *storedRuleset, g tables.GroupCount, positions int64) (canList, isMislisted bool) {
	if g.Listed == nil || r.Ruleset == nil {
		return false, false
	}
	row := a.groupRow(g)
	published, exact := solver.Count(r.Ruleset, g.Group)
	switch {
	case solver.CanEnumerate(r.Ruleset, g.Components) != nil:
		row.fault("it is marked complete, but the ruleset has no such enumeration")
		return false, false
	case exact && published != *g.Listed:
		row.fault("it is marked complete with %d positions, but the known count is %d", *g.Listed, published)
		return published/2 <= positions+mostNamed, true
	case tables.IsFarMore(published, positions): // listing could take for ever
		row.fault("it is marked complete with %d positions, but has about %d", *g.Listed, published)
		return false, false
	}
	return true, false
}
