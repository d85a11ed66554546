package explorer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cgtdb/cgtdb/query"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/compare"
)

type comparePage struct {
	Ruleset, G, H string
	BoardsOnly    bool
	Examples      []example
	Convention    solver.Convention // if one was asked for
	Conventions   []solver.Convention

	Verdict *compare.Verdict // nil until two games are compared
	// Games are G, H and any witness. Sums are G and H with the witness added.
	Games, Sums []exhibit
	// Deciding is the address of the comparison under a convention that decides it, if this one does not.
	Deciding      string
	spellingNotes []string
}

type example struct{ Ruleset, G, H string }

// examples compares with 0 a board of each game, and a literal game.
func (e *Explorer) examples() (list []example) {
	for _, r := range e.rulesets.All() {
		if g, ok := r.(solver.BoardGame); ok {
			list = append(list, example{r.Info().Name, g.Examples()[0], "0"})
		}
	}
	return append(list, example{e.rulesets.Default().Info().Name, "1_L+1_C+1_R", "0"})
}

func (*comparePage) Title() string { return "Compare" }

func (p *comparePage) rulesetShown() string { return p.Ruleset }

var headlines = map[compare.Answer]string{
	compare.Yes: "They are equal", compare.No: "They are not equal", compare.Unknown: "No theory decides whether they are equal",
}

func (p *comparePage) Headline() string { return headlines[p.Verdict.Equal] }

// MarshalJSON gives the fields that cgtdb compare prints when it is asked about no one player.
func (p *comparePage) MarshalJSON() ([]byte, error) {
	fields := []query.Field{query.TextField("ruleset", p.Ruleset), query.TextField("g", p.G), query.TextField("h", p.H)}
	if p.Verdict != nil {
		fields = append(fields, query.TextField("convention", string(p.Verdict.Convention)))
		fields = append(fields, query.VerdictFields(*p.Verdict)...)
		fields = slices.DeleteFunc(fields, func(f query.Field) bool { return f.Name == "at_least" })
	}
	if len(p.spellingNotes) > 0 {
		notes, err := json.Marshal(p.spellingNotes)
		if err != nil {
			return nil, err
		}
		fields = append(fields, query.Field{Column: query.Column{Name: "spelling_notes", Kind: query.JSON}, Cell: notes})
	}
	var object bytes.Buffer
	err := query.WriteFields(&object, query.Format{Syntax: query.JSONLines}, fields)
	return object.Bytes(), err
}

// newComparePage fills in the form from the address, whatever is wrong with it.
func (e *Explorer) newComparePage(r *request) *comparePage {
	p := &comparePage{
		Ruleset: e.infoOf(r.rulesetName()).Name, G: r.Get("g"), H: r.Get("h"), BoardsOnly: r.Get("boards-only") != "",
		Convention: solver.Convention(r.Get("convention")), Examples: e.examples(), spellingNotes: r.spellingNotes,
	}
	if ruleset, err := r.ruleset(); err == nil {
		p.Conventions = slices.DeleteFunc(solver.Conventions(ruleset), func(c solver.Convention) bool {
			_, err := compare.Convention(ruleset, c)
			return err != nil
		})
	}
	return p
}

func (e *Explorer) compare(r *request, s *solver.Solver) (page, error) {
	p := e.newComparePage(r)
	var err error
	p.Convention, err = r.convention(s.Ruleset())
	if err != nil || p.G == "" || p.H == "" {
		return p, err
	}
	var games [2]solver.Position
	for i, spelling := range []string{p.G, p.H} {
		g, err := s.ParseUnder(r, spelling, p.Convention)
		if err != nil {
			return p, fmt.Errorf("%c, %w", "GH"[i], err)
		}
		games[i] = g
	}
	verdict, err := p.judge(r, s, games)
	if err != nil {
		return p, err
	}
	if err := p.addExhibits(r, s, games, verdict); err != nil {
		return p, err
	}
	p.G, p.H = games[0].String(), games[1].String()
	p.Verdict = &verdict
	if verdict.Equal == compare.Unknown && s.Info().Players == 3 {
		p.Deciding = link("/compare", "ruleset", p.Ruleset, "g", p.G, "h", p.H, "convention", string(solver.Podium))
	}
	return p, nil
}

// judge stops the search for a witness in time to show what is known without one.
func (p *comparePage) judge(r *request, s *solver.Solver, games [2]solver.Position) (compare.Verdict, error) {
	ctx, cancel := withShareOfTime(r, 0.75)
	defer cancel()
	verdict, err := compare.Games(ctx, s, games[0], games[1], compare.Options{Convention: p.Convention, BoardsOnly: p.BoardsOnly})
	verdict.Note = withoutFlags(verdict.Note)
	hasVerdict := verdict.Convention != ""
	if hasVerdict && errors.Is(err, context.DeadlineExceeded) {
		return verdict, nil
	}
	return verdict, err
}

// addExhibits leaves out an outcome that is past the limits, since the verdict stands without it.
func (p *comparePage) addExhibits(r *request, s *solver.Solver, games [2]solver.Position, v compare.Verdict) error {
	for i, g := range games {
		result, err := s.Solve(r, g, solver.Request{Convention: v.Convention})
		if err != nil && !pastLimit(err) {
			return err
		}
		p.Games = append(p.Games, exhibit{gameOf(s, g), "GH"[i : i+1], result.Outcome, v.Convention})
	}
	if v.Witness == "" {
		return nil
	}
	p.Games = append(p.Games, exhibit{game{s.Info().Name, v.Witness}, "the witness X", "", v.Convention})
	x, err := s.Parse(r, v.Witness)
	if err != nil {
		return err
	}
	return s.Budget().Run(r, func() {
		for i, outcome := range []string{v.GOutcome, v.HOutcome} {
			p.Sums = append(p.Sums, exhibit{gameOf(s, s.Sum(games[i], x)), "GH"[i:i+1] + " + X", outcome, v.Convention})
		}
	})
}
