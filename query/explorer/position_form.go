package explorer

import (
	"context"
	"html/template"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/conway"
)

// describeForm adds the form, and what is read from it.
func (p *positionPage) describeForm(ctx context.Context, s *solver.Solver, position solver.Position, result solver.Result) error {
	hasValue := result.Convention.Reduces(s.Info().Players)
	err := s.Budget().Run(ctx, func() {
		spelling, options := p.spellForm(s, position, result)
		p.Options = options
		if len(spelling) <= maxFormText {
			p.Form = &spelling
		}
		if hasValue {
			p.Temperature = orNull(s.Values().Temperature(result.Conway).RatString())
			p.Mean = orNull(s.Values().Mean(result.Conway).RatString())
		}
	})
	if err != nil || !hasValue {
		return err
	}
	p.Thermograph, err = thermographOf(ctx, s, position)
	return err
}

func thermographOf(ctx context.Context, s *solver.Solver, p solver.Position) (template.HTML, error) {
	walls, err := draw.Thermograph(ctx, s, p, solver.Nobody)
	if err != nil {
		return "", err
	}
	return svg(walls.Figure().Scaled(1.2)), nil
}

// spellForm returns a form's text, and links to its options. Only the forms of a stored position are
// sure to have pages, so those of another lead to games that have them.
func (p *positionPage) spellForm(s *solver.Solver, position solver.Position, result solver.Result) (string, []formSide) {
	var sides []formSide
	for _, player := range p.Players {
		sides = append(sides, formSide{player.Letter, []formOption{}, player.Class})
	}
	add := func(player int, id, label string, holder game) {
		option := formOption{orNull(id), holder.URL(), label}
		if p.FormStored && id != "" {
			option.URL = link("/form", "id", id)
		}
		sides[player].Options = append(sides[player].Options, option)
	}
	if !result.Convention.Reduces(s.Info().Players) {
		forms := s.Forms()
		for player := range sides {
			holders := map[string]game{}
			for option := range position.Options(player) {
				s.Budget().Spend(1)
				holders[forms.ID(s.Form(option)).String()] = gameOf(s, option)
			}
			for _, option := range forms.Options(result.Form, player) {
				id := forms.ID(option).String()
				add(player, id, p.labelOf(player, id, holders[id]), holders[id])
			}
		}
		return forms.Short(result.Form), sides
	}
	values := s.Values()
	left, right := values.Options(result.Conway)
	for player, options := range [][]conway.Value{left, right} {
		for _, option := range options {
			id, spelling := "", values.Text(option)
			if hash := values.ID(option); !hash.IsZero() {
				id = hash.String()
			}
			add(player, id, clip(spelling, 24), game{p.literals.Info().Name, spelling})
		}
	}
	return values.Plain(result.Conway), sides
}

// labelOf names an option by its id only if a search can find that, and otherwise by a move to it.
func (p *positionPage) labelOf(player int, id string, holder game) string {
	if p.FormStored {
		return shortID(id)
	}
	for _, m := range p.Moves {
		if m.Player == p.Players[player].Letter && m.To == holder.Position {
			return clip(m.Move, 24)
		}
	}
	return clip(holder.Position, 24)
}
